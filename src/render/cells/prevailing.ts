import type { Cells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import type { World } from "../../world/world.js";

/** With more cells than this in view they are not gone through, and all get the commonest state. */
const MAX_CELLS = 1_500_000;
const CELLS_TO_SAMPLE = 100_000;

/** From afar, each square of a tally is drawn in the state that most of its live cells have. */
export class Prevailing {
  private commonest: number | undefined;

  constructor(private readonly start: Cells) {}

  /** `tally` has been taken of `world`. */
  statesOf(world: World, { counts, box, extent: grid, side }: DensityGrid): Uint8Array {
    const states = new Uint8Array(counts.length);
    if (counts.reduce((sum, count) => sum + count, 0) > MAX_CELLS)
      return states.fill((this.commonest ??= commonestIn(this.start)));
    // A state keeps a square until as many cells have been seen in others.
    const leads = new Int32Array(counts.length);
    world.forEach((x, y, state) => {
      const at = Math.floor((y - box.y) / side) * grid.width + Math.floor((x - box.x) / side);
      if (leads[at] === 0) states[at] = state;
      leads[at]! += states[at] === state ? 1 : -1;
    }, box);
    return states;
  }
}

function commonestIn(cells: Cells): number {
  const counts = Array<number>(256).fill(0);
  let seen = 0;
  for (const { runs } of cells.rows("top")) {
    for (const { state, length } of runs) counts[state]! += length;
    if ((seen += runs.length) > CELLS_TO_SAMPLE) break;
  }
  return Math.max(1, counts.indexOf(Math.max(...counts)));
}
