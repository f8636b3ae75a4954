// Life 1.06: one live cell a line, as "x y" with y growing downward.
import { LifeError, located } from "../core/errors.js";
import { quoted } from "../core/text.js";
import { looksLikeDrawnRow } from "./drawn-row.js";
import { readLifeComments } from "./life-comments.js";
import { isComment, linesOf } from "./reader/lines.js";
import type { Reader, RunSink } from "./reader/reader.js";

const CELL = /^([+-]?\d{1,15})\s+([+-]?\d{1,15})$/;

export const life106: Reader = {
  // Some files say 1.06 and hold 1.05, or the other way round, so the first line of cells decides.
  recognises: ({ comments, body: [first] }) =>
    comments.some((line) => /^#Life\s*1\.06/i.test(line))
      ? !looksLikeDrawnRow(first)
      : comments.some((line) => /^#Life\s*1\./i.test(line)) && CELL.test(first ?? ""),

  read(text) {
    const facts = readLifeComments(text);
    return { format: "life106", ...facts, scan: (sink) => scanCells(text, facts.endLine, sink) };
  },
};

function scanCells(text: string, endLine: number, sink: RunSink): undefined {
  for (const line of linesOf(text)) {
    if (line.number === endLine) return;
    const trimmed = line.text.trim();
    if (trimmed === "" || isComment(trimmed)) continue;
    try {
      const cell = CELL.exec(trimmed);
      if (!cell) {
        const remedy = "Life 1.06 has two whole numbers a line, as in: -1 2";
        throw new LifeError("input", `${quoted(trimmed)} is not a cell`, remedy);
      }
      sink(Number(cell[1]), Number(cell[2]), 1, 1);
    } catch (error) {
      throw located(error, { line: line.number, column: 1 });
    }
  }
}
