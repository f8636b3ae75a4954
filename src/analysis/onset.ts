import { lcm } from "../core/arithmetic.js";
import type { World } from "../engine/world.js";
import type { Effort } from "./effort.js";
import type { Ending, Moment } from "./ending.js";
import type { Search } from "./search.js";
import { populationOfShips, ShipSpotter } from "./ship.js";
import { shipsMaking, withoutShips } from "./split.js";

/**
 * The first moment of an ending's behaviour. Bisection rests on this: a moment that is the ending
 * run backward evolves as the ending does, so every later moment is one too.
 */
export async function onsetOf(
  ending: Ending,
  { history, populations }: Search,
  effort: Effort,
): Promise<Moment> {
  const earliest = earliestPossible(ending, populations);
  const model = withoutShips(ending.cells, ending.strays, ending.generation);
  let settled: Moment = ending;
  let unsettled: Moment = history[0]!;
  let lowest = 0;

  // The population's bound is nearly always the answer, so it is tried first.
  for (
    let guess = earliest;
    lowest < settled.generation;
    guess = (lowest + settled.generation) >> 1
  ) {
    const stored = history.findLast((moment) => moment.generation <= guess)!;
    const from = stored.generation > unsettled.generation ? stored : unsettled;
    const world = effort.restore(from.cells, from.generation);
    await effort.advance(world, guess);
    const moment = { generation: guess, cells: world.cells() };
    lowest = Math.max(lowest, earliest);
    if (await follows(ending, model, moment, world, effort)) settled = moment;
    else [unsettled, lowest] = [moment, guess + 1];
  }
  return settled;
}

/** Once settled, the population repeats too; a gun's does not, so it has no such bound. */
function earliestPossible(
  { generation, period, strays, fired }: Ending,
  populations: number[],
): number {
  if (fired.length > 0) return 0;
  const cycle = strays.reduce((all, ship) => lcm(all, ship.period), period);
  let earliest = Math.min(generation, Math.max(0, populations.length - cycle));
  while (earliest > 0 && populations[earliest - 1] === populations[earliest - 1 + cycle])
    earliest--;
  const wasCompared = earliest - 1 + cycle < populations.length;
  return wasCompared ? earliest : 0;
}

/** Whether a moment is the ending run backward: its strays, and its model in the same phase. */
async function follows(
  ending: Ending,
  model: Moment["cells"],
  moment: Moment,
  world: World,
  effort: Effort,
): Promise<boolean> {
  const strayCells = populationOfShips(ending.strays, moment.generation, world);
  if (Number.isNaN(strayCells)) return false;

  const laps = Math.ceil((ending.generation - moment.generation) / ending.period);
  const later = effort.restore(model, ending.generation);
  await effort.advance(later, moment.generation + laps * ending.period);
  const [dx, dy] = [laps * ending.shift.x, laps * ending.shift.y];
  const rest = withoutShips(moment.cells, ending.strays, moment.generation);
  const shared = rest.filter((x, y, state) => later.stateAt(x + dx, y + dy) === state).length;
  if (shared + strayCells !== moment.cells.length) return false;
  if (ending.fired.length === 0) return shared === later.population();

  // A gun's stream was shorter then, so the later one may have more, but only of whole ships.
  const then = effort.restore(rest, moment.generation);
  const added = later.cells().filter((x, y) => then.stateAt(x, y) === 0);
  return shipsMaking(added, later.generation, new ShipSpotter(effort)) !== undefined;
}
