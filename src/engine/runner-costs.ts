// What the runner takes stepping to cost, beside HashLife. The costs never change a cell. They do
// decide which engine holds the cells, and so the order in which those are listed and the work that
// is counted.
import { isRule3x3 } from "../rules/rule-3x3.js";
import { wordCostOf } from "./bits/kernel-rule.js";
import type { LeapingRule } from "./hashlife.js";

export interface RunnerCosts {
  /** A stepped world's work is multiplied by this, to compare it with HashLife's. */
  steppingWeight: number;
  /** HashLife is not tried unless stepping the rest of the run would cost more than this. */
  minWorkLeft: number;
  /** One call may step this many generations, which spares the callers' checks between them. */
  stepsPerCall: number;
  /** See `Freedoms`. */
  withRoughWork: boolean;
}

/**
 * For a run whose work or order of cells decides an answer. They overrate stepping under any rule
 * but Life, yet they cannot change: see core/compat.ts.
 */
export const RELEASED_COSTS: RunnerCosts = {
  steppingWeight: 1,
  minWorkLeft: 4_000_000,
  stepsPerCall: 1,
  withRoughWork: false,
};

/** A trial takes some tens of milliseconds at the least, which is as long as stepping this much. */
const MIN_WORK_LEFT = 48_000_000;
/**
 * A unit of work under a table rule takes about this share of the time when stepped as when leapt.
 */
const TABLE_WEIGHT = 0.25;

/**
 * The costs that give the quickest run. A 3x3 rule counts up to seven times Life's work for a word,
 * but its circuit takes about as long as Life's, or twice as long with dying states.
 */
export function measuredCostsOf(rule: LeapingRule): RunnerCosts {
  const steppingWeight = isRule3x3(rule)
    ? (rule.states > 2 ? 2 : 1) / wordCostOf(rule)
    : TABLE_WEIGHT;
  return { steppingWeight, minWorkLeft: MIN_WORK_LEFT, stepsPerCall: 16, withRoughWork: true };
}
