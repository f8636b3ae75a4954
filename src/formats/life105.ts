// Life 1.05: drawn blocks, each placed by a "#P x y" line.
import { LifeError } from "../core/errors.js";
import { looksLikeDrawnRow, scanDrawnRow } from "./drawn-row.js";
import { readLifeComments } from "./life-comments.js";
import { isComment, linesOf } from "./reader/lines.js";
import type { Reader, RunSink } from "./reader/reader.js";

export const life105: Reader = {
  recognises({ comments, body }) {
    if (comments.some((line) => /^#Life\s*1\.05/i.test(line))) return true;
    const hasMarks = comments.some((line) => /^#(Life|N$|[PRrD](\s|$))/.test(line));
    return hasMarks && looksLikeDrawnRow(body[0]);
  },

  read(text) {
    const facts = readLifeComments(text);
    return { format: "life105", ...facts, scan: (sink) => scanBlocks(text, facts.endLine, sink) };
  },
};

function scanBlocks(text: string, endLine: number, sink: RunSink): undefined {
  let [x, y] = [0, 0];
  for (const line of linesOf(text)) {
    if (line.number === endLine) return;
    const trimmed = line.text.trim();
    if (/^#P(?![a-z])/i.test(trimmed)) [x, y] = blockCorner(trimmed, line.number);
    else if (trimmed !== "" && !isComment(trimmed)) scanDrawnRow(line, x, y++, sink);
  }
}

function blockCorner(comment: string, line: number): [number, number] {
  const numbers = /^#P\s*(?:([+-]?\d{1,15})[\s,]+([+-]?\d{1,15})(?!\S)|$)/i.exec(comment);
  if (numbers) return [Number(numbers[1] ?? 0), Number(numbers[2] ?? 0)];
  const remedy = "Write the block's top-left corner as in: #P -1 -1";
  throw new LifeError("input", "#P needs two whole numbers", remedy, { line, column: 1 });
}
