// Notices that a pattern is a puffer: a front that travels and repeats, and leaves exhaust behind.
// A rake counts as a puffer here. Its exhaust is spaceships.
//
// The hint is in the populations, which a search records anyway. A puffer gains the same number of
// cells in every period, whatever happens in between. These gain 3 cells in every 2 generations:
//
//     40  47  43  50  46  53  49  56
//
// The cells may repeat more slowly than their number does, so multiples of that period are handed
// to `provePuffer` until one fits. The proven forecast is then traced back to the start of the run,
// to find when the front first took its final form.
import type { CellList } from "../../cells/cell-list.js";
import { lcm } from "../../core/arithmetic.js";
import { type Box, dot, grown, moved, type Point, scaled } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher, type Moment, saveMoment } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import {
  type Forecast,
  frontWithNewestSegments,
  periodsUntilViewClears,
  predictCells,
} from "./forecast.js";
import { type ProvenForecast, provePuffer } from "./proof.js";

/** The generation of the first check. A gun grows steadily too, but most are proven by then. */
const FIRST_CHECK = 128;
/** If the growth is not steady, the next check is when the generation has grown by this factor. */
const CHECK_BACKOFF = 9 / 8;
/** A failed proof costs far more than that, so the next check waits for this factor. */
const PROOF_BACKOFF = 2;
/** Growth counts as steady only if it has been so for this many generations. */
const MIN_STEADY_GENERATIONS = 32;
/** It must also have been steady for this share of the run. */
const MIN_STEADY_SHARE = 1 / 8;
/** At least this many multiples of the shortest possible period are tried. */
const MIN_MULTIPLES_TRIED = 4;
/** More multiples are tried as long as they are at most this many generations. */
const MAX_SHORT_PERIOD = 60;
/**
 * What to tell `Scheduler.expectCost` for each live cell before a proof. Checking the forecasts
 * takes this many times as long as drawing the cells.
 */
const PROOF_COST_PER_CELL = 40;
/** The tip is the front's foremost cells, to this depth. */
const TIP_DEPTH = 2;

export interface Puffer extends ProvenForecast {
  /** The shortest period of the front together with its exhaust. It divides the forecast's. */
  period: number;
  /** How far the front moves in that period. */
  shift: Point;
  /** The first multiple of the period from which the tip is always where the forecast puts it. */
  settlesAt: number;
  /** The box of the front, traced back to generation `settlesAt`. */
  front: Box;
  /** The box of the front's foremost cells at that generation. */
  tip: Box;
}

/** Checks for a puffer now and then during a search. */
export class PufferDetector {
  private nextCheck = FIRST_CHECK;

  /** `start` is generation 0, and `limit` is the last generation that a proof may run to. */
  constructor(
    private readonly start: Moment,
    private readonly limit: number,
    private readonly budget: WorkBudget,
  ) {}

  isDue({ generation }: World): boolean {
    return generation >= this.nextCheck && !this.budget.exhausted;
  }

  async check(world: World, populations: number[]): Promise<Puffer | undefined> {
    const { budget } = this;
    const growthPeriod = findGrowthPeriod(populations);
    this.nextCheck = world.generation * (growthPeriod ? PROOF_BACKOFF : CHECK_BACKOFF);
    if (!growthPeriod) return undefined;
    budget.scheduler.expectCost(world.population() * PROOF_COST_PER_CELL);
    const now = saveMoment(world);
    // Blinkers and gliders need an even period, which their constant populations do not show.
    const shortest = lcm(growthPeriod, 2);
    const longest = Math.max(MIN_MULTIPLES_TRIED * shortest, MAX_SHORT_PERIOD);
    for (let period = shortest; period <= longest && !budget.exhausted; period += shortest) {
      const proven = await provePuffer(now, period, this.limit, budget);
      if (proven !== "wrong period") return proven && describePuffer(proven, this.start, budget);
    }
    return undefined;
  }
}

/** Finds the shortest period in which the latest populations grow by equal amounts, if any. */
function findGrowthPeriod(populations: number[]): number | undefined {
  const last = populations.length - 1;
  const gainAt = (at: number, period: number) => populations[at]! - populations[at - period]!;
  for (let period = 1; ; period++) {
    const steadyFrom =
      last - Math.max(period, MIN_STEADY_GENERATIONS, Math.floor(last * MIN_STEADY_SHARE));
    if (steadyFrom < 2 * period) return undefined;
    let at = last;
    while (at > steadyFrom && gainAt(at, period) === gainAt(at - period, period)) at--;
    if (at === steadyFrom) return gainAt(last, period) > 0 ? period : undefined;
  }
}

/** Finds the puffer's shortest period, and replays the run from `start` to see when it settles. */
async function describePuffer(
  proven: ProvenForecast,
  start: Moment,
  budget: WorkBudget,
): Promise<Puffer> {
  const { forecast } = proven;
  const withExhaust = frontWithNewestSegments(forecast).cells;
  const { period, shift } = await findShortestPeriod(forecast, withExhaust.bounds()!, budget);
  // Under a rule in which no cell ever dies, the front is just the newest part of its exhaust.
  const front = forecast.front.cells.length > 0 ? forecast.front.cells : withExhaust;
  const tipStart = front.extentAlong(shift) - TIP_DEPTH * (Math.abs(shift.x) + Math.abs(shift.y));
  const tip = front.filter((x, y) => dot({ x, y }, shift) >= tipStart);
  const shiftBackTo = (generation: number) =>
    scaled(shift, (generation - forecast.generation) / period);

  const world = budget.startWorld(start.cells, 0);
  const tipMatcher = new Matcher(tip);
  let settlesAt = 0;
  for (let generation = 0; generation < forecast.generation; generation += period) {
    await budget.advance(world, generation);
    if (!tipMatcher.isWithin(world, shiftBackTo(generation))) settlesAt = generation + period;
  }
  const boxOnSettling = (cells: CellList) => moved(cells.bounds()!, shiftBackTo(settlesAt));
  const boxes = { front: boxOnSettling(front), tip: boxOnSettling(tip) };
  return { ...proven, period, shift, settlesAt, ...boxes };
}

/**
 * The forecast's period has to suit every part, even debris that was left at the start. The front
 * and its exhaust may repeat sooner. So this looks at a box around the front, once all else has
 * left it, and tries each divisor of the period in which the front moves by whole cells.
 */
async function findShortestPeriod(forecast: Forecast, frontBox: Box, budget: WorkBudget) {
  const fullPeriod = forecast.period;
  const fullShift = forecast.front.shift;
  const viewAtStart = grown(frontBox, fullPeriod);
  const periods = periodsUntilViewClears(forecast, viewAtStart);
  const world = budget.startWorld(predictCells(forecast, periods), 0);
  const view = moved(viewAtStart, scaled(fullShift, periods));
  const before = new Matcher(listCells(world, view));
  for (let period = 1; period < fullPeriod; period++) {
    if (fullPeriod % period !== 0) continue;
    const shift = {
      x: (fullShift.x * period) / fullPeriod,
      y: (fullShift.y * period) / fullPeriod,
    };
    if (!Number.isInteger(shift.x) || !Number.isInteger(shift.y)) continue;
    await budget.advance(world, period);
    const isSame =
      before.isWithin(world, shift) &&
      listCells(world, moved(view, shift)).length === before.cells.length;
    if (isSame) return { period, shift };
  }
  return { period: fullPeriod, shift: fullShift };
}
