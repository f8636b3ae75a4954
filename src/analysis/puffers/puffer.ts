// A train is a puffer or a rake: a locomotive that travels and repeats, and the wakes that it leaves.
import type { CellList } from "../../cells/cell-list.js";
import { lcm } from "../../core/arithmetic.js";
import { type Box, dot, grown, moved, type Point, scaled } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import type { Moment } from "../repeats/ending.js";
import { type Forecast, periodsUntilViewClears, predictCells, wholeSourceOf } from "./forecast.js";
import { type Proof, provePuffer } from "./proof.js";

/** A gun has most often been proven by then. */
const FIRST_LOOK = 128;
/** By these factors the generation grows before the next look, and before the next after a failure. */
const [TO_LOOK, TO_RETRY] = [9 / 8, 2];
/** The cells may repeat more slowly than their number. Laps up to this, or four times that, are tried. */
const LONGEST_GUESS = 60;
/** For `Scheduler.weigh`: checking the forecasts takes this many times as long as drawing each cell. */
const WEIGHT_PER_CELL = 40;
/** The nose is the locomotive's foremost cells, to this depth. */
const NOSE = 2;

export interface Puffer extends Proof {
  /** Of the locomotive together with what it leaves. */
  period: number;
  shift: Point;
  /** The first multiple of the period from which the nose is in place. */
  settlesAt: number;
  /** As they are at that generation, once the run has been traced back to it. */
  front: Box;
  tip: Box;
}

/** Looks for a train now and then during a search. */
export class PufferDetector {
  private nextLook = FIRST_LOOK;

  constructor(
    private readonly start: Moment,
    private readonly limit: number,
    private readonly effort: WorkBudget,
  ) {}

  isDue({ generation }: World): boolean {
    return generation >= this.nextLook && !this.effort.exhausted;
  }

  async look(world: World, populations: number[]): Promise<Puffer | undefined> {
    const { effort } = this;
    const { generation } = world;
    const period = periodOfGrowth(populations);
    this.nextLook = generation * (period ? TO_RETRY : TO_LOOK);
    if (!period) return undefined;
    effort.scheduler.expectCost(world.population() * WEIGHT_PER_CELL);
    const now = { generation, cells: listCells(world) };
    // Blinkers and gliders keep their population, and take an even lap.
    const least = lcm(period, 2);
    for (
      let lap = least;
      lap <= Math.max(4 * least, LONGEST_GUESS) && !effort.exhausted;
      lap += least
    ) {
      const proof = await provePuffer(now, lap, this.limit, effort);
      if (proof !== "wrong lap") return proof && trainOf(proof, this.start, effort);
    }
    return undefined;
  }
}

async function trainOf(proof: Proof, start: Moment, effort: WorkBudget): Promise<Puffer> {
  const { forecast } = proof;
  const whole = wholeSourceOf(forecast).cells;
  const { period, shift } = await cycleOf(forecast, whole.bounds()!, effort);
  // Where no cell ever dies, the locomotive is just the newest part of its wake.
  const cells = forecast.source.cells.length > 0 ? forecast.source.cells : whole;
  const front = cells.extentAlong(shift) - NOSE * (Math.abs(shift.x) + Math.abs(shift.y));
  const nose = cells.filter((x, y) => dot({ x, y }, shift) >= front);
  const backTo = (generation: number) => scaled(shift, (generation - forecast.generation) / period);

  const world = effort.startWorld(start.cells, 0);
  const matcher = new Matcher(nose);
  let settlesAt = 0;
  for (let generation = 0; generation < forecast.generation; generation += period) {
    await effort.advance(world, generation);
    if (!matcher.isWithin(world, backTo(generation))) settlesAt = generation + period;
  }
  const placed = (part: CellList) => moved(part.bounds()!, backTo(settlesAt));
  return { ...proof, period, shift, settlesAt, front: placed(cells), tip: placed(nose) };
}

/** The lap must suit every part. The locomotive and its wakes may repeat in a share of it. */
async function cycleOf(forecast: Forecast, locomotive: Box, effort: WorkBudget) {
  const { period: lap, source } = forecast;
  const around = grown(locomotive, lap);
  const laps = periodsUntilViewClears(forecast, around);
  const world = effort.startWorld(predictCells(forecast, laps), 0);
  const box = moved(around, scaled(source.shift, laps));
  const before = new Matcher(listCells(world, box));
  for (let period = 1; period < lap; period++) {
    const shift = { x: (source.shift.x * period) / lap, y: (source.shift.y * period) / lap };
    if (lap % period !== 0 || !Number.isInteger(shift.x) || !Number.isInteger(shift.y)) continue;
    await effort.advance(world, period);
    if (
      before.isWithin(world, shift) &&
      listCells(world, moved(box, shift)).length === before.cells.length
    )
      return { period, shift };
  }
  return { period: lap, shift: source.shift };
}

/** Growth must have been steady for this many generations, and for this share of the run. */
const [MIN_STEADY, STEADY_SHARE] = [32, 1 / 8];

/**
 * The shortest period in which the latest populations grow by equal amounts, if there is one. It is
 * only a hint, and the cells may take a multiple of it to repeat.
 */
export function periodOfGrowth(populations: number[]): number | undefined {
  const last = populations.length - 1;
  const gainAt = (at: number, period: number) => populations[at]! - populations[at - period]!;
  for (let period = 1; ; period++) {
    const from = last - Math.max(period, MIN_STEADY, Math.floor(last * STEADY_SHARE));
    if (from < 2 * period) return undefined;
    let at = last;
    while (at > from && gainAt(at, period) === gainAt(at - period, period)) at--;
    if (at === from) return gainAt(last, period) > 0 ? period : undefined;
  }
}
