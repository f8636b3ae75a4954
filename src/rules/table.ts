// Rules whose states may mean anything: rule files, WireWorld and LifeHistory.
import type { Rule } from "./rule.js";

export interface TableRule extends Rule {
  transitions: TransitionList | TransitionTree | HistoryTransitions;
  /** A mask of the cells of the 3x3 square that count as neighbours, as in a `Rule3x3`. */
  neighbours: number;
  /**
   * The rule file's text, if a saved pattern must include it because the name would not find it.
   */
  source?: string;
  /** The path of the rule file, if there is no `source`. */
  path?: string;
}

/**
 * A rule file's @TABLE. Each transition has an input for the cell and for each neighbour, and an
 * output. The first transition that matches decides. If none does, the cell keeps its state.
 */
export interface TransitionList {
  kind: "list";
  /** Where each of a transition's inputs lies in the 3x3 square. The cell itself is first. */
  places: number[];
  /** The orders in which the cells may be matched to the inputs. "permute" allows any order. */
  symmetries: number[][] | "permute";
  /** The distinct sets of states that inputs accept. A set has a 1 at each of its states. */
  sets: Uint8Array[];
  /** For each transition in turn, an index into `sets` for each of `places`. */
  inputs: Int32Array;
  /** For each transition, the cell's next state. */
  outputs: Uint8Array;
}

/** A rule file's @TREE: a decision tree that asks for the state of one cell at each level. */
export interface TransitionTree {
  kind: "tree";
  /** Where in the 3x3 square each level looks, from the root down. */
  places: number[];
  /**
   * A node is one entry for each state. An entry is the index at which the next node starts, or at
   * the last level the cell's next state.
   */
  nodes: Int32Array;
  root: number;
}

/** A two-state rule with LifeHistory's extra states. See history.ts. */
export interface HistoryTransitions {
  kind: "marks";
  /** The `Rule3x3.table` of the two-state rule. */
  table: Uint8Array;
  /** Whether a plain live cell dies to the `HISTORY` state. Otherwise it dies to 0. */
  keepsHistory: boolean;
}

// The places in the 3x3 square, in reading order. C is the centre.
export const NW = 0;
export const N = 1;
export const NE = 2;
export const W = 3;
export const C = 4;
export const E = 5;
export const SW = 6;
export const S = 7;
export const SE = 8;

export function isTableRule(rule: Rule): rule is TableRule {
  return "transitions" in rule;
}

export function isHistoryRule(rule: Rule): boolean {
  return isTableRule(rule) && rule.transitions.kind === "marks";
}

/**
 * Estimates the most that one step of this many cells can cost, for `Scheduler.expectCost`. Only a
 * list of transitions costs more than 1 for a cell. The engine indexes the list once for each state
 * that it meets, and then searches it in each symmetric order for each new neighbourhood.
 */
export function estimateStepCost(rule: Rule, cells: number): number {
  if (!isTableRule(rule) || rule.transitions.kind !== "list") return cells;
  const { inputs, outputs, symmetries } = rule.transitions;
  // Under "permute" the engine caches by the count of neighbours in each state. With few states
  // there are few different counts, and each is looked up only once.
  const permuteCost = rule.states > 8 ? 64 : 1;
  const orders = symmetries === "permute" ? permuteCost : symmetries.length;
  return inputs.length * rule.states + cells * orders * (2 + outputs.length / 256);
}
