// The loop of a puffer or a rake. The view travels with the locomotive, and the wakes run out of it.
import type { WorkBudget } from "../../analysis/common/work-budget.js";
import { periodsUntilViewClears, predictCells } from "../../analysis/puffers/forecast.js";
import type { Puffer } from "../../analysis/puffers/puffer.js";
import { clamp } from "../../core/arithmetic.js";
import {
  type Box,
  centredOn,
  grown,
  longerSideOf,
  moved,
  overlap,
  scaled,
  type Size,
  union,
} from "../../core/geometry.js";
import { listCells } from "../../world/world.js";
import { boxSeenFrom, type Drift, driftAt } from "../model/camera.js";
import type { Framing, LoopSubject } from "./subject.js";

/** Smoke can trail for thousands of cells. It is shown this far from the nose, or as the start is long. */
const MAX_SMOKE = 90;
/** A wake is shown for this share of the locomotive's size, or a period's travel, within these bounds. */
const WAKE_SHARE = 0.5;
const [MIN_WAKE, MAX_WAKE] = [24, 72];
/** Empty cells ahead of it and beside it. */
const ROOM = 3;
const SAMPLES = 64;

/** `start` is the size of the pattern at generation 0. */
export function trainCycle(train: Puffer, start: Size): LoopSubject {
  const { forecast, period, shift, settlesAt } = train;
  const drift = { shift, period, origin: settlesAt };
  const lapsToClear = (box: Box) => {
    const atLapZero = moved(box, scaled(shift, (forecast.generation - settlesAt) / period));
    return periodsUntilViewClears(forecast, atLapZero);
  };

  async function framing(effort: WorkBudget): Promise<Framing> {
    const { tip: nose } = train;
    const locomotive = overlap(train.front, grown(nose, Math.max(MAX_SMOKE, longerSideOf(start))));
    const travel = Math.max(Math.abs(shift.x), Math.abs(shift.y));
    const wake = clamp(
      Math.max(Math.round(WAKE_SHARE * longerSideOf(locomotive)), travel),
      MIN_WAKE,
      MAX_WAKE,
    );
    const reach = grown(locomotive, wake);
    const seen = await boxOfCells(train, reach, lapsToClear(reach), drift, effort);
    const needed = grown(seen, ROOM);
    // A nose lurches in its period, and a board that is too small for everything keeps clear of it.
    const lurch = Math.min(MIN_WAKE, travel >> 2);
    const front = overlap(needed, grown(nose, ROOM + lurch));
    return {
      subject: { ...nose, width: 1, height: 1 },
      needed,
      boardOf: (size) => keeping(front, centredOn(needed, size), drift),
    };
  }

  return {
    period,
    settlesAt,
    drift,
    hasLeavers: true,
    whenClear: (box) => forecast.generation + lapsToClear(box) * forecast.period,
    framing,
  };
}

/** Of all the cells that come within `reach` in a period. */
async function boxOfCells(
  { forecast, period, tip: nose }: Puffer,
  reach: Box,
  laps: number,
  drift: Drift,
  effort: WorkBudget,
): Promise<Box> {
  const first = forecast.generation + laps * forecast.period;
  const world = effort.startWorld(predictCells(forecast, laps), first);
  let box = nose;
  for (let age = 0; age < period; age += Math.ceil(period / SAMPLES)) {
    await effort.advance(world, first + age);
    const bounds = listCells(world, moved(reach, driftAt(drift, world.generation).cells)).bounds();
    box = union(box, bounds && boxSeenFrom(drift, world.generation, bounds));
  }
  return box;
}

/** The board, moved on along each axis of travel until it has the leading edge of `front`. */
function keeping(front: Box, board: Box, { shift }: Drift): Box {
  const along = (axis: "x" | "y", length: "width" | "height") => {
    if (shift[axis] < 0) return Math.min(board[axis], front[axis]);
    if (shift[axis] > 0) return Math.max(board[axis], front[axis] + front[length] - board[length]);
    return board[axis];
  };
  return { ...board, x: along("x", "width"), y: along("y", "height") };
}
