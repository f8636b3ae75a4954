import type { CellList } from "../../cells/cell-list.js";
import { lcm } from "../../core/arithmetic.js";
import { type Box, type Point, union } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import type { Matcher } from "../common/matcher.js";
import { shipsAdded } from "../ships/fired.js";
import { hullOfBox, hullOfStream, staysApart } from "../ships/hull.js";
import { populationOfShips, type Ship, type ShipDetector } from "../ships/ship.js";

/** A copy of a world's cells, from which the run can be started again. */
export interface Moment {
  generation: number;
  cells: CellList;
}

/** What a pattern is proven to do for ever from this moment on. It may have begun earlier. */
export interface Ending extends Moment {
  period: number;
  /** How far the repeating part moves in each period. */
  shift: Point;
  /** Ships in flight at that moment that never touch anything again. */
  leaving: Ship[];
  /** The leaving ships that are no part of a gun's stream. */
  escaping: Ship[];
  /** The ships that a gun adds in the next period, and likewise in every later one. */
  fired: Ship[];
  /** A moment after which no ship comes near anything. */
  separated: Moment;
  /** Everywhere that the repeating part reaches, if there are ships. */
  envelope?: Box;
}

export function firesLargeShips({ fired }: Ending): boolean {
  return fired.some((ship) => ship.isLarge);
}

/** A moment parted into a core, which has been seen to come back, and ships on their way out. */
export interface Claim extends Moment {
  core: Matcher;
  leaving: Ship[];
}

interface CoreCycle {
  period: number;
  fired: Ship[];
  /** Everywhere that the core and its new ships reach within a period. */
  envelope: Box | undefined;
}

/**
 * Proves that a pattern is a repeating core plus ships that fly off for ever, in three parts:
 * the core, run alone, comes back and adds nothing but ships; the real run does just the same until
 * every ship is clear of the core; and from there no two ships can meet.
 */
export async function proveEnding(
  claim: Claim,
  within: number,
  spotter: ShipDetector,
): Promise<Ending | undefined> {
  const cycle = await cycleOfCore(claim, within, spotter);
  if (!cycle) return undefined;
  const { budget: effort } = spotter;
  const { generation, cells, core, leaving } = claim;
  const { period, fired, envelope } = cycle;

  const world = effort.startWorld(cells, generation);
  const strays = straysAmong(leaving, cycle, world);

  const shipPeriod = [...leaving, ...fired].reduce((all, ship) => lcm(all, ship.period), 1);
  const patience = 16 * ((envelope?.width ?? 0) + (envelope?.height ?? 0));
  const slowest = Math.max(Math.min(shipPeriod, 100), ...fired.map((ship) => ship.period));
  const fewestLaps = 2 + Math.ceil(slowest / period);
  for (let laps = fewestLaps; !effort.exhausted; laps *= 2) {
    await effort.advance(world, generation + laps * period);
    if (!matchesClaim(world, claim, cycle, laps)) return undefined;
    effort.chargeCells(world.population() + (leaving.length + fired.length) ** 2);
    if (neverMeet(leaving, cycle, world.generation - period)) {
      const whole = core.cells.length > 0 ? period : shipPeriod;
      const parted = { generation: world.generation, cells: listCells(world) };
      return {
        generation,
        cells,
        period: whole,
        shift: { x: 0, y: 0 },
        leaving,
        escaping: strays,
        fired,
        separated: parted,
        envelope,
      };
    }
    if (laps * period > patience) break;
  }
  return undefined;
}

async function cycleOfCore(
  claim: Claim,
  within: number,
  spotter: ShipDetector,
): Promise<CoreCycle | undefined> {
  const { budget: effort } = spotter;
  const { core, generation } = claim;
  const world = effort.startWorld(core.cells, generation);
  let envelope = core.bounds;
  for (let period = 1; period <= within; period++) {
    effort.step(world);
    effort.chargeCells(world.population() >> 3);
    envelope = union(envelope, world.bounds());
    if (effort.scheduler.due) await effort.scheduler.yield();
    if (!core.isWithin(world)) continue;

    const fired = shipsAdded(
      effort.startWorld(core.cells, generation),
      world,
      spotter,
      effort.reserve,
    );
    return fired && { period, fired, envelope };
  }
  return undefined;
}

/** A stream is the unbroken line of ships ahead of the next to be fired. Any other is a stray. */
function straysAmong(leaving: Ship[], { fired, period }: CoreCycle, world: World): Ship[] {
  const placeOf = (ship: Ship, generation: number) =>
    JSON.stringify(ship.cellsAt(generation).bounds());
  const inStream = new Set<string>();
  for (const ship of fired) {
    for (let at = world.generation + period; ship.isIn(world, at); at += period)
      inStream.add(placeOf(ship, at));
  }
  return leaving.filter((ship) => !inStream.has(placeOf(ship, world.generation)));
}

function matchesClaim(world: World, claim: Claim, cycle: CoreCycle, laps: number): boolean {
  const now = world.generation;
  let population = claim.core.cells.length + populationOfShips(claim.leaving, now, world);
  for (let lap = 0; lap < laps && cycle.fired.length > 0; lap++) {
    population += populationOfShips(cycle.fired, now - lap * cycle.period, world);
  }
  return population === world.population() && claim.core.isWithin(world);
}

/** Two ships with the same velocity are not tested: they keep their distance, and the run showed that they do not touch. */
export function neverMeet(
  leaving: Ship[],
  { fired, envelope }: Pick<Ending, "fired" | "envelope">,
  generation: number,
): boolean {
  const flights = [
    ...leaving.map((ship) => ({ ship, hull: ship.hull })),
    ...fired.map((ship) => ({ ship, hull: hullOfStream(ship.hull, generation) })),
  ];
  const core = envelope && hullOfBox(envelope);
  return flights.every(
    ({ ship, hull }, index) =>
      (!core || staysApart(ship.hull, core, generation)) &&
      flights.every(
        (other, otherIndex) =>
          otherIndex >= index ||
          ship.hasSameVelocityAs(other.ship) ||
          staysApart(hull, other.hull, generation),
      ),
  );
}
