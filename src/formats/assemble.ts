import { LifeError } from "../core/errors.js";
import { areaOf, type Box, boxBetween } from "../core/geometry.js";
import { emptyGrid, type Grid } from "../core/raster.js";
import { checkBoardSize, LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import type { Draft } from "./reader/reader.js";

export interface Assembled {
  grid: Grid;
  /** The grid's place in the file's own x and y. */
  box: Box;
  /** A drawing's number of rows. */
  rows: number | undefined;
}

/** A file's state to ours, or undefined for a cell that is not part of the pattern. */
export type StateMap = (state: number) => number | undefined;

/** Measures a draft, and only when it is within the limit takes memory and fills it. */
export function assemble(draft: Draft, stateOf: StateMap, pacer: Pacer): Assembled {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  let listsDeadCells = false;
  const rows = draft.scan((x, y, length, state) => {
    if (stateOf(state) === undefined) return;
    listsDeadCells ||= state === 0;
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + length);
    bottom = Math.max(bottom, y + 1);
    if (Math.max(right - left, bottom - top) > LIMITS.boardSide) {
      const remedy =
        "Look here for a mistyped count or coordinate, or save a smaller part of the pattern.";
      checkBoardSize(boxBetween(left, top, right, bottom), "the pattern spans at least", remedy);
    }
  });

  const box = left < right ? boxBetween(left, top, right, bottom) : boxBetween(0, 0, 0, 0);
  pacer.weigh(areaOf(box));
  const grid = emptyGrid(box);
  const { cells } = grid;
  const listedDead = new Uint8Array(listsDeadCells ? Math.ceil(cells.length / 8) : 0);
  draft.scan((x, y, length, written) => {
    const state = stateOf(written);
    if (state === undefined) return;
    const start = (y - top) * box.width + x - left;
    const wasDead = listsDeadCells && (listedDead[start >> 3]! >> (start & 7)) & 1;
    if ((wasDead || cells[start] !== 0) && cells[start] !== state) {
      throw contradiction(-y, x, state === 0 || cells[start] === 0);
    }
    if (state === 0) listedDead[start >> 3]! |= 1 << (start & 7);
    for (let at = start; at < start + length; at++) cells[at] = state;
  });
  return { grid, box, rows };
}

function contradiction(r: number, c: number, oneIsDead: boolean): LifeError {
  const how = oneIsDead ? "as both alive and dead" : "in two different states";
  const problem = `the cell at r ${r}, c ${c} is listed ${how}`;
  return new LifeError("input", problem, "Remove this row or the earlier one.");
}
