import { CellList } from "../../cells/cell-list.js";
import type { World } from "../../world/world.js";
import { MAX_SHIP_CELLS } from "./ship.js";

/** No place further than this from the first cell is looked at. */
const REACH = 2 * MAX_SHIP_CELLS;
const SIDE = 2 * REACH + 1;

/** For each place around the first cell, the last search that looked at it. So it needs no clearing. */
let lookedAt: Uint8Array | undefined;
let search = 0;
const found = new CellList(MAX_SHIP_CELLS);

/** The cells joined to this one by steps of at most two, unless there are too many for a ship. */
export function clusterAt(world: World, startX: number, startY: number): CellList | undefined {
  const looked = (lookedAt ??= new Uint8Array(SIDE * SIDE));
  search = (search % 255) + 1;
  if (search === 1) looked.fill(0);
  const mark = search;
  const { xs, ys } = found;
  found.length = 0;
  found.add(startX, startY, world.stateAt(startX, startY));
  looked[REACH * SIDE + REACH] = mark;
  for (let at = 0; at < found.length; at++) {
    const left = xs[at]! - 2;
    const top = ys[at]! - 2;
    for (let y = top; y < top + 5; y++) {
      let place = (y - startY + REACH) * SIDE + left - startX + REACH;
      for (let x = left; x < left + 5; x++, place++) {
        if (looked[place] === mark) continue;
        looked[place] = mark;
        const state = world.stateAt(x, y);
        if (state === 0) continue;
        if (found.length === MAX_SHIP_CELLS) return undefined;
        found.add(x, y, state);
      }
    }
  }
  return found.moved({ x: 0, y: 0 });
}
