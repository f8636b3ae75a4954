import { ACTION_MARGIN, ActionTracker } from "../../analysis/action.js";
import { WorkBudget } from "../../analysis/common/work-budget.js";
import { CycleDetector } from "../../analysis/repeats/cycle-detector.js";
import { SPLIT_COST_PER_CELL } from "../../analysis/ships/split.js";
import { boxOf, type Pattern } from "../../cells/pattern.js";
import {
  type Box,
  boxBetween,
  centredOn,
  grown,
  isZero,
  largestOf,
  longerSideOf,
  type Offset,
  type Size,
  union,
} from "../../core/geometry.js";
import { checkBoardSize, LIMITS, planeTooLarge } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import type { Topology } from "../../rules/topology.js";
import { checkStepBudget, GrowthGuard } from "../simulation/guards.js";
import type { Board } from "./board.js";
import { boardBoxAround } from "./placement.js";

/** Empty cells around a fitted run. */
export const BOARD_PADDING = 2;

/** Less room is left where more would pass the board limit. */
export function withPadding(box: Box, room = BOARD_PADDING): Box {
  const spare = Math.floor((LIMITS.boardSide - longerSideOf(box)) / 2);
  return grown(box, Math.max(0, Math.min(room, spare)));
}

const TOO_WIDE = "Use --grid none, fewer --ticks, or a window on the plane: --grid N --edges open.";

/**
 * The box that holds every generation up to `last`. With open edges, it leaves out the ships that
 * fly far.
 */
export async function measureRun(
  pattern: Pattern,
  { topology, edges }: Board,
  last: number,
  scheduler: Scheduler,
): Promise<Box> {
  const universe = { rule: pattern.rule, topology };
  const world = startWorld(universe, pattern.cells, 0, edges !== "open");
  const effort = new WorkBudget(universe, scheduler);
  const action = edges === "open" ? new ActionTracker(world, effort) : undefined;
  const growth = new GrowthGuard(last, pattern.rule.states, false);
  const cycles = new CycleDetector(universe, last);
  let whole = boxOf(pattern);
  if (pattern.rule.alwaysSpreads && world.population() > 0 && topology.kind === "plane") {
    checkBoardSize(grown(world.bounds()!, last), "the run spans", TOO_WIDE);
  }
  while (world.generation < last && world.population() > 0) {
    world.advance(world.generation + 1);
    if (growth.willOutgrowPlane(world)) throw planeTooLarge("is on course to outgrow", TOO_WIDE);
    checkStepBudget(last, world.work + effort.spent, world.generation);
    const bounds = world.bounds();
    whole = union(whole, bounds);
    if (action) scheduler.expectCost(world.population() * SPLIT_COST_PER_CELL);
    action?.sample(world, bounds);
    const cycle = cycles.sample(world);
    if (cycle && isZero(cycle.shift)) break;
    checkBoardSize(action?.trim(whole) ?? whole, "the run spans at least", TOO_WIDE);
    if (scheduler.due)
      await scheduler.yield({ stage: "framing", done: world.generation, total: last });
  }
  const kept = action?.trim(whole) ?? whole;
  const hasLetGo = kept.width < whole.width || kept.height < whole.height;
  return withPadding(kept, hasLetGo ? ACTION_MARGIN : BOARD_PADDING);
}

/** The box, grown evenly on any side that is shorter than `least`. */
export function growToAtLeast(box: Box, least: Size = box): Box {
  return centredOn(box, largestOf([box, least]));
}

/**
 * The board's box, from the box that is needed. A tube keeps its bounded axis, and an offset fixes
 * the bottom left.
 */
export function fitBoard(
  needed: Box,
  pattern: Pattern,
  topology: Topology,
  offset: Offset | undefined,
): Box {
  let box = needed;
  if (topology.kind === "bounded") {
    const { x, y, width, height } = topology.box;
    box = topology.grid.width ? { ...needed, x, width } : { ...needed, y, height };
  } else if (offset) {
    const corner = boardBoxAround(pattern, { width: 0, height: 0 }, offset);
    const right = Math.max(needed.x + needed.width, corner.x + 1);
    box = boxBetween(corner.x, Math.min(needed.y, corner.y - 1), right, corner.y);
  }
  checkBoardSize(box, "the fitted board is", TOO_WIDE);
  return box;
}
