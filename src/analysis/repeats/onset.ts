// Finds the generation at which a pattern settles: the onset of its ending.
//
// A search proves an ending at whichever baseline happens to come after the pattern has settled.
// The R-pentomino settles at 1,103, but no baseline need be there. So this works backwards. A
// moment has settled if it is exactly the escaping ships, earlier on their paths, plus some phase
// of the cycle. The first such moment is found by bisection, replaying from the search's history.
//
//     generation   0 ......... earliest ......... onset ......... ending.separated
//     settled?     no          no           no    yes     yes     yes
//
// Bisection assumes that every moment after a settled one has settled too. That is false if an
// escaping ship touches something and both recover unharmed. So the run after the answer is checked
// for such a contact, and if there is one, the bisection starts again after it.
import { lcm } from "../../core/arithmetic.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher, type Moment, saveMoment } from "../common/matcher.js";
import { WorkBudget } from "../common/work-budget.js";
import { findAddedShips } from "../ships/added-ships.js";
import { countCellsIfPresent, ShipDetector } from "../ships/ship.js";
import { withoutShips } from "../ships/split.js";
import { type Ending, shipsNeverMeet } from "./ending.js";

/** `history` has moments of the run, oldest first. `populations` is indexed by generation. */
export async function findOnset(
  ending: Ending,
  history: Moment[],
  populations: number[],
  budget: WorkBudget,
): Promise<Moment> {
  let earliest = findEarliestPossible(ending, populations);
  for (;;) {
    const onset = await bisect(ending, history, earliest, budget);
    const contact = await findFirstContact(ending, onset, budget);
    if (contact === undefined) return onset;
    earliest = contact + 1;
  }
}

/**
 * A pattern cannot settle before its population starts to repeat, which is cheap to find. A gun's
 * population never repeats, so for a gun the bound is 0.
 */
function findEarliestPossible(
  { separated, period, escaping, fired }: Ending,
  populations: number[],
): number {
  if (fired.length > 0) return 0;
  const commonPeriod = escaping.reduce((all, ship) => lcm(all, ship.period), period);
  let earliest = Math.min(separated.generation, populations.length - commonPeriod);
  while (earliest > 0 && populations[earliest - 1] === populations[earliest - 1 + commonPeriod])
    earliest--;
  return Math.max(0, earliest);
}

async function bisect(
  ending: Ending,
  history: Moment[],
  earliest: number,
  budget: WorkBudget,
): Promise<Moment> {
  // The answer lies from generation `low` to the moment `settled`, both included.
  let low = earliest;
  let settled = ending.separated;
  let lastUnsettled = history[0]!;
  // `earliest` is nearly always the answer, so it is the first guess.
  for (let guess = earliest; low < settled.generation; guess = (low + settled.generation) >> 1) {
    const stored = history.findLast((moment) => moment.generation <= guess)!;
    const nearest = stored.generation > lastUnsettled.generation ? stored : lastUnsettled;
    const world = budget.startWorld(nearest.cells, nearest.generation);
    await budget.advance(world, guess);
    const moment = saveMoment(world);
    if (await hasSettled(ending, moment, world, budget)) {
      settled = moment;
    } else {
      lastUnsettled = moment;
      low = guess + 1;
    }
  }
  return settled;
}

/**
 * Whether a moment is exactly the ending's escaping ships, earlier on their paths, plus a phase of
 * its cycle. `world` holds the moment's cells.
 */
async function hasSettled(
  ending: Ending,
  moment: Moment,
  world: World,
  budget: WorkBudget,
): Promise<boolean> {
  const { separated, escaping, period, shift } = ending;
  const escapingCells = countCellsIfPresent(escaping, moment.generation, world);
  if (Number.isNaN(escapingCells)) return false;

  // The rest of the cells are compared with the proven cycle, a whole number of periods later.
  const periods = Math.ceil((separated.generation - moment.generation) / period);
  const proven = startWithoutEscapingShips(ending, separated, budget);
  await budget.advance(proven, moment.generation + periods * period);
  const rest = startWithoutEscapingShips(ending, moment, budget);
  const totalShift = { x: periods * shift.x, y: periods * shift.y };
  if (!new Matcher(listCells(rest)).isWithin(proven, totalShift)) return false;
  if (rest.population() + escapingCells !== world.population()) return false;
  if (ending.fired.length === 0) return rest.population() === proven.population();

  // A gun's stream grows, so the later world may have more cells, as long as they are whole ships.
  const largeShipBudget = ending.fired.some((ship) => ship.isLarge)
    ? new WorkBudget(budget.universe, budget.scheduler)
    : undefined;
  return findAddedShips(rest, proven, new ShipDetector(budget), largeShipBudget) !== undefined;
}

/**
 * Finds the first generation after `from` at which an escaping ship and anything else affect each
 * other. That is when the real run first differs from the ships in free flight plus the rest run
 * alone.
 */
async function findFirstContact(
  ending: Ending,
  from: Moment,
  budget: WorkBudget,
): Promise<number | undefined> {
  const { escaping, fired, separated } = ending;
  if (escaping.length === 0) return undefined;
  if (fired.length === 0 && shipsNeverMeet(escaping, ending, from.generation)) return undefined;
  const world = budget.startWorld(from.cells, from.generation);
  const rest = startWithoutEscapingShips(ending, from, budget);
  while (world.generation < separated.generation) {
    await budget.advance(world, world.generation + 1);
    budget.step(rest);
    const expected = rest.population() + countCellsIfPresent(escaping, world.generation, world);
    if (expected !== world.population() || !new Matcher(listCells(rest)).isWithin(world))
      return world.generation;
  }
  return undefined;
}

function startWithoutEscapingShips(
  { escaping }: Ending,
  { cells, generation }: Moment,
  budget: WorkBudget,
): World {
  return budget.startWorld(withoutShips(cells, escaping, generation), generation);
}
