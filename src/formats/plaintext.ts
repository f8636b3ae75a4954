// LifeWiki's plaintext format, .cells.
import { firstOnlyWarning, partingIn, type Strip } from "./reader/first-pattern.js";
import { isComment, linesOf } from "./reader/lines.js";
import type { Draft, RunSink, Sample } from "./reader/reader.js";
import { looksLikePictureRow, scanPictureRow } from "./drawn-row.js";

/** Nothing but dots and cells. A drawing in any other marks is left to the general reader. */
export function isPlaintext({ comments, body }: Sample): boolean {
  if (body.length === 0 || !body.every((line) => /^[.Oo*]+$/.test(line))) return false;
  const marks = body.join("");
  if (!marks.includes(".")) return !marks.includes("*") || !/o/i.test(marks);
  return /[^.]/.test(marks) || !comments.some((line) => /^#[#.\s]*$/.test(line));
}

export function readPlaintext(text: string, isNamed: boolean): Draft {
  const hasHeader = /^\s{0,200}[!#]/.test(text);
  const found = partingIn(stripsOf(text), hasHeader ? "always a dead row" : "dead row", isNamed);
  const end = found?.line ?? Infinity;
  return {
    format: "cells",
    ...readPlaintextComments(text),
    endLine: end,
    warnings: found ? [firstOnlyWarning(end, found.isSure ? undefined : "cells")] : [],
    scan: (sink) => scanRows(text, end, sink),
  };
}

/** The name and the rule in the comments above a drawing. */
export function readPlaintextComments(text: string): Pick<Draft, "name" | "rule"> {
  const found: Pick<Draft, "name" | "rule"> = {};
  for (const line of linesOf(text)) {
    const trimmed = line.text.trim();
    if (trimmed !== "" && !isComment(trimmed)) break;
    const [, key, value] = /^!\s?(name|rule)\s?:\s*(\S.*)/i.exec(trimmed.slice(0, 500)) ?? [];
    if (trimmed.startsWith("#N ")) found.name ??= trimmed.slice(3);
    else if (key?.toLowerCase() === "name") found.name ??= value;
    else if (key) found.rule ??= { text: value!, place: { line: line.number } };
  }
  return found;
}

function* stripsOf(text: string): Generator<Strip> {
  let width = 0;
  for (const { text: whole, number: line } of linesOf(text)) {
    const row = whole.trimEnd();
    const start = row.trimStart().slice(0, 200);
    if (row === "") yield { kind: "empty", line };
    else if (isComment(start)) yield { kind: "comment", line, text: start };
    else if (row.length !== width && /[a-z]{3}/i.test(start) && !looksLikePictureRow(start)) {
      yield { kind: "caption", line };
    } else
      yield { kind: "row", line, width: (width = row.length), endsInDeadMark: row.endsWith(".") };
  }
}

function scanRows(text: string, endLine: number, sink: RunSink): number {
  let y = 0;
  for (const line of linesOf(text)) {
    if (line.number >= endLine) break;
    if (!isComment(line.text.trimStart())) scanPictureRow(line, 0, y++, sink);
  }
  return y;
}
