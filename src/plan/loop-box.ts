import type { Effort } from "../analysis/effort.js";
import type { Fate } from "../analysis/fate.js";
import { hullOfBox, staysApart } from "../analysis/hull.js";
import { ShipSpotter } from "../analysis/ship.js";
import { splitOffShips, withoutShips } from "../analysis/split.js";
import { type Box, grown, moved, overlap, union } from "../core/geometry.js";
import { type Camera, cameraAt } from "./plan.js";

export type Repeating = Fate & { kind: "repeats" };

/** How many cells of a gun's stream are shown, at least. */
const STREAM_LENGTH = 14;
/** A gun is sampled about this many times a period, but at least every fourth generation. */
const GUN_SAMPLES = 200;

/** The box of one cycle without its strays, as the camera sees it. Undefined if nothing stays. */
export async function boxOfCycle(
  { ending }: Repeating,
  camera: Camera | undefined,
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
    if (bounds && camera) {
      // Part-way through a cell, the picture has slid up to one cell further.
      const { cells, part } = cameraAt(camera, world.generation);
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

/** The first generation by which every stray, and the head of every stream, has left for good. */
export function whenClear({ ending, settlesAt }: Repeating, board: Box): number {
  const ships = [...ending.leaving, ...ending.fired];
  if (ships.length === 0) return settlesAt;
  const hull = hullOfBox(board);
  let generation = Math.max(settlesAt, ending.generation + ending.period);
  for (const ship of ships) while (!staysApart(ship.hull, hull, generation)) generation++;
  return generation;
}
