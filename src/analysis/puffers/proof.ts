// Finds a forecast whose source travels, and proves it as `forecast.ts` says.
import { CellList, CellSet } from "../../cells/cell-list.js";
import { dot, isZero, type Point, scaled, vectorBetween } from "../../core/geometry.js";
import { leapingRuleOf } from "../../engine/runner.js";
import { isNearestRule } from "../../rules/nearest.js";
import { listCells, type World } from "../../world/world.js";
import { groupsOf } from "../common/clusters.js";
import { Matcher } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import type { Moment } from "../repeats/ending.js";
import {
  type FarPart,
  type Forecast,
  forecastOf,
  isRightAt,
  type Part,
  periodsUntilSeparated,
  unitAt,
  wakesOf,
} from "./forecast.js";
import { shiftsAmong } from "./shifts.js";

/** The gaps, in cells, that may part a wake's spaceships: small ones first. */
const LINKS = [2, 8, 32];
/** It takes this many to see how the parts move. */
const FIRST_LAPS = 3;
/** It takes about this many for them to part. */
const USUAL_LAPS = 30;
const AT_REST = { x: 0, y: 0 };

export interface Proof {
  forecast: Forecast;
  /** Whether every wake is a stream of spaceships. */
  isRake: boolean;
}

/**
 * Tries one length of lap, from the first multiple of it after `from`. It does not run past generation
 * `limit`. If the pattern repeats in this lap and is still not proven, a longer one will do no better.
 */
export async function provePuffer(
  from: Moment,
  lap: number,
  limit: number,
  effort: WorkBudget,
): Promise<Proof | "wrong lap" | undefined> {
  const rule = leapingRuleOf(effort.universe);
  const generation = lap * Math.ceil(from.generation / lap);
  const maxLaps = Math.floor((limit - generation) / lap) - 1;
  if (maxLaps < FIRST_LAPS || !rule || !isNearestRule(rule)) return undefined;
  const runner = effort.startRunner(rule, from.cells, USUAL_LAPS * lap);
  const runTo = async (laps: number) => {
    const world = await effort.advanceRunner(runner, generation - from.generation + laps * lap);
    effort.chargeCells(2 * world.population());
    return world;
  };
  const moments: CellList[] = [];
  while (moments.length <= FIRST_LAPS) moments.push(listCells(await runTo(moments.length)));
  const [first, second] = moments as [CellList, CellList];
  const parts = (await shiftsAmong(moments, lap, effort))?.map((shift) => ({
    cells: first,
    shift,
  }));
  if (!parts) return "wrong lap";
  for (const laps of [1, 2]) keepCarried(parts, laps, effort.startWorld(moments[laps]!, 0));

  // Smoke can lie still for some laps before it is swept up, but hardly for longer than it has existed.
  const lastGuess = 2 * FIRST_LAPS + generation / lap / 2;
  for (let laps = FIRST_LAPS, due = laps; due <= maxLaps && !effort.exhausted; laps++) {
    const world = await runTo(laps);
    keepCarried(parts, laps, world);
    if (laps < due) continue;
    effort.chargeCells(10 * parts.length * world.population());
    if (CellList.union(parts.map(({ cells }) => cells)).length < first.length) return "wrong lap";
    const forecasts = parts
      .map((source) => forecastOf({ generation, period: lap }, source, parts, second))
      .filter((forecast) => isRightAt(forecast, laps, world));
    if (forecasts.length === 0) {
      if (laps > lastGuess) return "wrong lap";
      due = 2 * laps;
      continue;
    }
    const proof = await travellingAmong(forecasts, effort);
    // A wake may pass for something else while it still runs through the locomotive.
    const likely =
      proof?.forecast ??
      forecasts.find(({ source }) => !isZero(source.shift) && source.cells.length > 0);
    due = likely ? periodsUntilSeparated(likely) : laps;
    if (due > laps) continue;
    return proof && isRightAt(proof.forecast, laps + 1, await runTo(laps + 1)) ? proof : undefined;
  }
  return undefined;
}

/** Drops each part's cells that its shift has not brought to a cell like them. */
function keepCarried(parts: Part[], laps: number, world: World): void {
  for (const part of parts) {
    const { x: right, y: down } = part.shift;
    part.cells = part.cells.filter(
      (x, y, state) => world.stateAt(x + laps * right, y + laps * down) === state,
    );
  }
}

/**
 * With one wake, a formula may take either end as the source. The true one is what every wake leaves:
 * something that a gun's stream pushes along is no train.
 */
async function travellingAmong(
  forecasts: Forecast[],
  effort: WorkBudget,
): Promise<Proof | undefined> {
  for (const forecast of forecasts) {
    const { shift } = forecast.source;
    if (isZero(shift)) continue;
    let [isSource, isRake] = [wakesOf(forecast).length > 0, true];
    for (const wake of wakesOf(forecast)) {
      const drift = await driftOf(forecast, wake, effort);
      isSource &&= dot(vectorBetween(shift, drift), vectorBetween(shift, wake.shift)) > 0;
      isRake &&= !isZero(drift);
    }
    if (isSource) return { forecast, isRake };
  }
  return undefined;
}

/** How far a piece of a wake moves in a lap on its own. A wick cannot be cut, and counts as at rest. */
async function driftOf(forecast: Forecast, wake: FarPart, effort: WorkBudget): Promise<Point> {
  // Where a ship is put together over several laps, its cells are spread over as many units.
  const step = vectorBetween(forecast.source.shift, wake.shift);
  const spread = wake.unit.extentAlong(step) + wake.unit.extentAlong(scaled(step, -1));
  const aSide = 2 + Math.ceil(spread / dot(step, step));
  const count = 2 * aSide + 1;
  const units = Array.from({ length: count }, (_, age) => unitAt(forecast, wake, count, age));
  const middle = new CellSet();
  middle.addAll(units[aSide]!);
  const touchesMiddle = (group: CellList) => group.filter((x, y) => middle.has(x, y)).length > 0;
  // A unit's ends may cut through a spaceship. Whole groups of cells do not.
  for (const link of [undefined, ...LINKS]) {
    const piece = link
      ? CellList.union(groupsOf(CellList.union(units), link, effort).filter(touchesMiddle))
      : wake.unit;
    const alone = effort.startWorld(piece, 0);
    await effort.advance(alone, forecast.period);
    const drift = new Matcher(piece).shiftTo(alone, { x: true, y: true });
    if (drift) return drift;
  }
  return AT_REST;
}
