// Splits a world into the ships that are leaving it and the rest, which is called its core.
//
// A ship that has left is further out than anything else in some direction. So the world is peeled
// from the left, the right, the top and the bottom: the outermost cluster is taken off, again and
// again, until one is not a ship. The inside is never examined, which keeps a large world cheap.
//
//                +-----------+
//     <- a       | ash    c  |     <- b      d ->
//                |     ash   |
//                +-----------+
//
// Here ships a, b and d are peeled off, and the box holds what remains. Ships a and d will never
// touch the box, so they are leaving. Ship b is heading for it, so it is put back in the core. Ship
// c is not seen, and stays in the core until it has flown clear.
import { type CellList, CellSet, findMinMax } from "../../cells/cell-list.js";
import type { Box } from "../../core/geometry.js";
import { listCells, type World } from "../../world/world.js";
import { ClusterFinder } from "../common/clusters.js";
import { hullOfBox, staysApart } from "./hull.js";
import { MAX_SMALL_SHIP_CELLS, type Ship, type ShipDetector } from "./ship.js";

/**
 * What to tell `Scheduler.expectCost` for each live cell before a split, which takes about twice as
 * long as drawing the cells.
 */
export const SPLIT_COST_PER_CELL = 2;
/** Each cell of a cluster that is examined is charged to the budget as this many cells. */
const CHARGE_PER_CLUSTER_CELL = 40;
/** A counting sort is used if the values span at most this many times their number. */
const MAX_COUNTING_SORT_SPREAD = 20;

const smallClusters = new ClusterFinder(MAX_SMALL_SHIP_CELLS);

export interface Split {
  /** The ships that are outside `inside` and will never come back to it. */
  leaving: Ship[];
  /** All the other cells. */
  core: CellList;
  /** The box of what remains when the outer ships are peeled off, leaving or not. */
  inside: Box | undefined;
}

/** `cells` are the world's cells, if the caller has listed them already, or just its outer ones. */
export function splitOffShips(
  world: World,
  detector: ShipDetector,
  cells = listCells(world),
): Split {
  const { budget } = detector;
  const outerShips: Ship[] = [];
  const peeled = new CellSet();
  for (const coordinates of [cells.xs, cells.ys]) {
    const ascending = sortIndices(coordinates, cells.length);
    for (const outermostFirst of [ascending, ascending.toReversed()]) {
      for (const at of outermostFirst) {
        if (peeled.has(cells.xs[at]!, cells.ys[at]!)) continue;
        const cluster = smallClusters.findAt(world, cells.xs[at]!, cells.ys[at]!);
        const ship = cluster && detector.identify(cluster, world.generation);
        budget.chargeCells(CHARGE_PER_CLUSTER_CELL * (cluster?.length ?? MAX_SMALL_SHIP_CELLS));
        if (!ship) break;
        outerShips.push(ship);
        peeled.addAll(cluster);
      }
    }
  }
  budget.chargeCells(2 * cells.length);
  if (outerShips.length === 0) return { leaving: [], core: cells, inside: cells.bounds() };

  const { generation } = world;
  const rest = cells.filter((x, y) => !peeled.has(x, y));
  const inside = rest.bounds();
  const hull = inside && hullOfBox(inside);
  const leaving = outerShips.filter((ship) => !hull || staysApart(ship.hull, hull, generation));
  if (leaving.length === outerShips.length) return { leaving, core: rest, inside };
  return { leaving, core: withoutShips(cells, leaving, generation), inside };
}

/** Whether the world is nothing but ships with one velocity, and so in effect one spaceship. */
export function isFlotilla({ core, leaving }: Split): boolean {
  return core.length === 0 && leaving.every((ship) => ship.hasSameVelocityAs(leaving[0]!));
}

export function withoutShips(cells: CellList, ships: Ship[], generation: number): CellList {
  const shipCells = new CellSet();
  for (const ship of ships) shipCells.addAll(ship.cellsAt(generation));
  return cells.filter((x, y) => !shipCells.has(x, y));
}

/** Counts the cells that belong to small ships, wherever in the world they are or are going. */
export function countShipCells(world: World, detector: ShipDetector): number {
  const seen = new CellSet();
  let count = 0;
  world.forEach((x, y) => {
    const cluster = seen.has(x, y) ? undefined : smallClusters.findAt(world, x, y);
    if (!cluster) return;
    seen.addAll(cluster);
    if (detector.identify(cluster, world.generation)) count += cluster.length;
  });
  return count;
}

/** Returns the indices of the first `length` values, in ascending order of value. It is stable. */
function sortIndices(values: Int32Array, length: number): Int32Array {
  const order = new Int32Array(length);
  if (length === 0) return order;
  const [min, max] = findMinMax(values, length);
  if (max - min > MAX_COUNTING_SORT_SPREAD * length)
    return order.map((_, at) => at).sort((a, b) => values[a]! - values[b]!);

  // Count each value, add up the counts to find where each value starts, and deal out the indices.
  const starts = new Int32Array(max - min + 2);
  for (let at = 0; at < length; at++) starts[values[at]! - min + 1]!++;
  for (let value = 1; value < starts.length; value++) starts[value]! += starts[value - 1]!;
  for (let at = 0; at < length; at++) order[starts[values[at]! - min]!++] = at;
  return order;
}
