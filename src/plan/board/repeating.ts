// The loop of an oscillator, a spaceship, a gun or the ash of a pattern that settles.
import type { WorkBudget } from "../../analysis/common/work-budget.js";
import type { RepeatingFate } from "../../analysis/fate.js";
import type { Ending } from "../../analysis/repeats/ending.js";
import { hullOfBox, staysApart } from "../../analysis/ships/hull.js";
import { type Ship, ShipDetector } from "../../analysis/ships/ship.js";
import { splitOffShips, withoutShips } from "../../analysis/ships/split.js";
import {
  type Box,
  centredOn,
  grown,
  isZero,
  longerSideOf,
  overlap,
  union,
} from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { boxSeenFrom, type Drift } from "../model/camera.js";
import { withPadding } from "./fit.js";
import type { Framing, LoopSubject } from "./subject.js";

/** How many cells of a gun's stream are shown, at least. */
const STREAM_LENGTH = 14;
/** A gun is sampled about this many times a period, but at least every fourth generation. */
const GUN_SAMPLES = 200;

export function repeatingCycle(fate: RepeatingFate): LoopSubject {
  const { settlesAt, ending } = fate;
  const { shift, period, leaving, fired } = ending;
  const drift = isZero(shift) ? undefined : { shift, period, origin: settlesAt };

  async function framing(effort: WorkBudget): Promise<Framing | undefined> {
    const subject = await boxOfCycle(fate, drift, effort);
    if (!subject) return undefined;
    const streams = fired.length > 0 ? grown(withStreams(subject, fate), 1) : undefined;
    return {
      subject,
      needed: union(withPadding(subject), streams),
      boardOf: (size) => centredOn(subject, size),
    };
  }

  return {
    period,
    settlesAt,
    drift,
    hasLeavers: leaving.length + fired.length > 0,
    whenClear: (box) => whenClear(fate, box),
    framing,
  };
}

/**
 * The box of one cycle without its strays, as seen while moving with `drift`. Undefined if nothing
 * stays.
 */
async function boxOfCycle(
  { ending }: RepeatingFate,
  drift: Drift | undefined,
  effort: WorkBudget,
): Promise<Box | undefined> {
  const { generation, period, fired } = ending;
  const world = effort.startWorld(
    withoutShips(ending.cells, ending.leaving, generation),
    generation,
  );
  const spotter = new ShipDetector(effort);
  const stride = fired.length > 0 ? Math.min(4, Math.ceil(period / GUN_SAMPLES)) : 1;
  let box: Box | undefined;
  for (let age = 0; age < period; age += stride) {
    await effort.advance(world, generation + age);
    const bounds = fired.length > 0 ? boxOfGun(world, ending, spotter) : world.bounds();
    box = union(box, bounds && drift ? boxSeenFrom(drift, world.generation, bounds) : bounds);
  }
  return box;
}

function boxOfGun(world: World, { fired, period }: Ending, spotter: ShipDetector): Box | undefined {
  // Large ships are not known by sight, but each is where the head of its stream once was.
  let cells = listCells(world);
  const large = fired.filter((ship) => ship.isLarge);
  for (const ship of large) {
    for (let at = world.generation; ship.isIn(world, at); at -= period)
      cells = withoutShips(cells, [ship], at);
  }
  const rest = large.length > 0 ? spotter.budget.startWorld(cells, world.generation) : world;
  return splitOffShips(rest, spotter, cells).core.bounds();
}

/** A gun's box, widened along its streams. */
export function withStreams(gun: Box, { ending }: RepeatingFate): Box {
  const lengthOf = (ship: Ship) => (ship.isLarge ? longerSideOf(ship.cellsAt(0).bounds()!) : 0);
  const reach = grown(
    gun,
    Math.max(STREAM_LENGTH, Math.round(longerSideOf(gun) / 8), ...ending.fired.map(lengthOf)),
  );
  const hull = hullOfBox(reach);
  let box = gun;
  for (const ship of ending.fired) {
    let at = ending.generation + ending.period;
    // The head of a stream of large ships may be far out already.
    while (ship.isLarge && at > 0 && staysApart(ship.hull, hullOfBox(gun), at)) at--;
    for (; !staysApart(ship.hull, hull, at); at++) {
      const seen = overlap(ship.cellsAt(at).bounds()!, reach);
      if (seen.width > 0 && seen.height > 0) box = union(box, seen);
    }
  }
  return box;
}

/**
 * The first generation by which every stray, and the head of every stream, has left `box` for good.
 */
function whenClear({ ending, settlesAt }: RepeatingFate, box: Box): number {
  const ships = [...ending.leaving, ...ending.fired];
  if (ships.length === 0) return settlesAt;
  const hull = hullOfBox(box);
  let generation = Math.max(settlesAt, ending.generation + ending.period);
  for (const ship of ships) while (!staysApart(ship.hull, hull, generation)) generation++;
  return generation;
}
