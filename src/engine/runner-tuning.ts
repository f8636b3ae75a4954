// The settings by which the runner chooses between stepping and HashLife. They never change a cell.
// They do decide which engine holds the cells, and so their order and the work that is counted.
import { isRule3x3 } from "../rules/rule-3x3.js";
import { wordCostOf } from "./bits/kernel-rule.js";
import type { LeapingRule } from "./hashlife.js";

export interface RunnerTuning {
  /** A stepped world's work is multiplied by this before it is compared with HashLife's. */
  steppingWeight: number;
  /** A trial of HashLife needs this much stepping to be left for each live cell, up to a limit. */
  workLeftPerCell: number;
  /** One call may step this many generations, which spares the callers' checks between them. */
  stepsPerCall: number;
  /** See `EngineOptions`. */
  approximatesWork: boolean;
}

/**
 * This is for a run whose work or order of cells decides an answer or a pixel. It tries HashLife
 * too readily, but it cannot change: see core/compat.ts.
 */
export const RELEASED_TUNING: RunnerTuning = {
  steppingWeight: 1,
  workLeftPerCell: 0,
  stepsPerCall: 1,
  approximatesWork: false,
};

/** Under a table rule, a unit of stepping takes about a quarter as long as a unit of HashLife. */
const TABLE_WEIGHT = 0.25;
/**
 * A soup's ash repeats little in space, so HashLife takes long to fill its cache with it. With less
 * stepping left than this for each cell, trials on such ash did not pay.
 */
const WORK_LEFT_PER_CELL = 3000;

/**
 * A 3x3 rule counts up to seven times Life's work for a word. But its circuit takes about as long
 * as Life's, or twice as long if the rule has dying states, and the weight corrects for that.
 */
export function quickestTuningOf(rule: LeapingRule): RunnerTuning {
  const steppingWeight = isRule3x3(rule)
    ? (rule.states > 2 ? 2 : 1) / wordCostOf(rule)
    : TABLE_WEIGHT;
  return {
    steppingWeight,
    workLeftPerCell: WORK_LEFT_PER_CELL,
    stepsPerCall: 16,
    approximatesWork: true,
  };
}
