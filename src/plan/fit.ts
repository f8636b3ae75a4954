import { ActionWatcher } from "../analysis/action.js";
import { CycleWatch } from "../analysis/cycle-watch.js";
import { Effort } from "../analysis/effort.js";
import { WORK_PER_CELL_LISTED } from "../analysis/split.js";
import { type Box, boxBetween, grown, type Offset, union } from "../core/geometry.js";
import { checkBoardSize, LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { worldFromGrid } from "../engine/engines.js";
import type { Pattern } from "../formats/reader/reader.js";
import { alwaysSpreads } from "../rules/rule.js";
import { GrowthWatch } from "./growth.js";
import { boardAround, boxOf } from "./placement.js";
import type { Space } from "./board.js";

/** Empty cells around a fitted run. */
const ROOM = 2;
/** The action is sampled, so it gets one more. */
const ROOM_AROUND_ACTION = 3;

const TOO_WIDE = "Use fewer --ticks, or a window on the plane: --grid N --edges open.";

/** The box that holds every generation up to `last`; with open edges, all but far-flung ships. */
export async function boxOfRun(
  pattern: Pattern,
  space: Space,
  last: number,
  pacer: Pacer,
): Promise<Box> {
  const world = worldFromGrid(space.universe, pattern.grid);
  const effort = new Effort(space.universe, pacer);
  const watcher = space.edges === "open" ? new ActionWatcher(world, effort) : undefined;
  const growth = new GrowthWatch(last);
  const cycles = new CycleWatch(space.universe, last);
  let whole = boxOf(pattern);
  if (alwaysSpreads(pattern.rule) && world.population() > 0 && !space.universe.bounded) {
    checkBoardSize(grown(world.bounds()!, last), "the run spans", TOO_WIDE);
  }
  while (world.generation < last && world.population() > 0) {
    world.step();
    growth.check(world);
    const bounds = world.bounds();
    whole = union(whole, bounds);
    if (watcher) pacer.weigh(world.population() * WORK_PER_CELL_LISTED);
    watcher?.look(world, bounds);
    const cycle = cycles.look(world);
    if (cycle?.shift.x === 0 && cycle.shift.y === 0) break;
    checkBoardSize(watcher?.frame(whole) ?? whole, "the run spans at least", TOO_WIDE);
    if (pacer.due) await pacer.rest({ stage: "framing", done: world.generation, total: last });
  }
  const framed = watcher?.frame(whole) ?? whole;
  const hasLetGo = framed.width < whole.width || framed.height < whole.height;
  return withRoom(framed, hasLetGo ? ROOM_AROUND_ACTION : ROOM);
}

export function withRoom(box: Box, room = ROOM): Box {
  const spare = Math.floor((LIMITS.boardSide - Math.max(box.width, box.height)) / 2);
  return grown(box, Math.max(0, Math.min(room, spare)));
}

/** A fitted box as a board: an offset pins its bottom left, and a tube its bounded side. */
export function boardFrom(
  box: Box,
  pattern: Pattern,
  space: Space,
  offset: Offset | undefined,
): Box {
  let board = box;
  const tube = space.universe.bounded;
  if (tube?.grid.width) board = { ...box, x: tube.box.x, width: tube.box.width };
  else if (tube) board = { ...box, y: tube.box.y, height: tube.box.height };
  else if (offset) {
    const origin = boardAround(pattern, { width: 0, height: 0 }, offset);
    const [right, top] = [Math.max(box.x + box.width, origin.x + 1), Math.min(box.y, origin.y - 1)];
    board = boxBetween(origin.x, top, right, origin.y);
  }
  checkBoardSize(board, "the fitted board is", TOO_WIDE);
  return board;
}
