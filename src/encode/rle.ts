import type { Cells } from "../cells/cells.js";
import type { Box } from "../core/geometry.js";
import type { Listing } from "../plan/listing.js";
import { ruleName } from "../rules/families.js";

const LINE_LENGTH = 70;
const LINES_A_CHUNK = 500;
const NO_CELLS = { x: 0, y: 0, width: 0, height: 0 };

export async function* encodeRle(listing: Listing): AsyncGenerator<Uint8Array> {
  for await (const { cells } of listing.snapshots) {
    const box = cells.bounds() ?? NO_CELLS;
    let lines = headerLines(listing, box);
    let line = "";
    for (const token of tokens(cells, box, listing.rule.states)) {
      if (line.length + token.length > LINE_LENGTH) {
        lines.push(line);
        line = "";
      }
      line += token;
      if (lines.length < LINES_A_CHUNK) continue;
      yield Buffer.from(`${lines.join("\n")}\n`);
      lines = [];
    }
    yield Buffer.from(`${[...lines, line].join("\n")}\n`);
  }
}

function headerLines({ name, rule, grid, size }: Listing, box: Box): string[] {
  // Golly counts a position from the middle of the grid.
  const position = `${box.x - Math.floor(size.width / 2)},${box.y - Math.floor(size.height / 2)}`;
  return [
    ...(grid ? [`#CXRLE Pos=${position}`] : []),
    ...(name ? [`#N ${name}`] : []),
    `x = ${box.width}, y = ${box.height}, rule = ${ruleName(rule, grid)}`,
  ];
}

function* tokens(cells: Cells, box: Box, states: number): Generator<string> {
  const token = (count: number, letters: string) => (count > 1 ? count + letters : letters);
  let penY = box.y;
  for (const { y, runs } of cells.rows("top")) {
    if (y > penY) yield token(y - penY, "$");
    penY = y;
    let penX = box.x;
    for (const { x, length, state } of runs) {
      if (x > penX) yield token(x - penX, lettersOf(0, states));
      yield token(length, lettersOf(state, states));
      penX = x + length;
    }
  }
  yield "!";
}

function lettersOf(state: number, states: number): string {
  if (states === 2) return state === 0 ? "b" : "o";
  if (state === 0) return ".";
  const prefix = " pqrstuvwxy"[Math.floor((state - 1) / 24)]!.trim();
  return prefix + String.fromCharCode(65 + ((state - 1) % 24));
}
