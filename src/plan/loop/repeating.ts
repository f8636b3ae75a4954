// The loop of an oscillator, a spaceship, a gun, or the ash of a pattern that settles.
import type { WorkBudget } from "../../analysis/common/work-budget.js";
import type { RepeatingFate } from "../../analysis/fate.js";
import type { Ending } from "../../analysis/repeats/ending.js";
import { hullOfBox, staysApart } from "../../analysis/ships/hull.js";
import { ShipDetector } from "../../analysis/ships/ship.js";
import { splitOffShips, withoutShips } from "../../analysis/ships/split.js";
import { type Box, centredOn, grown, isZero, union } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { extendAlongStreams, withPadding } from "../board/fit.js";
import { type Drift, subtractDrift } from "../model/camera.js";
import type { Framing, LoopSubject } from "./subject.js";

/** A gun with a long period is measured about this many times in one period. */
const GUN_SAMPLES = 200;
/** However long its period, a gun is measured at least once in this many generations. */
const MAX_GUN_STRIDE = 4;

export function createRepeatingSubject(fate: RepeatingFate): LoopSubject {
  const { settlesAt, ending } = fate;
  const { shift, period, leaving, fired } = ending;
  const drift = isZero(shift) ? undefined : { shift, period, origin: settlesAt };

  async function measureFraming(budget: WorkBudget): Promise<Framing | undefined> {
    const required = await measureCycle(ending, drift, budget);
    if (!required) return undefined;
    const streams = fired.length > 0 ? grown(extendAlongStreams(required, ending), 1) : undefined;
    return {
      required,
      preferred: union(withPadding(required), streams),
      positionBoard: (size) => centredOn(required, size),
    };
  }

  return {
    period,
    settlesAt,
    drift,
    mustClearView: leaving.length + fired.length > 0,
    findClearGeneration: (box) => findClearGeneration(fate, box),
    measureFraming,
  };
}

/**
 * Finds the box that holds one whole cycle, as seen while moving with `drift`. Escaping ships and a
 * gun's streams are left out. The result is undefined if nothing else is there.
 */
async function measureCycle(
  ending: Ending,
  drift: Drift | undefined,
  budget: WorkBudget,
): Promise<Box | undefined> {
  const { generation, period, cells, leaving, fired } = ending;
  const world = budget.startWorld(withoutShips(cells, leaving, generation), generation);
  const detector = new ShipDetector(budget);
  const isGun = fired.length > 0;
  const stride = isGun ? Math.min(MAX_GUN_STRIDE, Math.ceil(period / GUN_SAMPLES)) : 1;
  let box: Box | undefined;
  for (let phase = 0; phase < period; phase += stride) {
    await budget.advance(world, generation + phase);
    const bounds = isGun ? measureGun(world, ending, detector) : world.bounds();
    box = union(box, bounds && drift ? subtractDrift(drift, world.generation, bounds) : bounds);
  }
  return box;
}

/** Finds the bounds of a gun without the ships that it has fired. */
function measureGun(
  world: World,
  { fired, period }: Ending,
  detector: ShipDetector,
): Box | undefined {
  // The detector does not recognise large ships. But each ship in a stream is where the first one
  // was a whole number of periods ago, so they can be found by going back in time.
  let cells = listCells(world);
  const largeShips = fired.filter((ship) => ship.isLarge);
  for (const ship of largeShips) {
    for (let generation = world.generation; ship.isIn(world, generation); generation -= period)
      cells = withoutShips(cells, [ship], generation);
  }
  const rest = largeShips.length > 0 ? detector.budget.startWorld(cells, world.generation) : world;
  return splitOffShips(rest, detector, cells).core.bounds();
}

/** Finds when every escaping ship, and the first ship of every stream, has left `box` for good. */
function findClearGeneration({ ending, settlesAt }: RepeatingFate, box: Box): number {
  const ships = [...ending.leaving, ...ending.fired];
  if (ships.length === 0) return settlesAt;
  const hull = hullOfBox(box);
  let generation = Math.max(settlesAt, ending.generation + ending.period);
  for (const ship of ships) while (!staysApart(ship.hull, hull, generation)) generation++;
  return generation;
}
