// What a file's states become under the rule that it is run with.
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
import { isTableRule } from "../rules/table.js";
import { buildCells, type BuiltCells } from "./build-cells.js";
import type { ParsedPattern, StateMap } from "./common/reader.js";

/** Walls that are not shown are kept in a list, with places of 32 bits. */
const [MAX_WALLS, WALL_REACH] = [2 ** 21, 2 ** 28];

export interface StateOptions {
  /** In place of the file's. */
  rule?: string;
  /** Whether to keep LifeHistory's marks, and to add them to a rule without. */
  marks?: boolean;
}

/** The rule as `marks` asks for it, if it can be. */
export function applyMarksOption(
  marks: boolean | undefined,
  rule: Rule,
  warnings: Set<string>,
  isMarked = false,
): Rule {
  if (marks && supportsHistory(rule)) return makeHistoryRule(rule, isMarked ? "all" : "history");
  if (marks) warnings.add(`--shade marks has no effect, since rule ${rule.name} keeps no history`);
  return rule;
}

/** The draft's cells, and the rule with any marks or walls that they call for. */
export function buildCellsForRule(
  plain: Rule,
  draft: ParsedPattern,
  options: StateOptions,
  warnings: Set<string>,
): BuiltCells & { rule: Rule } {
  const isMarked =
    !isTableRule(plain) &&
    [draft.rule?.text, options.rule].some((text) => hasHistorySuffix(text ?? ""));
  const rule = applyMarksOption(options.marks, plain, warnings, isMarked);
  if (!isMarked)
    return { rule, ...buildCells(draft, rule.states, checked(rule, draft, options, warnings)) };

  const showsMarks = rule !== plain;
  const found = { walls: false, superDead: false };
  const shown = buildCells(draft, rule.states, (state) => {
    found.walls ||= state === WALL;
    found.superDead ||= isSuperDead(state);
    return state && ((showsMarks ? toHistoryState(state) : state % 2) || undefined);
  });
  if (!found.walls || (showsMarks && !found.superDead)) return { rule, ...shown };
  if (showsMarks && supportsHistory(plain)) {
    const wider = makeHistoryRule(plain, "super");
    const stateOf: StateMap = (state) =>
      state && (isSuperDead(state) ? SUPER_DEAD : toHistoryState(state) || undefined);
    return { rule: wider, ...buildCells(draft, wider.states, stateOf) };
  }
  if (!supportsHistory(rule) || !hasHistorySuffix(options.rule ?? draft.rule!.text)) {
    warnings.add(`rule ${rule.name} has no walls (state 6), so they are run as dead cells`);
    return { rule, ...shown };
  }
  warnings.add("the walls (state 6) kill, but are drawn and saved only with --shade marks");
  return { rule: { ...rule, walls: wallsOf(draft, shown.box) }, ...shown };
}

function wallsOf(draft: ParsedPattern, from: Box): number[] {
  const stateOf: StateMap = (state) =>
    state === WALL ? WALL : isSuperDead(state) ? SUPER_DEAD : undefined;
  const { cells, box } = buildCells(draft, SUPER_DEAD + 1, stateOf);
  if (cells.population > MAX_WALLS || !encloses(grown(from, WALL_REACH), box))
    throw new LifeError(
      "limit",
      "the walls are past the limit of what can be hidden",
      "Add --shade marks.",
    );
  const walls: number[] = [];
  cells.forEach((x, y, state) => walls.push(x + box.x - from.x, y + box.y - from.y, state));
  return walls;
}

function checked(
  rule: Rule,
  draft: ParsedPattern,
  options: StateOptions,
  warnings: Set<string>,
): StateMap {
  const isOverridden = draft.rule !== undefined && options.rule !== undefined;
  const dropped = `states that ${rule.name} lacks are taken as dead`;
  return (state) => {
    if (state < rule.states) return state;
    if (isOverridden) return void warnings.add(dropped);
    if (draft.spareStatesLive) return 1;
    throw new LifeError(
      "input",
      `state ${state} does not exist in rule ${rule.name}, whose states are 0 to ${rule.states - 1}`,
      "Mend the cell, or name the pattern's rule with --rule.",
    );
  };
}
