// The loop of a puffer or a rake. The whole pattern never repeats, because its exhaust grows for
// ever. But a view that travels with the front does, once the exhaust runs right out of it.
//
//                +----------------------+
//   o  o  o  o  o| o  o  o  .:;#####>   |  -->
//                +----------------------+
//      exhaust                front  ^ tip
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
import { type Drift, driftAt, subtractDrift } from "../model/camera.js";
import type { Framing, LoopSubject } from "./subject.js";

/**
 * The front includes its smoke, which can trail for thousands of cells. It is shown up to this many
 * cells from the tip, or as far as the starting pattern is long if that is more.
 */
const MAX_FRONT_LENGTH = 90;
/**
 * The exhaust is shown for this share of the front's size, or for one period's travel if that is
 * more. The two limits below are in cells.
 */
const EXHAUST_SHARE = 0.5;
const MIN_EXHAUST_LENGTH = 24;
const MAX_EXHAUST_LENGTH = 72;
/** The empty cells ahead of the puffer and beside it. */
const PADDING = 3;
/** The puffer is measured at most this many times in one period. */
const MAX_SAMPLES = 64;

/** `start` is the size of the pattern at generation 0. */
export function createPufferSubject(puffer: Puffer, start: Size): LoopSubject {
  const { forecast, period, shift, settlesAt, tip } = puffer;
  const drift = { shift, period, origin: settlesAt };

  /** Counts the forecast's periods until the box shows only the front and its exhaust. */
  function countPeriodsToClear(box: Box): number {
    const atForecastStart = moved(box, scaled(shift, (forecast.generation - settlesAt) / period));
    return periodsUntilViewClears(forecast, atForecastStart);
  }

  async function measureFraming(budget: WorkBudget): Promise<Framing> {
    const frontLength = Math.max(MAX_FRONT_LENGTH, longerSideOf(start));
    const front = overlap(puffer.front, grown(tip, frontLength));
    const travel = Math.max(Math.abs(shift.x), Math.abs(shift.y));
    const exhaustLength = clamp(
      Math.max(Math.round(EXHAUST_SHARE * longerSideOf(front)), travel),
      MIN_EXHAUST_LENGTH,
      MAX_EXHAUST_LENGTH,
    );
    const limit = grown(front, exhaustLength);
    const seen = await measureCellsWithin(puffer, limit, countPeriodsToClear(limit), drift, budget);
    const preferred = grown(seen, PADDING);
    // The tip moves unevenly within a period. Even a board that is too small for everything leaves
    // room for that.
    const wobble = Math.min(MIN_EXHAUST_LENGTH, travel >> 2);
    const aroundTip = overlap(preferred, grown(tip, PADDING + wobble));
    return {
      required: { ...tip, width: 1, height: 1 },
      preferred,
      positionBoard: (size) => slideToInclude(aroundTip, centredOn(preferred, size), drift),
    };
  }

  return {
    period,
    settlesAt,
    drift,
    mustClearView: true,
    findClearGeneration: (box) => forecast.generation + countPeriodsToClear(box) * forecast.period,
    measureFraming,
  };
}

/**
 * Finds the box of all the cells that come within `limit` during one period, as seen while moving
 * with `drift`. That period starts after `skippedPeriods` of the forecast's.
 */
async function measureCellsWithin(
  { forecast, period, tip }: Puffer,
  limit: Box,
  skippedPeriods: number,
  drift: Drift,
  budget: WorkBudget,
): Promise<Box> {
  const first = forecast.generation + skippedPeriods * forecast.period;
  const world = budget.startWorld(predictCells(forecast, skippedPeriods), first);
  let box = tip;
  for (let phase = 0; phase < period; phase += Math.ceil(period / MAX_SAMPLES)) {
    await budget.advance(world, first + phase);
    const bounds = listCells(world, moved(limit, driftAt(drift, world.generation).cells)).bounds();
    box = union(box, bounds && subtractDrift(drift, world.generation, bounds));
  }
  return box;
}

/** Slides the board forward, along each axis of travel, until it has the leading edge of `box`. */
function slideToInclude(box: Box, board: Box, { shift }: Drift): Box {
  const slide = (axis: "x" | "y", length: "width" | "height") => {
    if (shift[axis] < 0) return Math.min(board[axis], box[axis]);
    if (shift[axis] > 0) return Math.max(board[axis], box[axis] + box[length] - board[length]);
    return board[axis];
  };
  return { ...board, x: slide("x", "width"), y: slide("y", "height") };
}
