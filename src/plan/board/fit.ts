// Fits a board to a run, by running the pattern once beforehand to see how far it spreads.
import { ACTION_MARGIN, ActionTracker } from "../../analysis/action.js";
import { WorkBudget } from "../../analysis/common/work-budget.js";
import { CycleDetector } from "../../analysis/repeats/cycle-detector.js";
import type { Ending } from "../../analysis/repeats/ending.js";
import { hullOfBox, staysApart } from "../../analysis/ships/hull.js";
import type { Ship } from "../../analysis/ships/ship.js";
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
  overlap,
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

/** The empty cells that a fitted board has on each side of the run. */
export const BOARD_PADDING = 2;
/** At least this many cells of a gun's stream are shown. */
const MIN_STREAM_LENGTH = 14;

const TOO_WIDE_REMEDY =
  "Use --grid none, fewer --ticks, or a window on the plane: --grid N --edges open.";

/**
 * Runs the pattern, and returns a padded box that holds every generation up to `last`. With open
 * edges, the box leaves out any ships that fly far away.
 */
export async function measureRun(
  pattern: Pattern,
  { topology, edges }: Board,
  last: number,
  scheduler: Scheduler,
): Promise<Box> {
  const universe = { rule: pattern.rule, topology };
  const world = startWorld(universe, pattern.cells, 0, { inAnyOrder: edges !== "open" });
  const budget = new WorkBudget(universe, scheduler);
  const action = edges === "open" ? new ActionTracker(world, budget) : undefined;
  const growth = new GrowthGuard(last, pattern.rule.states, { canLeap: false });
  const cycles = new CycleDetector(universe, last);
  let whole = boxOf(pattern);
  if (pattern.rule.alwaysSpreads && world.population() > 0 && topology.kind === "plane") {
    checkBoardSize(grown(world.bounds()!, last), "the run spans", TOO_WIDE_REMEDY);
  }
  while (world.generation < last && world.population() > 0) {
    world.advance(world.generation + 1);
    if (growth.willOutgrowPlane(world))
      throw planeTooLarge("is on course to outgrow", TOO_WIDE_REMEDY);
    checkStepBudget(last, world.work + budget.spent, world.generation);
    const bounds = world.bounds();
    whole = union(whole, bounds);
    if (action) scheduler.expectCost(world.population() * SPLIT_COST_PER_CELL);
    action?.sample(world, bounds);
    const cycle = cycles.sample(world);
    // A pattern that repeats in place will never reach any further.
    if (cycle && isZero(cycle.shift)) break;
    checkBoardSize(action?.trim(whole) ?? whole, "the run spans at least", TOO_WIDE_REMEDY);
    if (scheduler.due)
      await scheduler.yield({ stage: "framing", done: world.generation, total: last });
  }
  const kept = action?.trim(whole) ?? whole;
  const hasDroppedShips = kept.width < whole.width || kept.height < whole.height;
  return withPadding(kept, hasDroppedShips ? ACTION_MARGIN : BOARD_PADDING);
}

/** Adds padding on every side, but less of it where the box would outgrow the largest board. */
export function withPadding(box: Box, padding = BOARD_PADDING): Box {
  const spare = Math.floor((LIMITS.boardSide - longerSideOf(box)) / 2);
  return grown(box, Math.max(0, Math.min(padding, spare)));
}

/** Grows a box about its centre, along each axis where it is shorter than `minSize`. */
export function growToAtLeast(box: Box, minSize: Size = box): Box {
  return centredOn(box, largestOf([box, minSize]));
}

/** Extends a gun's box along each of its streams, so that the ships are seen flying away. */
export function extendAlongStreams(gun: Box, ending: Ending): Box {
  const lengthOf = (ship: Ship) => (ship.isLarge ? longerSideOf(ship.cellsAt(0).bounds()!) : 0);
  const limit = grown(
    gun,
    Math.max(MIN_STREAM_LENGTH, Math.round(longerSideOf(gun) / 8), ...ending.fired.map(lengthOf)),
  );
  const limitHull = hullOfBox(limit);
  let box = gun;
  for (const ship of ending.fired) {
    let generation = ending.generation + ending.period;
    // A large ship may be far out already, so go back to when it was still at the gun.
    while (ship.isLarge && generation > 0 && staysApart(ship.hull, hullOfBox(gun), generation))
      generation--;
    for (; !staysApart(ship.hull, limitHull, generation); generation++) {
      const seen = overlap(ship.cellsAt(generation).bounds()!, limit);
      if (seen.width > 0 && seen.height > 0) box = union(box, seen);
    }
  }
  return box;
}

/**
 * Turns the box that a run needs into the board's box. The two differ on a tube, which keeps its
 * bounded axis, and with an offset, which fixes the bottom-left corner.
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
  checkBoardSize(box, "the fitted board is", TOO_WIDE_REMEDY);
  return box;
}
