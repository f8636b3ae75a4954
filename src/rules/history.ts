// LifeHistory, LifeSuper and their like. Each runs a two-state rule, and uses extra states to
// remember where cells have been and which of them the pattern's author has marked. The odd states
// are alive, and the even ones dead.
import { convertHexagonalMap, formatAsMap } from "./map.js";
import { alternates, type Rule } from "./rule.js";
import { isRule3x3, type Rule3x3 } from "./rule-3x3.js";
import type { TableRule } from "./table.js";

const HISTORY_SUFFIX = /(?<=.)(history|super)$/i;

/** A dead cell that was once alive. */
export const HISTORY = 2;
export const MARKED_ALIVE = 3;
/** A marked cell dies to this state, and so does state 5, which has been alive since the start. */
export const MARKED_DEAD = 4;
/** A wall is never born, and kills the live cells beside it. */
export const WALL = 6;
/**
 * This stands for LifeSuper's state 8 and its even states from 14. It is a dead cell that is not
 * born beside a wall, and it lasts for one generation.
 */
export const SUPER_DEAD = 8;

const STATE_NAMES = [undefined, "alive", "history", "marked", "marked dead", "start", "wall"];

/** How many states a history rule has, by what it keeps. */
const STATE_COUNTS = {
  /** Only the hidden cells of `Rule.walls`. A plain live cell leaves no history. */
  walls: SUPER_DEAD + 1,
  /** Only where cells have been. */
  history: HISTORY + 1,
  /** Every state of LifeHistory. */
  all: WALL + 1,
  /** Those states, and `SUPER_DEAD` too. */
  super: SUPER_DEAD + 1,
};

/** Whether the rule's text, apart from any bounded grid, ends in "History" or "Super". */
export function hasHistorySuffix(ruleText: string): boolean {
  return HISTORY_SUFFIX.test(ruleText.split(":")[0]!.trim());
}

/** Returns the text of the two-state rule that a history rule runs. Other text is unchanged. */
export function withoutHistorySuffix(ruleText: string): string {
  if (!HISTORY_SUFFIX.test(ruleText)) return ruleText;
  return convertHexagonalMap(ruleText.replace(HISTORY_SUFFIX, ""));
}

export function supportsHistory(rule: Rule): rule is Rule3x3 {
  return isRule3x3(rule) && rule.states === 2 && !alternates(rule);
}

export function makeHistoryRule(rule: Rule3x3, keeps: keyof typeof STATE_COUNTS): TableRule {
  const { name, table, neighbours, range, isHexagonal, fillsEmptySpace, emulatingRules } = rule;
  const suffix = keeps === "super" ? "Super" : "History";
  return {
    name: (name === "B3/S23" ? "Life" : convertHexagonalMap(name)) + suffix,
    // Golly does not take the suffix after Wolfram's notation, but does after the same rule's MAP.
    savedName: name.startsWith("W") ? formatAsMap(table) + suffix : undefined,
    states: STATE_COUNTS[keeps],
    range,
    isHexagonal,
    fillsEmptySpace,
    alwaysSpreads: false,
    emulatingRules: emulatingRules?.map((each) => makeHistoryRule(each, keeps)),
    transitions: { kind: "marks", table, keepsHistory: keeps !== "walls" },
    neighbours,
    colours: rule.colours,
    stateNames: STATE_NAMES,
  };
}

/**
 * Reduces a state to one of LifeHistory's. LifeSuper's higher states become plain alive or dead.
 */
export function toHistoryState(state: number): number {
  return state <= WALL ? state : state % 2;
}

/** Whether `SUPER_DEAD` stands for this state of LifeSuper. */
export function isSuperDead(state: number): boolean {
  return state === SUPER_DEAD || (state >= 14 && state % 2 === 0);
}
