// A world's cells, from which a census takes out objects and clusters until none are left.
//
// It follows a grid's joined edges. What lies across one is given in one piece, with places that go
// on past the edge, as if copies of the grid were laid side by side.
import { realignBlocks } from "../../cells/block-visitors.js";
import { CellsBuilder } from "../../cells/builder.js";
import { CellList } from "../../cells/cell-list.js";
import type { CellSource, Cells } from "../../cells/cells.js";
import { lowestBit } from "../../core/arithmetic.js";
import type { Point } from "../../core/geometry.js";
import { cellOfGrid, isOnGrid, type Topology } from "../../rules/topology.js";
import { INTERACTION_DISTANCE } from "../common/clusters.js";
import type { PlacedCells } from "./object.js";

/** The corner that an engine's blocks are aligned to. Cells are quicker to copy if they keep it. */
export function blockCornerOf(topology: Topology): Point {
  return topology.kind === "bounded" ? topology.box : { x: 0, y: 0 };
}

/** Gives the cells where they really are. They must be near enough for a `CellList`. */
export function toGridCells({ cells, origin }: PlacedCells, topology: Topology): CellList {
  const list = new CellList(cells.length);
  cells.forEach((x, y) => {
    const cell = cellOfGrid(topology, origin.x + x, origin.y + y)!;
    list.add(cell.x, cell.y, 1);
  });
  return list;
}

export class CellPool {
  private readonly cells = new CellsBuilder(2);
  private readonly corner: Point;

  constructor(
    private readonly topology: Topology,
    cells: CellSource,
  ) {
    this.corner = blockCornerOf(topology);
    this.addAll(cells);
  }

  /** Gives the number of blocks that were added, as a measure of the work. */
  addAll(source: CellSource): number {
    const { cells, corner } = this;
    let blocks = 0;
    const addBlock = realignBlocks(corner, (x, y, rows, first) => {
      cells.addBlock(x - corner.x, y - corner.y, rows, first);
      blocks++;
    });
    if (!source.forEachBlock?.(addBlock))
      source.forEach((x, y) => cells.add(x - corner.x, y - corner.y, 1, 1));
    return blocks;
  }

  putBack({ cells, origin }: PlacedCells): void {
    cells.forEach((x, y) => {
      const cell = cellOfGrid(this.topology, origin.x + x, origin.y + y)!;
      this.cells.add(cell.x - this.corner.x, cell.y - this.corner.y, 1, 1);
    });
  }

  has(x: number, y: number): boolean {
    return this.readRow(x, y, 1, false) !== 0;
  }

  hasAll({ cells: { xs, ys, length }, origin }: PlacedCells): boolean {
    for (let at = 0; at < length; at++) {
      if (!this.has(origin.x + xs[at]!, origin.y + ys[at]!)) return false;
    }
    return true;
  }

  /** Takes the cells if they are all here, and no other touches them by the mask of `neighbours`. */
  takeIfUntouched(placed: PlacedCells, neighbours: number): boolean {
    if (!this.hasAll(placed)) return false;
    const { xs, ys, length } = placed.cells;
    const { x, y } = placed.origin;
    for (let at = 0; at < length; at++) this.readRow(x + xs[at]!, y + ys[at]!, 1, true);
    for (let at = 0; at < length; at++) {
      let square = 0;
      for (let row = 0; row < 3; row++)
        square |= this.readRow(x + xs[at]! - 1, y + ys[at]! - 1 + row, 3, false) << (3 * row);
      if ((square & neighbours) === 0) continue;
      this.putBack(placed);
      return false;
    }
    return true;
  }

  /**
   * Takes the cluster of each of the `seeds` that is still here. A cluster is all the cells that a
   * chain of links joins, where a link is at most `INTERACTION_DISTANCE` long.
   */
  takeClusters(seeds: Cells): PlacedCells[] {
    const clusters: PlacedCells[] = [];
    seeds.forEach((x, y) => {
      if (this.readRow(x, y, 1, true)) clusters.push(this.floodFill({ x, y }));
    });
    return clusters;
  }

  private floodFill(origin: Point): PlacedCells {
    const xs = [0];
    const ys = [0];
    for (let at = 0; at < xs.length; at++) {
      const left = xs[at]! - INTERACTION_DISTANCE;
      for (let y = ys[at]! - INTERACTION_DISTANCE; y <= ys[at]! + INTERACTION_DISTANCE; y++) {
        let bits = this.readRow(origin.x + left, origin.y + y, 2 * INTERACTION_DISTANCE + 1, true);
        for (; bits !== 0; bits &= bits - 1) {
          xs.push(left + lowestBit(bits));
          ys.push(y);
        }
      }
    }
    const cells = new CellList(xs.length);
    for (let at = 0; at < xs.length; at++) cells.add(xs[at]!, ys[at]!, 1);
    return { cells, origin };
  }

  /** Gives a bit for each of a few cells, from (x, y) to the right. If `takes`, they are removed. */
  private readRow(x: number, y: number, length: number, takes: boolean): number {
    const { cells, corner, topology } = this;
    if (isOnGrid(topology, x, y) && isOnGrid(topology, x + length - 1, y))
      return cells.readRow(x - corner.x, y - corner.y, length, takes);
    let bits = 0;
    for (let at = 0; at < length; at++) {
      const cell = cellOfGrid(topology, x + at, y);
      if (cell) bits |= cells.readRow(cell.x - corner.x, cell.y - corner.y, 1, takes) << at;
    }
    return bits;
  }
}
