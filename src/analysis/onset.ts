import { lcm } from "../core/arithmetic.js";
import { listCells, type World } from "../world/world.js";
import { Matcher } from "./common/matcher.js";
import { WorkBudget } from "./common/work-budget.js";
import { type Ending, firesLargeShips, type Moment, neverMeet } from "./repeats/ending.js";
import type { Search } from "./search.js";
import { shipsAdded } from "./ships/fired.js";
import { populationOfShips, ShipDetector } from "./ships/ship.js";
import { withoutShips } from "./ships/split.js";

/**
 * The first moment at which the pattern already does what its ending says. It is found by
 * bisection, which assumes that every later moment does so too. That is false if a stray passes
 * close to something and both recover, so the rest of the run is checked for such a contact, and
 * the search starts again after it.
 */
export async function onsetOf(
  ending: Ending,
  { history, populations }: Search,
  effort: WorkBudget,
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
  { separated: parted, period, escaping: strays, fired }: Ending,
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
  effort: WorkBudget,
): Promise<Moment> {
  let settled = ending.separated;
  let unsettled = history[0]!;
  // `earliest` is nearly always the answer, so it is the first guess.
  for (
    let lowest = earliest, guess = earliest;
    lowest < settled.generation;
    guess = (lowest + settled.generation) >> 1
  ) {
    const stored = history.findLast((moment) => moment.generation <= guess)!;
    const from = stored.generation > unsettled.generation ? stored : unsettled;
    const world = effort.startWorld(from.cells, from.generation);
    await effort.advance(world, guess);
    const moment = { generation: guess, cells: listCells(world) };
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
  effort: WorkBudget,
): Promise<boolean> {
  const { separated: parted, escaping: strays, period, shift } = ending;
  const strayCells = populationOfShips(strays, moment.generation, world);
  if (Number.isNaN(strayCells)) return false;

  const laps = Math.ceil((parted.generation - moment.generation) / period);
  const later = withoutStrays(ending, parted, effort);
  await effort.advance(later, moment.generation + laps * period);
  const then = withoutStrays(ending, moment, effort);
  const isPart = new Matcher(listCells(then)).isWithin(later, {
    x: laps * shift.x,
    y: laps * shift.y,
  });
  if (!isPart || then.population() + strayCells !== world.population()) return false;
  if (ending.fired.length === 0) return then.population() === later.population();

  // A gun's stream grows, so the later world may have more cells, as long as they are whole ships.
  const forLarge = firesLargeShips(ending)
    ? new WorkBudget(effort.universe, effort.scheduler)
    : undefined;
  return shipsAdded(then, later, new ShipDetector(effort), forLarge) !== undefined;
}

/**
 * The first generation at which a stray and the rest affect each other. Each is also run alone, to
 * compare.
 */
async function firstContact(
  ending: Ending,
  from: Moment,
  effort: WorkBudget,
): Promise<number | undefined> {
  const { escaping: strays, fired } = ending;
  if (strays.length === 0 || (fired.length === 0 && neverMeet(strays, ending, from.generation)))
    return undefined;
  const world = effort.startWorld(from.cells, from.generation);
  const rest = withoutStrays(ending, from, effort);
  while (world.generation < ending.separated.generation) {
    await effort.advance(world, world.generation + 1);
    effort.step(rest);
    const apart = rest.population() + populationOfShips(strays, world.generation, world);
    if (apart !== world.population() || !new Matcher(listCells(rest)).isWithin(world))
      return world.generation;
  }
  return undefined;
}

function withoutStrays(
  { escaping: strays }: Ending,
  { cells, generation }: Moment,
  effort: WorkBudget,
): World {
  return effort.startWorld(withoutShips(cells, strays, generation), generation);
}
