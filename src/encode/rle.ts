import { type Box, boxBetween } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import type { Plan } from "../plan/plan.js";
import type { BoardTick } from "../plan/simulation.js";
import { ruleName } from "../rules/families.js";

const LINE_LENGTH = 70;
const LINES_A_CHUNK = 500;

export async function* encodeRle(
  plan: Plan,
  ticks: AsyncIterable<BoardTick>,
): AsyncGenerator<Uint8Array> {
  for await (const { grid } of ticks) {
    const box = liveBox(grid);
    let lines = headerLines(plan, box);
    let line = "";
    for (const token of tokens(grid, box, plan.pattern.rule.states)) {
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

/** Joined edges and a file's own grid are part of the pattern. A mere dead edge is not. */
function headerLines({ pattern, universe, board }: Plan, box: Box): string[] {
  const grid = universe.bounded?.grid;
  const keepsGrid = grid && (grid.shape !== "plane" || grid === pattern.ownGrid);
  const rule = ruleName(pattern.rule, keepsGrid ? grid : undefined);
  const position = `${box.x - Math.floor(board.width / 2)},${box.y - Math.floor(board.height / 2)}`;
  return [
    ...(keepsGrid ? [`#CXRLE Pos=${position}`] : []),
    ...(pattern.name ? [`#N ${pattern.name}`] : []),
    `x = ${box.width}, y = ${box.height}, rule = ${rule}`,
  ];
}

function liveBox({ width, height, cells }: Grid): Box {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (cells[y * width + x] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  return right === 0 ? boxBetween(0, 0, 0, 0) : boxBetween(left, top, right, bottom);
}

function* tokens({ width, cells }: Grid, box: Box, states: number): Generator<string> {
  const run = (count: number, letters: string) => (count > 1 ? count + letters : letters);
  let rowsDown = 0;
  for (let y = box.y; y < box.y + box.height; y++, rowsDown++) {
    const end = y * width + box.x + box.width;
    for (let from = y * width + box.x, to = from; from < end; from = to) {
      while (to < end && cells[to] === cells[from]) to++;
      if (to === end && cells[from] === 0) break;
      if (rowsDown > 0) yield run(rowsDown, "$");
      rowsDown = 0;
      yield run(to - from, lettersOf(cells[from]!, states));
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
