import { lcm } from "../core/arithmetic.js";
import { listOf, type World } from "../world/world.js";
import { Effort } from "./effort.js";
import { type Ending, firesLargeShips, type Moment } from "./ending.js";
import { shipsAdded } from "./fired.js";
import { Matcher } from "./matcher.js";
import { neverMeet } from "./proof.js";
import type { Search } from "./search.js";
import { populationOfShips, ShipSpotter } from "./ship.js";
import { withoutShips } from "./split.js";

/**
 * The first moment at which the pattern already does what its ending says. It is found by
 * bisection, which assumes that every later moment does so too. That is false if a stray passes
 * close to something and both recover, so the rest of the run is checked for such a contact, and
 * the search starts again after it.
 */
export async function onsetOf(
  ending: Ending,
  { history, populations }: Search,
  effort: Effort,
): Promise<Moment> {
  let earliest = earliestPossible(ending, populations);
  for (;;) {
    const onset = await bisect(ending, history, earliest, effort);
    const contact = await firstContact(ending, onset, effort);
    if (contact === undefined) return onset;
    earliest = contact + 1;
  }
}

/** A pattern cannot settle before its population repeats. A gun's never repeats, so it gets 0. */
function earliestPossible(
  { parted, period, strays, fired }: Ending,
  populations: number[],
): number {
  if (fired.length > 0) return 0;
  const cycle = strays.reduce((all, ship) => lcm(all, ship.period), period);
  let earliest = Math.min(parted.generation, populations.length - cycle);
  while (earliest > 0 && populations[earliest - 1] === populations[earliest - 1 + cycle])
    earliest--;
  return Math.max(0, earliest);
}

async function bisect(
  ending: Ending,
  history: Moment[],
  earliest: number,
  effort: Effort,
): Promise<Moment> {
  let settled = ending.parted;
  let unsettled = history[0]!;
  // `earliest` is nearly always the answer, so it is the first guess.
  for (
    let lowest = earliest, guess = earliest;
    lowest < settled.generation;
    guess = (lowest + settled.generation) >> 1
  ) {
    const stored = history.findLast((moment) => moment.generation <= guess)!;
    const from = stored.generation > unsettled.generation ? stored : unsettled;
    const world = effort.restore(from.cells, from.generation);
    await effort.advance(world, guess);
    const moment = { generation: guess, cells: listOf(world) };
    if (await follows(ending, moment, world, effort)) settled = moment;
    else [unsettled, lowest] = [moment, guess + 1];
  }
  return settled;
}

/**
 * Whether a moment is exactly the ending's strays, earlier on their paths, plus a phase of its
 * cycle.
 */
async function follows(
  ending: Ending,
  moment: Moment,
  world: World,
  effort: Effort,
): Promise<boolean> {
  const { parted, strays, period, shift } = ending;
  const strayCells = populationOfShips(strays, moment.generation, world);
  if (Number.isNaN(strayCells)) return false;

  const laps = Math.ceil((parted.generation - moment.generation) / period);
  const later = withoutStrays(ending, parted, effort);
  await effort.advance(later, moment.generation + laps * period);
  const then = withoutStrays(ending, moment, effort);
  const isPart = new Matcher(listOf(then)).isWithin(later, {
    x: laps * shift.x,
    y: laps * shift.y,
  });
  if (!isPart || then.population() + strayCells !== world.population()) return false;
  if (ending.fired.length === 0) return then.population() === later.population();

  // A gun's stream grows, so the later world may have more cells, as long as they are whole ships.
  const forLarge = firesLargeShips(ending) ? new Effort(effort.universe, effort.pacer) : undefined;
  return shipsAdded(then, later, new ShipSpotter(effort), forLarge) !== undefined;
}

/**
 * The first generation at which a stray and the rest affect each other. Each is also run alone, to
 * compare.
 */
async function firstContact(
  ending: Ending,
  from: Moment,
  effort: Effort,
): Promise<number | undefined> {
  const { strays, fired } = ending;
  if (strays.length === 0 || (fired.length === 0 && neverMeet(strays, ending, from.generation)))
    return undefined;
  const world = effort.restore(from.cells, from.generation);
  const rest = withoutStrays(ending, from, effort);
  while (world.generation < ending.parted.generation) {
    await effort.advance(world, world.generation + 1);
    effort.step(rest);
    const apart = rest.population() + populationOfShips(strays, world.generation, world);
    if (apart !== world.population() || !new Matcher(listOf(rest)).isWithin(world))
      return world.generation;
  }
  return undefined;
}

function withoutStrays({ strays }: Ending, { cells, generation }: Moment, effort: Effort): World {
  return effort.restore(withoutShips(cells, strays, generation), generation);
}
