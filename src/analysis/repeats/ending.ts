// Proves that a pattern is a repeating core, plus ships that fly off for ever.
//
// Such a pattern never has the same cells twice, so no comparison of whole generations can find
// it. The R-pentomino ends as ash and six gliders, and a gun adds ships without end:
//
//                +------+
//     <- e       | core | f ->   s ->   s ->   s ->
//                +------+
//
// The ships s and e are leaving. The ships s are the gun's stream, and e, which is in no stream, is
// escaping. The ship f is the one that the gun will have fired a period from now.
//
// The proof has three steps.
//
// 1. The core, run alone, comes back after some period, and has added nothing but ships.
// 2. For several periods the real run does just what that predicts: it has the core, each leaving
//    ship further along its path, one more set of fired ships for each period, and nothing else.
// 3. From then on the hulls show that no ship can meet the core or another ship. If they cannot
//    show it yet, step 2 is repeated for twice as many periods.
import { lcm } from "../../core/arithmetic.js";
import { type Box, type Point, union } from "../../core/geometry.js";
import type { World } from "../../world/world.js";
import { type Matcher, type Moment, saveMoment } from "../common/matcher.js";
import { findAddedShips } from "../ships/added-ships.js";
import { hullOfBox, hullOfStream, staysApart } from "../ships/hull.js";
import { countCellsIfPresent, type Ship, type ShipDetector } from "../ships/ship.js";

/**
 * The ships get this many generations to separate, for each cell of the envelope's width and
 * height. Then the proof gives up, and a later baseline may try again.
 */
const GENERATIONS_PER_ENVELOPE_CELL = 16;
/** Step 2 covers a common period of all the ships, or this many generations if that is fewer. */
const MAX_COMMON_PERIOD_CHECKED = 100;

/**
 * What a pattern is proven to do for ever from this moment on. It may have begun to do so earlier:
 * `findOnset` finds when.
 */
export interface Ending extends Moment {
  period: number;
  /** How far the repeating part moves in each period. */
  shift: Point;
  /** The ships that are in flight at this moment, and will never touch anything again. */
  leaving: Ship[];
  /** Those of the leaving ships that are not part of a gun's stream. */
  escaping: Ship[];
  /** The ships that a gun adds in the next period. It adds their like in every later one. */
  fired: Ship[];
  /** A moment, this one or a later one, after which no ship comes near anything. */
  separated: Moment;
  /** The box of all that the core reaches in a period. An exact repeat has none. */
  envelope?: Box;
}

/** A moment whose cells have been split into a core and the ships that are leaving it. */
export interface SplitMoment extends Moment {
  core: Matcher;
  leaving: Ship[];
}

/** What a core does when it is run alone. */
interface CoreCycle {
  period: number;
  fired: Ship[];
  /** The box of all that the core and its new ships reach in a period, unless it is empty. */
  envelope: Box | undefined;
}

/** Tries the three steps on a core that was seen to come back after `maxPeriod` generations. */
export async function proveEnding(
  start: SplitMoment,
  maxPeriod: number,
  detector: ShipDetector,
): Promise<Ending | undefined> {
  const cycle = await runCoreAlone(start, maxPeriod, detector);
  if (!cycle) return undefined;
  const { budget } = detector;
  const { generation, cells, core, leaving } = start;
  const { period, fired, envelope } = cycle;

  const world = budget.startWorld(cells, generation);
  const escaping = findEscapingShips(leaving, cycle, world);

  const commonShipPeriod = [...leaving, ...fired].reduce((all, ship) => lcm(all, ship.period), 1);
  const minGenerations = Math.max(
    Math.min(commonShipPeriod, MAX_COMMON_PERIOD_CHECKED),
    ...fired.map((ship) => ship.period),
  );
  const maxGenerations =
    GENERATIONS_PER_ENVELOPE_CELL * ((envelope?.width ?? 0) + (envelope?.height ?? 0));
  for (let periods = 2 + Math.ceil(minGenerations / period); !budget.exhausted; periods *= 2) {
    await budget.advance(world, generation + periods * period);
    if (!isAsPredicted(world, start, cycle, periods)) return undefined;
    budget.chargeCells(world.population() + (leaving.length + fired.length) ** 2);
    if (shipsNeverMeet(leaving, cycle, world.generation - period)) {
      return {
        generation,
        cells,
        // A pattern with no core is only ships, which are in the same phases after their period.
        period: core.cells.length > 0 ? period : commonShipPeriod,
        shift: { x: 0, y: 0 },
        leaving,
        escaping,
        fired,
        separated: saveMoment(world),
        envelope,
      };
    }
    if (periods * period > maxGenerations) break;
  }
  return undefined;
}

/** Step 1. Returns undefined if the core does not come back, or adds anything other than ships. */
async function runCoreAlone(
  { core, generation }: SplitMoment,
  maxPeriod: number,
  detector: ShipDetector,
): Promise<CoreCycle | undefined> {
  const { budget } = detector;
  const world = budget.startWorld(core.cells, generation);
  let envelope = core.bounds;
  for (let period = 1; period <= maxPeriod; period++) {
    budget.step(world);
    budget.chargeCells(world.population() >> 3);
    envelope = union(envelope, world.bounds());
    if (budget.scheduler.due) await budget.scheduler.yield();
    if (!core.isWithin(world)) continue;

    const before = budget.startWorld(core.cells, generation);
    const fired = findAddedShips(before, world, detector, budget.reserve);
    return fired && { period, fired, envelope };
  }
  return undefined;
}

/**
 * A stream is the unbroken line of ships ahead of the next one to be fired, each a period further
 * along the same path. Any other leaving ship is escaping, even one beyond a gap in that line.
 */
function findEscapingShips(leaving: Ship[], { fired, period }: CoreCycle, world: World): Ship[] {
  const placeOf = (ship: Ship, generation: number) =>
    JSON.stringify(ship.cellsAt(generation).bounds());
  const streamPlaces = new Set<string>();
  for (const ship of fired) {
    for (let at = world.generation + period; ship.isIn(world, at); at += period)
      streamPlaces.add(placeOf(ship, at));
  }
  return leaving.filter((ship) => !streamPlaces.has(placeOf(ship, world.generation)));
}

/** Step 2, for a world that has run this many periods from `start`. */
function isAsPredicted(
  world: World,
  { core, leaving }: SplitMoment,
  { fired, period }: CoreCycle,
  periods: number,
): boolean {
  const { generation } = world;
  let population = core.cells.length + countCellsIfPresent(leaving, generation, world);
  // A ship that was fired some periods after the first is where the first was that long ago.
  for (let lag = 0; lag < periods && fired.length > 0; lag++) {
    population += countCellsIfPresent(fired, generation - lag * period, world);
  }
  return population === world.population() && core.isWithin(world);
}

/**
 * Step 3: whether, from `generation` on, no ship or stream can touch the core or another one. Two
 * ships with the same velocity are not tested. They keep their distance, and the run has shown that
 * they do not touch.
 */
export function shipsNeverMeet(
  leaving: Ship[],
  { fired, envelope }: Pick<Ending, "fired" | "envelope">,
  generation: number,
): boolean {
  const paths = [
    ...leaving.map((ship) => ({ ship, hull: ship.hull })),
    ...fired.map((ship) => ({ ship, hull: hullOfStream(ship.hull, generation) })),
  ];
  const coreHull = envelope && hullOfBox(envelope);
  return paths.every(
    ({ ship, hull }, index) =>
      (!coreHull || staysApart(ship.hull, coreHull, generation)) &&
      paths.every(
        (other, otherIndex) =>
          otherIndex >= index ||
          ship.hasSameVelocityAs(other.ship) ||
          staysApart(hull, other.hull, generation),
      ),
  );
}
