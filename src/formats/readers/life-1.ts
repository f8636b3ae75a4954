// Reads Life 1.05 and Life 1.06, which have the same comment lines. In both, y grows downward.
//
//     #Life 1.05                                 #Life 1.06
//     #P -1 -1     the next block's top left     0 -1     one live cell a line, as x and y
//     .*                                         1 0
//     ..*                                        -1 1
import { LifeError, withPlace } from "../../core/errors.js";
import type { Point } from "../../core/geometry.js";
import { quoted } from "../../core/text.js";
import { parseKeyedComment } from "../common/comments.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { isComment, splitLines } from "../common/lines.js";
import type { ParsedPattern, Reader, RunSink } from "../common/reader.js";
import { looksLikeDrawnRow, scanDrawnRow } from "./plaintext.js";

const COORDINATE_PAIR = /^([+-]?\d{1,15})\s+([+-]?\d{1,15})$/;

export const life105: Reader = {
  recognises({ comments, body }) {
    if (comments.some((line) => /^#Life\s*1\.05/i.test(line))) return true;
    const hasLifeComments = comments.some((line) => /^#(Life|N$|[PRrD](\s|$))/.test(line));
    return hasLifeComments && looksLikeDrawnRow(body[0]);
  },

  read(text) {
    const metadata = readComments(text);
    const scan = (sink: RunSink) => scanDrawnBlocks(text, metadata.endLine, sink);
    return { format: "life105", ...metadata, scan };
  },
};

export const life106: Reader = {
  // Some files say 1.06 and hold 1.05, or the other way round, so the first line of cells decides.
  recognises: ({ comments, body: [first] }) =>
    comments.some((line) => /^#Life\s*1\.06/i.test(line))
      ? !looksLikeDrawnRow(first)
      : comments.some((line) => /^#Life\s*1\./i.test(line)) && COORDINATE_PAIR.test(first ?? ""),

  read(text) {
    const metadata = readComments(text);
    const scan = (sink: RunSink) => scanCoordinatePairs(text, metadata.endLine, sink);
    return { format: "life106", ...metadata, scan };
  },
};

type LifeMetadata = Pick<ParsedPattern, "name" | "rule" | "warnings"> & { endLine: number };

/** Reads the name and the rule. A second #Life line after some cells ends the pattern. */
function readComments(text: string): LifeMetadata {
  const found: LifeMetadata = { endLine: Infinity };
  let hasCells = false;
  for (const line of splitLines(text)) {
    if (hasCells && !line.text.includes("#")) continue;
    const trimmed = line.text.trim().slice(0, 500);
    if (hasCells && /^#Life\s*1\./i.test(trimmed)) {
      return { ...found, endLine: line.number, warnings: [firstOnlyWarning(line.number)] };
    }
    hasCells ||= trimmed !== "" && !isComment(trimmed);
    const [, key, value] = parseKeyedComment(trimmed);
    if (value === undefined) continue;
    if (key === "N") found.name ??= value;
    else if (key === "D") found.name ??= /^Name:\s*(.+)/.exec(value)?.[1];
    else if (key === "R" || key === "r") {
      // Xlife's "#R x y" is a position, not a rule.
      const isPosition = /^-?\d+\s+-?\d+$/.test(value);
      if (!isPosition) found.rule = { text: value, place: { line: line.number } };
    }
  }
  return found;
}

function scanDrawnBlocks(text: string, endLine: number, sink: RunSink): undefined {
  let x = 0;
  let y = 0;
  for (const line of splitLines(text)) {
    if (line.number === endLine) return;
    const trimmed = line.text.trim();
    if (/^#P(?![a-z])/i.test(trimmed)) ({ x, y } = parseBlockCorner(trimmed, line.number));
    else if (trimmed !== "" && !isComment(trimmed)) scanDrawnRow(line, x, y++, sink);
  }
}

/** Parses "#P x y". A bare "#P" means (0, 0). */
function parseBlockCorner(comment: string, line: number): Point {
  const numbers = /^#P\s*(?:([+-]?\d{1,15})[\s,]+([+-]?\d{1,15})(?!\S)|$)/i.exec(comment);
  if (numbers) return { x: Number(numbers[1] ?? 0), y: Number(numbers[2] ?? 0) };
  const remedy = "Write the block's top-left corner as in: #P -1 -1";
  throw new LifeError("input", "#P needs two whole numbers", remedy, { line, column: 1 });
}

function scanCoordinatePairs(text: string, endLine: number, sink: RunSink): undefined {
  for (const line of splitLines(text)) {
    if (line.number === endLine) return;
    const trimmed = line.text.trim();
    if (trimmed === "" || isComment(trimmed)) continue;
    try {
      const pair = COORDINATE_PAIR.exec(trimmed);
      if (!pair) {
        const remedy = "Life 1.06 has two whole numbers a line, as in: -1 2";
        throw new LifeError("input", `${quoted(trimmed)} is not a cell`, remedy);
      }
      sink(Number(pair[1]), Number(pair[2]), 1, 1);
    } catch (error) {
      throw withPlace(error, { line: line.number, column: 1 });
    }
  }
}
