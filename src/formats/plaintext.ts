// LifeWiki's plaintext format, .cells.
import { isComment, linesOf } from "./lines.js";
import type { Draft, Format, RunSink } from "./pattern.js";
import { looksLikePictureRow, scanPictureRow } from "./picture-row.js";

export const plaintext: Format = {
  recognises: ({ body }) => looksLikePictureRow(body[0]),

  read(text) {
    const draft: Draft = { format: "cells", scan: (sink) => scanRows(text, sink) };
    for (const line of linesOf(text)) {
      const trimmed = line.text.trim();
      if (trimmed !== "" && !isComment(trimmed)) break;
      const [, key, value] = /^!\s?(name|rule)\s?:\s*(\S.*)/i.exec(trimmed.slice(0, 500)) ?? [];
      if (trimmed.startsWith("#N ")) draft.name ??= trimmed.slice(3);
      else if (key?.toLowerCase() === "name") draft.name ??= value;
      else if (key) draft.rule ??= { text: value!, place: { line: line.number } };
    }
    return draft;
  },
};

function scanRows(text: string, sink: RunSink): number {
  let y = 0;
  for (const line of linesOf(text)) {
    if (!isComment(line.text.trimStart())) scanPictureRow(line, 0, y++, sink);
  }
  return y;
}
