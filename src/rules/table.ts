// Rules whose states may mean anything: rule files, WireWorld, and LifeHistory with its marks.
import type { Rule } from "./rule.js";

export interface TableRule extends Rule {
  transitions: TransitionList | TransitionTree | HistoryTransitions;
  /** The bits of the 3x3 square that count, as for a `NearestRule`. */
  neighbours: number;
  /** The text of its rule file, if a saved pattern must hold it, since its name would not find it. */
  source?: string;
  /** Where its rule file is, if it has no `source`. */
  path?: string;
}

/** The first transition that fits decides. If none does, the cell stays as it is. */
export interface TransitionList {
  kind: "list";
  /** Where each of a transition's inputs lies in the 3x3 square. The cell itself is first. */
  places: number[];
  /** The orders in which the inputs may be taken. */
  symmetries: number[][] | "permute";
  /** For each different input, 1 at each state that it accepts. */
  sets: Uint8Array[];
  /** Transition by transition, an index into `sets` for each place. */
  inputs: Int32Array;
  outputs: Uint8Array;
}

/** A node has an entry for each state. It is where the next node starts, or at the last place a state. */
export interface TransitionTree {
  kind: "tree";
  places: number[];
  nodes: Int32Array;
  root: number;
}

/** LifeHistory's states around a two-state rule. */
export interface HistoryTransitions {
  kind: "marks";
  table: Uint8Array;
  /** Without it, a cell that dies becomes 0. */
  keepsHistory: boolean;
}

/** Places in the 3x3 square. */
export const [NW, N, NE, W, C, E, SW, S, SE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export function isTableRule(rule: Rule): rule is TableRule {
  return "transitions" in rule;
}

export function isHistoryRule(rule: Rule): boolean {
  return isTableRule(rule) && rule.transitions.kind === "marks";
}

/**
 * For `Scheduler.weigh`: the most that it can cost to step this many cells. A list of transitions is
 * indexed for each state that is met, and is then searched in each order for each new neighbourhood.
 */
export function estimateStepCost(rule: Rule, cells: number): number {
  if (!isTableRule(rule) || rule.transitions.kind !== "list") return cells;
  const { inputs, outputs, symmetries } = rule.transitions;
  // Under `permute`, few states make few different counts, and each is looked up once.
  const orders = symmetries !== "permute" ? symmetries.length : rule.states > 8 ? 64 : 1;
  return inputs.length * rule.states + cells * orders * (2 + outputs.length / 256);
}
