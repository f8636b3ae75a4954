// Converts a file's states to those of the rule that it is run under.
//
// Most rules need only a check that each state exists. LifeHistory and LifeSuper need more. Their
// extra states are marks on a two-state pattern, in which the odd states are alive. The marks are
// dropped unless --shade marks asks for them. A wall (state 6) cannot just be dropped, because it
// kills its neighbours, so hidden walls are attached to the rule.
import { LifeError } from "../core/errors.js";
import { type Box, encloses, grown } from "../core/geometry.js";
import {
  hasHistorySuffix,
  isSuperDead,
  makeHistoryRule,
  SUPER_DEAD,
  supportsHistory,
  toHistoryState,
  WALL,
} from "../rules/history.js";
import type { Rule } from "../rules/rule.js";
import { isHistoryRule, isTableRule } from "../rules/table.js";
import { buildCells, type BuiltCells } from "./build-cells.js";
import type { ParsedPattern, StateMap } from "./common/reader.js";

/** Hidden walls are kept in a list of single cells, which may be this long. */
const MAX_HIDDEN_WALLS = 2 ** 21;
/** Hidden walls may be this many cells from the pattern, as their coordinates must fit 32 bits. */
const MAX_WALL_DISTANCE = 2 ** 28;

export interface StateOptions {
  /** The rule to use in place of the file's. */
  rule?: string;
  /** Whether to keep LifeHistory's marks, and to add history to a rule that has none. */
  marks?: boolean;
  /** For a pattern that is added to another, that one's rule. It takes the place of any other. */
  hostRule?: Rule;
}

/**
 * Returns the rule with history states if `marks` asks for them and the rule allows it. If the
 * pattern `hasMarks` of its own, the rule gets all of LifeHistory's states.
 */
export function applyMarksOption(
  marks: boolean | undefined,
  rule: Rule,
  warnings: Set<string>,
  hasMarks = false,
): Rule {
  if (marks && supportsHistory(rule)) return makeHistoryRule(rule, hasMarks ? "all" : "history");
  if (marks) warnings.add(`--shade marks has no effect, since rule ${rule.name} keeps no history`);
  return rule;
}

/** Reads the cells, and returns them with `baseRule` extended by any marks or walls they need. */
export function buildCellsForRule(
  baseRule: Rule,
  parsed: ParsedPattern,
  options: StateOptions,
  warnings: Set<string>,
): BuiltCells & { rule: Rule } {
  const hasMarks =
    (!isTableRule(baseRule) || isHistoryRule(baseRule)) &&
    [parsed.rule?.text, options.rule].some((text) => hasHistorySuffix(text ?? ""));
  const rule = applyMarksOption(options.marks, baseRule, warnings, hasMarks);
  if (!hasMarks) {
    const checkState = createStateCheck(rule, parsed, options, warnings);
    return { rule, ...buildCells(parsed, rule.states, checkState) };
  }

  const showsMarks = rule !== baseRule;
  const found = { walls: false, superDead: false };
  const shown = buildCells(parsed, rule.states, (state) => {
    found.walls ||= state === WALL;
    found.superDead ||= isSuperDead(state);
    if (state === 0) return 0;
    // A mark that becomes a plain dead cell is left out, so that it does not widen the box.
    return (showsMarks ? toHistoryState(state) : state % 2) || undefined;
  });
  if (!found.walls || (showsMarks && !found.superDead)) return { rule, ...shown };

  // `SUPER_DEAD` differs from a dead cell only beside a wall. The pattern has both, so it is read
  // again under a rule that has that state.
  if (showsMarks && supportsHistory(baseRule)) {
    const superRule = makeHistoryRule(baseRule, "super");
    return { rule: superRule, ...buildCells(parsed, superRule.states, toSuperState) };
  }
  if (options.hostRule) {
    warnings.add("an added pattern's walls (state 6) are run as dead cells");
    return { rule, ...shown };
  }
  if (!supportsHistory(rule) || !hasHistorySuffix(options.rule ?? parsed.rule!.text)) {
    warnings.add(`rule ${rule.name} has no walls (state 6), so they are run as dead cells`);
    return { rule, ...shown };
  }
  warnings.add("the walls (state 6) kill, but are drawn and saved only with --shade marks");
  return { rule: { ...rule, walls: listHiddenWalls(parsed, shown.box) }, ...shown };
}

function toSuperState(state: number): number | undefined {
  if (state === 0) return 0;
  return isSuperDead(state) ? SUPER_DEAD : toHistoryState(state) || undefined;
}

/** Makes the list for `Rule.walls`. Its coordinates count from the top left of `patternBox`. */
function listHiddenWalls(parsed: ParsedPattern, patternBox: Box): number[] {
  const { cells, box } = buildCells(parsed, SUPER_DEAD + 1, (state) => {
    if (state === WALL) return WALL;
    return isSuperDead(state) ? SUPER_DEAD : undefined;
  });
  if (cells.population > MAX_HIDDEN_WALLS || !encloses(grown(patternBox, MAX_WALL_DISTANCE), box)) {
    const problem = "the walls are past the limit of what can be hidden";
    throw new LifeError("limit", problem, "Add --shade marks.");
  }
  const walls: number[] = [];
  cells.forEach((x, y, state) =>
    walls.push(x + box.x - patternBox.x, y + box.y - patternBox.y, state),
  );
  return walls;
}

/**
 * Makes the `StateMap` for a pattern without marks. A state that the rule does not have is an
 * error, unless another rule has replaced the file's, or the format takes such states as alive.
 */
function createStateCheck(
  rule: Rule,
  parsed: ParsedPattern,
  options: StateOptions,
  warnings: Set<string>,
): StateMap {
  const isOverridden =
    parsed.rule !== undefined && (options.rule ?? options.hostRule) !== undefined;
  const droppedWarning = `states that ${rule.name} lacks are taken as dead`;
  return (state) => {
    if (state < rule.states) return state;
    if (isOverridden) {
      warnings.add(droppedWarning);
      return undefined;
    }
    if (parsed.treatsExtraStatesAsAlive) return 1;
    throw new LifeError(
      "input",
      `state ${state} does not exist in rule ${rule.name}, whose states are 0 to ${rule.states - 1}`,
      "Mend the cell, or name the pattern's rule with --rule.",
    );
  };
}
