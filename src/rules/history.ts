// LifeHistory and its kin: a two-state rule, with more states that remember where cells have been.
import { mapNameOf, mirroredIfHexagonal } from "./map.js";
import { isNearestRule, type NearestRule } from "./nearest.js";
import { alternates, type Rule } from "./rule.js";
import type { TableRule } from "./table.js";

const MARKED = /(?<=.)(history|super)$/i;

/** The odd states are alive. A wall is never born, and kills what is alive beside it. */
export const [HISTORY, MARKED_ALIVE, MARKED_DEAD, FIRST_ALIVE, WALL] = [2, 3, 4, 5, 6];
/**
 * Stands for LifeSuper's state 8 and its even states from 14. It is a dead cell that is not born
 * beside a wall, and it lasts for one generation.
 */
export const SUPER_DEAD = 8;
const NAMES = [undefined, "alive", "history", "marked", "marked dead", "start", "wall"];

/** Whether a rule is spelt as one whose cells carry marks. */
export function hasHistorySuffix(ruleText: string): boolean {
  return MARKED.test(ruleText.split(":")[0]!.trim());
}

/** The spelling of the two-state rule under the marks. */
export function withoutHistorySuffix(ruleText: string): string {
  return MARKED.test(ruleText) ? mirroredIfHexagonal(ruleText.replace(MARKED, "")) : ruleText;
}

export function supportsHistory(rule: Rule): rule is NearestRule {
  return isNearestRule(rule) && rule.states === 2 && !alternates(rule);
}

/** By what a rule keeps: only walls, only history, LifeHistory's marks, or `SUPER_DEAD` too. */
const STATES = {
  walls: SUPER_DEAD + 1,
  history: HISTORY + 1,
  all: WALL + 1,
  super: SUPER_DEAD + 1,
};

export function makeHistoryRule(rule: NearestRule, keeps: keyof typeof STATES): TableRule {
  const {
    name,
    table,
    neighbours,
    range,
    isHexagonal,
    fillsEmptySpace,
    emulatingRules: standIns,
  } = rule;
  const suffix = keeps === "super" ? "Super" : "History";
  return {
    name: (name === "B3/S23" ? "Life" : mirroredIfHexagonal(name)) + suffix,
    // Golly has no marks for Wolfram's notation, but has for the same rule as a MAP.
    savedName: name.startsWith("W") ? mapNameOf(table) + suffix : undefined,
    states: STATES[keeps],
    range,
    isHexagonal,
    fillsEmptySpace,
    alwaysSpreads: false,
    emulatingRules: standIns?.map((each) => makeHistoryRule(each, keeps)),
    transitions: { kind: "marks", table, keepsHistory: keeps !== "walls" },
    neighbours,
    colours: rule.colours,
    stateNames: NAMES,
  };
}

/** LifeSuper's further states count only as alive or dead. */
export function toHistoryState(state: number): number {
  return state <= WALL ? state : state % 2;
}

export function isSuperDead(state: number): boolean {
  return state === SUPER_DEAD || (state >= 14 && state % 2 === 0);
}
