// Life 1.05: drawn blocks, each placed by a "#P x y" line.
import { LifeError, withPlace } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { isComment, parseKeyedComment, splitLines } from "../common/lines.js";
import type { ParsedPattern, Reader, RunSink } from "../common/reader.js";
import { looksLikeDrawnRow, scanDrawnRow } from "./plaintext.js";

export const life105: Reader = {
  recognises({ comments, body }) {
    if (comments.some((line) => /^#Life\s*1\.05/i.test(line))) return true;
    const hasMarks = comments.some((line) => /^#(Life|N$|[PRrD](\s|$))/.test(line));
    return hasMarks && looksLikeDrawnRow(body[0]);
  },

  read(text) {
    const facts = readLifeComments(text);
    return {
      format: "life105",
      ...facts,
      scan: (sink) => scanDrawnBlocks(text, facts.endLine, sink),
    };
  },
};

function scanDrawnBlocks(text: string, endLine: number, sink: RunSink): undefined {
  let [x, y] = [0, 0];
  for (const line of splitLines(text)) {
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

// Life 1.06: one live cell a line, as "x y" with y growing downward.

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
  for (const line of splitLines(text)) {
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
      throw withPlace(error, { line: line.number, column: 1 });
    }
  }
}

type Facts = Pick<ParsedPattern, "name" | "rule" | "warnings"> & { endLine: number };

/**
 * What the # lines of Life 1.05 and 1.06 say: the name, the rule, and where another file begins.
 */
export function readLifeComments(text: string): Facts {
  const found: Facts = { endLine: Infinity };
  let hasCells = false;
  for (const line of splitLines(text)) {
    if (hasCells && !line.text.includes("#")) continue;
    const trimmed = line.text.trim().slice(0, 500);
    if (hasCells && /^#Life\s*1\./i.test(trimmed)) {
      return { ...found, endLine: line.number, warnings: [firstOnlyWarning(line.number)] };
    }
    hasCells ||= trimmed !== "" && !isComment(trimmed);
    const [, key, value] = parseKeyedComment(trimmed);
    if (value === undefined || !"NRrD".includes(key!)) continue;
    if (key === "N") found.name ??= value;
    else if (key === "D") found.name ??= /^Name:\s*(.+)/.exec(value)?.[1];
    // Xlife's "#R x y" is a position, not a rule.
    else if (!/^-?\d+\s+-?\d+$/.test(value))
      found.rule = { text: value, place: { line: line.number } };
  }
  return found;
}
