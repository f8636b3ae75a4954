import { ActionWatch, ROOM_AROUND_ACTION } from "../analysis/action.js";
import { CycleWatch } from "../analysis/cycle-watch.js";
import { Effort } from "../analysis/effort.js";
import { WEIGHT_PER_CELL_LISTED } from "../analysis/split.js";
import { boxOf, type Pattern } from "../cells/pattern.js";
import {
  type Box,
  boxBetween,
  centredOn,
  grown,
  isZero,
  largestOf,
  type Offset,
  type Size,
  union,
} from "../core/geometry.js";
import { checkBoardSize, planeTooLarge } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { startWorld } from "../engine/engines.js";
import type { Topology } from "../rules/topology.js";
import type { Board } from "./board.js";
import { GrowthWatch } from "./growth.js";
import { ROOM, withRoom } from "./moves/room.js";
import { checkPatience } from "./patience.js";
import { boxAround } from "./placement.js";

const TOO_WIDE = "Use --grid none, fewer --ticks, or a window on the plane: --grid N --edges open.";

/**
 * The box that holds every generation up to `last`. With open edges, it leaves out the ships that
 * fly far.
 */
export async function boxOfRun(
  pattern: Pattern,
  { topology, edges }: Board,
  last: number,
  pacer: Pacer,
): Promise<Box> {
  const universe = { rule: pattern.rule, topology };
  const world = startWorld(universe, pattern.cells, 0, edges !== "open");
  const effort = new Effort(universe, pacer);
  const action = edges === "open" ? new ActionWatch(world, effort) : undefined;
  const growth = new GrowthWatch(last, pattern.rule.states, false);
  const cycles = new CycleWatch(universe, last);
  let whole = boxOf(pattern);
  if (pattern.rule.alwaysSpreads && world.population() > 0 && topology.kind === "plane") {
    checkBoardSize(grown(world.bounds()!, last), "the run spans", TOO_WIDE);
  }
  while (world.generation < last && world.population() > 0) {
    world.advance(world.generation + 1);
    if (growth.isOutgrowing(world)) throw planeTooLarge("is on course to outgrow", TOO_WIDE);
    checkPatience(last, world.work + effort.spent, world.generation);
    const bounds = world.bounds();
    whole = union(whole, bounds);
    if (action) pacer.weigh(world.population() * WEIGHT_PER_CELL_LISTED);
    action?.look(world, bounds);
    const cycle = cycles.look(world);
    if (cycle && isZero(cycle.shift)) break;
    checkBoardSize(action?.trim(whole) ?? whole, "the run spans at least", TOO_WIDE);
    if (pacer.due) await pacer.rest({ stage: "framing", done: world.generation, total: last });
  }
  const kept = action?.trim(whole) ?? whole;
  const hasLetGo = kept.width < whole.width || kept.height < whole.height;
  return withRoom(kept, hasLetGo ? ROOM_AROUND_ACTION : ROOM);
}

/** The box, grown evenly on any side that is shorter than `least`. */
export function atLeast(box: Box, least: Size = box): Box {
  return centredOn(box, largestOf([box, least]));
}

/**
 * The board's box, from the box that is needed. A tube keeps its bounded axis, and an offset fixes
 * the bottom left.
 */
export function fitted(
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
    const corner = boxAround(pattern, { width: 0, height: 0 }, offset);
    const right = Math.max(needed.x + needed.width, corner.x + 1);
    box = boxBetween(corner.x, Math.min(needed.y, corner.y - 1), right, corner.y);
  }
  checkBoardSize(box, "the fitted board is", TOO_WIDE);
  return box;
}
