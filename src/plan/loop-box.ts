import type { Effort } from "../analysis/effort.js";
import type { Repeating } from "../analysis/fate.js";
import { hullOfBox, staysApart } from "../analysis/hull.js";
import { ShipSpotter } from "../analysis/ship.js";
import { splitOffShips, withoutShips } from "../analysis/split.js";
import { type Box, grown, moved, overlap, union } from "../core/geometry.js";
import { type Drift, driftAt } from "./drift.js";

/** How many cells of a gun's stream are shown, at least. */
const STREAM_LENGTH = 14;
/** A gun is sampled about this many times a period, but at least every fourth generation. */
const GUN_SAMPLES = 200;

/**
 * The box of one cycle without its strays, as seen while moving with `drift`. Undefined if nothing
 * stays.
 */
export async function boxOfCycle(
  { ending }: Repeating,
  drift: Drift | undefined,
  effort: Effort,
): Promise<Box | undefined> {
  const { generation, period, fired } = ending;
  const world = effort.restore(withoutShips(ending.cells, ending.leaving, generation), generation);
  const spotter = new ShipSpotter(effort);
  const stride = fired.length > 0 ? Math.min(4, Math.ceil(period / GUN_SAMPLES)) : 1;
  let box: Box | undefined;
  for (let age = 0; age < period; age += stride) {
    await effort.advance(world, generation + age);
    const bounds = fired.length > 0 ? splitOffShips(world, spotter).core.bounds() : world.bounds();
    if (bounds && drift) {
      // The view also scrolls by a part of a cell, which moves the cells up to one further left and
      // up.
      const { cells, part } = driftAt(drift, world.generation);
      const seen = moved(bounds, { x: -cells.x, y: -cells.y });
      box = union(union(box, seen), moved(seen, { x: -Math.ceil(part.x), y: -Math.ceil(part.y) }));
    } else box = union(box, bounds);
  }
  return box;
}

/** A gun's box, widened along its streams. */
export function withStreams(gun: Box, { ending }: Repeating): Box {
  const reach = grown(
    gun,
    Math.max(STREAM_LENGTH, Math.round(Math.max(gun.width, gun.height) / 8)),
  );
  let box = gun;
  for (const ship of ending.fired) {
    const hull = hullOfBox(reach);
    for (let at = ending.generation + ending.period; !staysApart(ship.hull, hull, at); at++) {
      const seen = overlap(ship.cellsAt(at).bounds()!, reach);
      if (seen.width > 0 && seen.height > 0) box = union(box, seen);
    }
  }
  return box;
}

/**
 * The first generation by which every stray, and the head of every stream, has left `box` for good.
 */
export function whenClear({ ending, settlesAt }: Repeating, box: Box): number {
  const ships = [...ending.leaving, ...ending.fired];
  if (ships.length === 0) return settlesAt;
  const hull = hullOfBox(box);
  let generation = Math.max(settlesAt, ending.generation + ending.period);
  for (const ship of ships) while (!staysApart(ship.hull, hull, generation)) generation++;
  return generation;
}
