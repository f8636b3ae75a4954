// Given a guess at the period, finds a forecast whose front travels, and proves it. `forecast.ts`
// explains what a forecast is, and why the last step below is a proof.
//
// 1. Sample the run at periods 0 to 3, and guess the shifts of its parts. A puffer that moves 4
//    cells a period and leaves blinkers has two: (4, 0) and (0, 0).
// 2. Give each part all the cells of period 0. Then, as the run goes on, drop from each part the
//    cells that turn out not to move with it.
// 3. Try each part as the front, and keep the forecasts that match the run.
// 4. Among those, find the one whose front really is what the exhaust comes from.
// 5. Run on until its parts have separated, and check it there at two periods in a row.
import { CellList, CellSet } from "../../cells/cell-list.js";
import { dot, isZero, type Point, scaled, vectorBetween } from "../../core/geometry.js";
import { leapingRuleOf } from "../../engine/runner.js";
import { isRule3x3 } from "../../rules/rule-3x3.js";
import { listCells, type World } from "../../world/world.js";
import { splitIntoClusters } from "../common/clusters.js";
import { Matcher, type Moment } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import {
  buildForecast,
  type Forecast,
  matchesWorld,
  type OtherPart,
  type Part,
  partsWithTrails,
  periodsUntilSeparated,
  predictTrail,
} from "./forecast.js";
import { guessShifts } from "./shifts.js";

/** It takes this many periods to see how the parts move. */
const SAMPLED_PERIODS = 3;
/** The parts take about this many periods to separate. The runner plans for a run that long. */
const EXPECTED_PERIODS = 30;
/** To cut a trail into whole ships, its cells are clustered at each of these distances in turn. */
const LINK_DISTANCES = [2, 8, 32];
const AT_REST = { x: 0, y: 0 };

export interface ProvenForecast {
  forecast: Forecast;
  /** Whether every trail is a stream of spaceships. */
  isRake: boolean;
}

/**
 * Tries one period, starting at the first multiple of it that is not before `from`. The run does
 * not go past generation `limit`. The result "wrong period" means that a longer one may work.
 * Undefined means that none will: there is no room or work left, or the pattern does repeat in this
 * period and still is not proven.
 */
export async function provePuffer(
  from: Moment,
  period: number,
  limit: number,
  budget: WorkBudget,
): Promise<ProvenForecast | "wrong period" | undefined> {
  const rule = leapingRuleOf(budget.universe);
  const generation = period * Math.ceil(from.generation / period);
  const maxPeriods = Math.floor((limit - generation) / period) - 1;
  if (maxPeriods < SAMPLED_PERIODS || !rule || !isRule3x3(rule)) return undefined;
  const runner = budget.startRunner(rule, from.cells, EXPECTED_PERIODS * period);
  const runTo = async (periods: number) => {
    const sinceFrom = generation - from.generation + periods * period;
    const world = await budget.advanceRunner(runner, sinceFrom);
    budget.chargeCells(2 * world.population());
    return world;
  };

  const samples: CellList[] = [];
  while (samples.length <= SAMPLED_PERIODS) samples.push(listCells(await runTo(samples.length)));
  const firstCells = samples[0]!;
  const shifts = await guessShifts(samples, period, budget);
  if (!shifts) return "wrong period";
  const parts = shifts.map((shift) => ({ cells: firstCells, shift }));
  for (const periods of [1, 2])
    dropCellsLeftBehind(parts, periods, budget.startWorld(samples[periods]!, 0));

  // Sparks behind the front can lie still for some periods before they are swept up, and until then
  // no forecast matches. But they hardly last for longer than the pattern has existed.
  const maxPeriodsUnmatched = 2 * SAMPLED_PERIODS + generation / period / 2;
  let nextCheck = SAMPLED_PERIODS;
  for (let periods = SAMPLED_PERIODS; nextCheck <= maxPeriods && !budget.exhausted; periods++) {
    const world = await runTo(periods);
    dropCellsLeftBehind(parts, periods, world);
    if (periods < nextCheck) continue;

    budget.chargeCells(10 * parts.length * world.population());
    const cellsInSomePart = CellList.union(parts.map(({ cells }) => cells));
    if (cellsInSomePart.length < firstCells.length) return "wrong period";
    const forecasts = parts
      .map((front) => buildForecast({ generation, period }, front, parts, samples[1]!))
      .filter((forecast) => matchesWorld(forecast, periods, world));
    if (forecasts.length === 0) {
      if (periods > maxPeriodsUnmatched) return "wrong period";
      nextCheck = 2 * periods;
      continue;
    }

    const found = await findPufferForecast(forecasts, budget);
    // A trail may pass for something else while it still runs through the front. So even if no
    // forecast is a puffer's yet, one with a moving front is worth waiting for.
    const likeliest =
      found?.forecast ??
      forecasts.find(({ front }) => !isZero(front.shift) && front.cells.length > 0);
    nextCheck = likeliest ? periodsUntilSeparated(likeliest) : periods;
    if (nextCheck > periods) continue;
    if (!found) return undefined;
    return matchesWorld(found.forecast, periods + 1, await runTo(periods + 1)) ? found : undefined;
  }
  return undefined;
}

/** Drops each cell of a part unless the world has one like it where the part's shift leads. */
function dropCellsLeftBehind(parts: Part[], periods: number, world: World): void {
  for (const part of parts) {
    const { shift } = part;
    part.cells = part.cells.filter(
      (x, y, state) => world.stateAt(x + periods * shift.x, y + periods * shift.y) === state,
    );
  }
}

/**
 * Picks the forecast that describes a puffer. If there is only one trail, a forecast can take
 * either end of it as the front and still match. The true front is the end that the exhaust moves
 * away from. So something that is pushed along by a gun's stream is not a puffer.
 */
async function findPufferForecast(
  forecasts: Forecast[],
  budget: WorkBudget,
): Promise<ProvenForecast | undefined> {
  for (const forecast of forecasts) {
    const { shift } = forecast.front;
    if (isZero(shift)) continue;
    const parts = partsWithTrails(forecast);
    let isTrueFront = parts.length > 0;
    let isRake = true;
    for (const part of parts) {
      const exhaustShift = await measureExhaustShift(forecast, part, budget);
      isTrueFront &&= dot(vectorBetween(shift, exhaustShift), vectorBetween(shift, part.shift)) > 0;
      isRake &&= !isZero(exhaustShift);
    }
    if (isTrueFront) return { forecast, isRake };
  }
  return undefined;
}

/**
 * Cuts a piece out of a part's trail, runs it alone for a period, and returns how far it has moved.
 * A wick falls apart wherever it is cut, and counts as being at rest.
 */
async function measureExhaustShift(
  forecast: Forecast,
  part: OtherPart,
  budget: WorkBudget,
): Promise<Point> {
  // A ship that is put together over several periods has its cells spread over as many segments. So
  // the trail is built with enough segments on each side of the middle one to complete its ships.
  const spacing = vectorBetween(forecast.front.shift, part.shift);
  const spread = part.segment.extentAlong(spacing) + part.segment.extentAlong(scaled(spacing, -1));
  const segmentsPerSide = 2 + Math.ceil(spread / dot(spacing, spacing));
  const trail = predictTrail(forecast, part, 2 * segmentsPerSide + 1);
  const middle = new CellSet();
  middle.addAll(trail[segmentsPerSide]!);
  const touchesMiddle = (cells: CellList) => cells.filter((x, y) => middle.has(x, y)).length > 0;
  const clustersAtMiddle = (distance: number) =>
    splitIntoClusters(CellList.union(trail), distance, budget).filter(touchesMiddle);

  // The segment is tried first. Its ends may cut through a ship, which whole clusters do not.
  for (const distance of [undefined, ...LINK_DISTANCES]) {
    const piece = distance ? CellList.union(clustersAtMiddle(distance)) : part.segment;
    const alone = budget.startWorld(piece, 0);
    await budget.advance(alone, forecast.period);
    const shift = new Matcher(piece).findShift(alone, { x: true, y: true });
    if (shift) return shift;
  }
  return AT_REST;
}
