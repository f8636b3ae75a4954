import { isRangeRule } from "../rules/larger-than-life.js";
import type { Rule } from "../rules/rule.js";
import { openAxes, type Topology } from "../rules/topology.js";

/** A rule and where it runs. With some cells, that is all it takes to start a world. */
export interface Universe {
  rule: Rule;
  topology: Topology;
}

/** The rules that take turns, from generation 0. There are two only for some rules with B0. */
export function effectiveRulesOf<Kind extends Rule>(rule: Kind, topology: Topology): Kind[] {
  if (!rule.emulatingRules || (topology.kind === "bounded" && topology.skipsB0Emulation))
    return [rule];
  return rule.startsOdd ? rule.emulatingRules.toReversed() : rule.emulatingRules;
}

export function fillsEmptySpace({ rule, topology }: Universe): boolean {
  return effectiveRulesOf(rule, topology)[0]!.fillsEmptySpace;
}

/** The axes along which cells have the same future wherever they are. */
export function shiftableAxesOf({ rule, topology }: Universe): { x: boolean; y: boolean } {
  return rule.walls ? { x: false, y: false } : openAxes(topology);
}

/**
 * Whether it is the plane, is the same at every place and time, and lets nothing move faster than a cell
 * a generation. HashLife needs that, and so do the proofs that go by parts of a pattern.
 */
export function isUniformPlane({ rule, topology }: Universe): boolean {
  const isEven = !rule.walls && effectiveRulesOf(rule, topology).length === 1;
  return topology.kind === "plane" && isEven && !isRangeRule(rule);
}
