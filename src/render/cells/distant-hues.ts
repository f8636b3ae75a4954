// From afar the world is drawn from counts of live cells, which have neither an age nor a state.
// These are two ways in which a square of them still gets a hue, and object-shades.ts has a third.
import type { Cells } from "../../cells/cells.js";
import { DensityGrid } from "../../cells/density-grid.js";
import type { Simulation } from "../../plan/simulation/simulation.js";
import type { World } from "../../world/world.js";
import type { AgeGroups } from "../colours/shades.js";
import type { HueOfSquare } from "./coverage.js";

/** Chooses the hues of a world's squares. `density` has just been counted from `world`. */
export type DistantHues = (world: World, density: DensityGrid) => Promise<HueOfSquare>;

/** With more cells than this in view they are not gone through, and all get the commonest state. */
const MAX_CELLS = 1_500_000;
/** The commonest state is judged by this many of the pattern's runs of cells. */
const RUNS_TO_SAMPLE = 100_000;

/**
 * For a shade by age: a square is young if its count has just changed, and otherwise old.
 * `startWorld` starts a second copy of the world, which is kept a generation behind.
 */
export function createHuesByChange(ages: AgeGroups, startWorld: () => Simulation): DistantHues {
  let lagging: Simulation | undefined;
  let before: DensityGrid | undefined;
  return async ({ generation }, { anchor, side, extent, counts }) => {
    lagging ??= startWorld();
    before = new DensityGrid(anchor, side, extent, before?.counts.buffer);
    (await lagging.worldAt(Math.max(0, generation - 1))).countInto(before);
    const countsBefore = before.counts;
    const isAllNew = generation === 0 && ages.first === 1;
    return (square) =>
      isAllNew || counts[square] !== countsBefore[square] ? 1 : ages.starts.length;
  };
}

/** For states with colours of their own: a square has the hue of most of its live cells. */
export function createHuesByMajority(stateHues: number[], pattern: Cells): DistantHues {
  let commonest: number | undefined;
  return async (world, density) => {
    if (density.counts.reduce((sum, count) => sum + count, 0) > MAX_CELLS) {
      commonest ??= findCommonestState(pattern);
      const hue = stateHues[commonest - 1]!;
      return () => hue;
    }
    const states = findMajorityStates(world, density);
    return (square) => stateHues[states[square]! - 1]!;
  };
}

/**
 * This is the Boyer-Moore vote: a state keeps its square until as many cells have been seen in
 * other states. Where no state has a majority, the winner depends on the order of the world's
 * cells.
 */
function findMajorityStates(world: World, { counts, box, extent, side }: DensityGrid): Uint8Array {
  const states = new Uint8Array(counts.length);
  const leads = new Int32Array(counts.length);
  world.forEach((x, y, state) => {
    const square = Math.floor((y - box.y) / side) * extent.width + Math.floor((x - box.x) / side);
    if (leads[square] === 0) states[square] = state;
    leads[square]! += states[square] === state ? 1 : -1;
  }, box);
  return states;
}

function findCommonestState(cells: Cells): number {
  const counts = Array<number>(256).fill(0);
  let runsSeen = 0;
  for (const { runs } of cells.rows("top")) {
    for (const { state, length } of runs) counts[state]! += length;
    runsSeen += runs.length;
    if (runsSeen > RUNS_TO_SAMPLE) break;
  }
  return Math.max(1, counts.indexOf(Math.max(...counts)));
}
