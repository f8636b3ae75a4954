// Groups nearby cells. Two live cells are linked if they are at most a given distance apart along
// both axes, and a cluster is all the cells that a chain of links joins. At a distance of 2 these
// cells are two clusters, a and b, and at 3 they are one:
//
//     a a . a . . b
//     a a . . . . b
//
// A cluster is found by a breadth-first flood fill. Only the way to find a cell's neighbours
// depends on where the cells are kept: `ClusterFinder` probes a world around the cell, and so never
// visits the rest of a large world, and `splitIntoClusters` scans a list, and so allows links of
// any length.
//
// The order of a cluster's cells is part of the result. A world that is started from them lists its
// own cells in an order that depends on it, and that decides ties in a search.
import { CellList } from "../../cells/cell-list.js";
import type { World } from "../../world/world.js";
import type { WorkBudget } from "./work-budget.js";

/** Two cells can affect a common neighbour only if they are within this distance of each other. */
export const INTERACTION_DISTANCE = 2;
/** Splitting a list compares every pair of its cells, so a longer list is left in one piece. */
const MAX_CELLS_TO_SPLIT = 5000;

/**
 * Grows a cluster from its first cell, and returns a copy. `cluster` is its own queue: for each of
 * its cells in turn, `addNeighbours` appends the linked cells that it does not have yet, or returns
 * false to give up.
 */
function floodFill(
  cluster: CellList,
  addNeighbours: (x: number, y: number) => boolean,
): CellList | undefined {
  for (let at = 0; at < cluster.length; at++) {
    if (!addNeighbours(cluster.xs[at]!, cluster.ys[at]!)) return undefined;
  }
  return cluster.moved({ x: 0, y: 0 });
}

/**
 * Finds clusters of up to `maxCells` cells in a world, linked at `INTERACTION_DISTANCE`. It reuses
 * its scratch memory, which grows with the square of `maxCells`.
 */
export class ClusterFinder {
  private readonly cluster: CellList;
  /** No fill can probe a place further than this from its first cell. */
  private readonly radius: number;
  /**
   * For each place in the square around the first cell, the number of the last fill that probed it.
   * So the square needs clearing only when the numbers, which are bytes, start again from 1.
   */
  private probedBy: Uint8Array | undefined;
  private fillNumber = 0;

  constructor(private readonly maxCells: number) {
    this.cluster = new CellList(maxCells);
    this.radius = INTERACTION_DISTANCE * maxCells;
  }

  /** Returns the cluster of a live cell, with that cell first, or undefined if it is too large. */
  findAt(world: World, firstX: number, firstY: number): CellList | undefined {
    const { cluster, maxCells, radius } = this;
    const side = 2 * radius + 1;
    this.probedBy ??= new Uint8Array(side * side);
    this.fillNumber = (this.fillNumber % 255) + 1;
    const { probedBy, fillNumber } = this;
    if (fillNumber === 1) probedBy.fill(0);

    cluster.length = 0;
    cluster.add(firstX, firstY, world.stateAt(firstX, firstY));
    probedBy[radius * side + radius] = fillNumber;
    return floodFill(cluster, (cellX, cellY) => {
      const left = cellX - INTERACTION_DISTANCE;
      const right = cellX + INTERACTION_DISTANCE;
      const bottom = cellY + INTERACTION_DISTANCE;
      for (let y = cellY - INTERACTION_DISTANCE; y <= bottom; y++) {
        let place = (y - firstY + radius) * side + left - firstX + radius;
        for (let x = left; x <= right; x++, place++) {
          if (probedBy[place] === fillNumber) continue;
          probedBy[place] = fillNumber;
          const state = world.stateAt(x, y);
          if (state === 0) continue;
          if (cluster.length === maxCells) return false;
          cluster.add(x, y, state);
        }
      }
      return true;
    });
  }
}

/** Splits a list into its clusters, where cells are linked if they are within `distance`. */
export function splitIntoClusters(
  cells: CellList,
  distance: number,
  budget: WorkBudget,
): CellList[] {
  const { length } = cells;
  if (length > MAX_CELLS_TO_SPLIT) return [cells];
  const clusters: CellList[] = [];
  const cluster = new CellList(length);
  const isTaken = new Uint8Array(length);
  for (let first = 0; first < length; first++) {
    if (isTaken[first]) continue;
    isTaken[first] = 1;
    cluster.length = 0;
    cluster.add(cells.xs[first]!, cells.ys[first]!, cells.states[first]!);
    const addNeighbours = (x: number, y: number) => {
      takeCellsNear(x, y, distance, cells, first + 1, isTaken, cluster);
      return true;
    };
    clusters.push(floodFill(cluster, addNeighbours)!);
  }
  budget.chargeCells((length * length) >> 6);
  return clusters;
}

/**
 * Adds to `cluster` the cells, from index `from` on, that are near (x, y) and not yet taken. This
 * is the inner loop, and it is faster with parameters than with the variables of a closure.
 */
function takeCellsNear(
  x: number,
  y: number,
  distance: number,
  { xs, ys, states, length }: CellList,
  from: number,
  isTaken: Uint8Array,
  cluster: CellList,
): void {
  for (let at = from; at < length; at++) {
    if (isTaken[at]) continue;
    if (Math.abs(xs[at]! - x) > distance || Math.abs(ys[at]! - y) > distance) continue;
    isTaken[at] = 1;
    cluster.add(xs[at]!, ys[at]!, states[at]!);
  }
}
