import { type CellList, CellSet, findMinMax } from "../../cells/cell-list.js";
import type { Box } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { clusterAt } from "./cluster.js";
import { hullOfBox, staysApart } from "./hull.js";
import { MAX_SHIP_CELLS, type Ship, type ShipDetector } from "./ship.js";

/**
 * For `Scheduler.weigh`: splitting a world takes about twice as long for each live cell as drawing it.
 */
export const SPLIT_COST_PER_CELL = 2;

export interface Split {
  /** Ships that are outside the rest and will never come back to where it is now. */
  leaving: Ship[];
  core: CellList;
}

/** `inside` is the box of what is left once the outer ships are taken off, even those that are not leaving. */
type Peeled = Split & { inside: Box | undefined };

/**
 * Parts a world into the ships that are leaving and the rest, which is its core. From each of the
 * four sides, clusters of cells are taken off until one is not a ship. The inside is never
 * examined.
 */
export function splitOffShips(
  world: World,
  spotter: ShipDetector,
  cells = listCells(world),
): Peeled {
  const found: Ship[] = [];
  const peeled = new CellSet();
  for (const along of [cells.xs, cells.ys]) {
    const order = orderBy(along, cells.length);
    for (const fromThisEnd of [order, order.toReversed()]) {
      for (const at of fromThisEnd) {
        if (peeled.has(cells.xs[at]!, cells.ys[at]!)) continue;
        const cluster = clusterAt(world, cells.xs[at]!, cells.ys[at]!);
        const ship = cluster && spotter.identify(cluster, world.generation);
        spotter.budget.chargeCells(40 * (cluster?.length ?? MAX_SHIP_CELLS));
        if (!ship) break;
        found.push(ship);
        peeled.addAll(cluster);
      }
    }
  }
  spotter.budget.chargeCells(2 * cells.length);
  if (found.length === 0) return { leaving: [], core: cells, inside: cells.bounds() };

  const rest = cells.filter((x, y) => !peeled.has(x, y));
  const box = rest.bounds();
  const hull = box && hullOfBox(box);
  const leaving = found.filter((ship) => !hull || staysApart(ship.hull, hull, world.generation));
  if (leaving.length === found.length) return { leaving, core: rest, inside: box };
  return { leaving, core: withoutShips(cells, leaving, world.generation), inside: box };
}

/** How many of a world's cells are small spaceships, wherever they are going. */
export function countShipCells(world: World, spotter: ShipDetector): number {
  const seen = new CellSet();
  let count = 0;
  world.forEach((x, y) => {
    const cluster = seen.has(x, y) ? undefined : clusterAt(world, x, y);
    if (!cluster) return;
    seen.addAll(cluster);
    if (spotter.identify(cluster, world.generation)) count += cluster.length;
  });
  return count;
}

/** Nothing but ships with the same velocity: in effect one spaceship. */
export function isFlotilla({ core, leaving }: Split): boolean {
  return core.length === 0 && leaving.every((ship) => ship.hasSameVelocityAs(leaving[0]!));
}

export function withoutShips(cells: CellList, ships: Ship[], generation: number): CellList {
  const taken = new CellSet();
  for (const ship of ships) taken.addAll(ship.cellsAt(generation));
  return cells.filter((x, y) => !taken.has(x, y));
}

/** Indices in the order of their values, by a counting sort when the values lie close. */
function orderBy(values: Int32Array, length: number): Int32Array {
  const order = new Int32Array(length);
  if (length === 0) return order;
  const [least, most] = findMinMax(values, length);
  if (most - least > 20 * length)
    return order.map((_, at) => at).sort((a, b) => values[a]! - values[b]!);
  const starts = new Int32Array(most - least + 2);
  for (let at = 0; at < length; at++) starts[values[at]! - least + 1]!++;
  for (let value = 1; value < starts.length; value++) starts[value]! += starts[value - 1]!;
  for (let at = 0; at < length; at++) order[starts[values[at]! - least]!++] = at;
  return order;
}
