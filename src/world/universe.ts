import { isRangeRule } from "../rules/larger-than-life.js";
import type { Rule } from "../rules/rule.js";
import { openAxes, type Topology } from "../rules/topology.js";

/** A rule and the space that it runs in. A universe and some cells are enough to start a world. */
export interface Universe {
  rule: Rule;
  topology: Topology;
}

/**
 * The rules that an engine really runs, taking turns from generation 0. That is usually just the
 * rule itself. A rule with B0 is replaced by its one or two emulating rules, as in Golly, unless
 * the topology says not to.
 */
export function effectiveRulesOf<Kind extends Rule>(rule: Kind, topology: Topology): Kind[] {
  if (!rule.emulatingRules || (topology.kind === "bounded" && topology.skipsB0Emulation))
    return [rule];
  return rule.startsOdd ? rule.emulatingRules.toReversed() : rule.emulatingRules;
}

/** Whether empty space comes alive, which happens under a rule with B0 that is not emulated. */
export function fillsEmptySpace({ rule, topology }: Universe): boolean {
  return effectiveRulesOf(rule, topology)[0]!.fillsEmptySpace;
}

/** The axes along which a pattern can be moved without changing how it evolves. */
export function shiftableAxesOf({ rule, topology }: Universe): { x: boolean; y: boolean } {
  return rule.walls ? { x: false, y: false } : openAxes(topology);
}

/**
 * Whether the universe is the plane, has the same rule in every cell and generation, and lets
 * nothing move faster than one cell per generation. HashLife needs all three, and so do the proofs
 * that treat the parts of a pattern separately.
 */
export function isUniformPlane({ rule, topology }: Universe): boolean {
  const isUniform = !rule.walls && effectiveRulesOf(rule, topology).length === 1;
  return topology.kind === "plane" && isUniform && !isRangeRule(rule);
}
