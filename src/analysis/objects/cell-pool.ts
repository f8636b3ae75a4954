// A world's cells, from which a census takes out objects and clusters until none are left.
//
// It follows a grid's joined edges. What lies across one is given in one piece, with places that go
// on past the edge, as if copies of the grid were laid side by side.
import { CellsBuilder } from "../../cells/builder.js";
import { CellList } from "../../cells/cell-list.js";
import type { CellSource, Cells } from "../../cells/cells.js";
import { bitCount, bitLength, lowestBit } from "../../core/arithmetic.js";
import type { Point } from "../../core/geometry.js";
import { cellOfGrid, isOnGrid, type Topology, turnsBackOf } from "../../rules/topology.js";
import { INTERACTION_DISTANCE } from "../common/clusters.js";
import { forEachOnGrid, type PlacedCells } from "./object.js";

/** A strip and the cells in reach on both sides of it must fit in a small integer. */
const LONGEST_STRIP = (1 << 26) - 1;

/** The corner that an engine's blocks are aligned to. Cells are quicker to copy if they keep it. */
export function blockCornerOf(topology: Topology): Point {
  return topology.kind === "bounded" ? topology.box : { x: 0, y: 0 };
}

/** Gives the cells where they really are. They must be near enough for a `CellList`. */
export function toGridCells(placed: PlacedCells, topology: Topology): CellList {
  const list = new CellList(placed.cells.length);
  forEachOnGrid(placed, topology, ({ x, y }) => list.add(x, y, 1));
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
    return this.cells.addAll(source, this.corner);
  }

  putBack(placed: PlacedCells): void {
    const { cells, corner, topology } = this;
    forEachOnGrid(placed, topology, ({ x, y }) => cells.add(x - corner.x, y - corner.y, 1, 1));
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

  /**
   * Takes the cells if they are all here, and no other touches them by the mask of `neighbours`.
   */
  takeIfUntouched(placed: PlacedCells, neighbours: number): boolean {
    if (!this.hasAll(placed)) return false;
    const { xs, ys, length } = placed.cells;
    const { x, y } = placed.origin;
    for (let at = 0; at < length; at++) this.readRow(x + xs[at]!, y + ys[at]!, 1, true);
    for (let at = 0; at < length; at++) {
      let square = 0;
      for (let row = 0; row < 3; row++)
        square |= this.readRow(x + xs[at]! - 1, y + ys[at]! - 1 + row, 0b111, false) << (3 * row);
      if ((square & neighbours) === 0) continue;
      this.putBack(placed);
      return false;
    }
    return true;
  }

  /**
   * Takes the cluster of each of the `seeds` that is still here. A cluster is all the cells that a
   * chain of links joins, where a link is at most `INTERACTION_DISTANCE` long. Of each cluster, it
   * gives only the cells that are also in `among`, if that is given.
   */
  takeClusters(seeds: Cells, among?: CellPool): PlacedCells[] {
    const clusters: PlacedCells[] = [];
    seeds.forEach((x, y) => {
      if (!this.readRow(x, y, 1, true)) return;
      const strips = this.floodFill(x, y);
      for (let at = 0; among && at < strips.length; at += 3)
        strips[at + 2] = among.readRow(
          x + strips[at]!,
          y + strips[at + 1]!,
          strips[at + 2]!,
          false,
        );
      clusters.push({ cells: listStrips(strips), origin: { x, y } });
    });
    return clusters;
  }

  /**
   * Goes by strips of a row and not by single cells, which is many times quicker where they are
   * dense. The result has three numbers for each: its x and its y, from the first cell, and its
   * bits.
   */
  private floodFill(firstX: number, firstY: number): number[] {
    const strips = [0, 0, 1];
    // The newest strip goes first. Each then leads to a longer one, where a queue would keep them
    // short.
    const pending = [0];
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      const left = strips[at]! - INTERACTION_DISTANCE;
      const middle = strips[at + 1]!;
      let reach = strips[at + 2]!;
      for (let step = 0; step < 2 * INTERACTION_DISTANCE; step++) reach |= reach << 1;
      for (let y = middle - INTERACTION_DISTANCE; y <= middle + INTERACTION_DISTANCE; y++) {
        let bits = this.readRow(firstX + left, firstY + y, reach, true);
        while (bits !== 0) {
          const start = lowestBit(bits);
          const strip = (bits >> start) & LONGEST_STRIP;
          pending.push(strips.length);
          strips.push(left + start, y, strip);
          bits ^= strip << start;
        }
      }
    }
    return strips;
  }

  /** As `CellsBuilder.readRow`, but across the grid's edges. */
  private readRow(x: number, y: number, mask: number, takes: boolean): number {
    const { cells, corner, topology } = this;
    const isInside = topology.kind === "plane" || this.isRowOnGrid(x, y, mask);
    if (isInside) return cells.readRow(x - corner.x, y - corner.y, mask, takes);
    // A large cluster on a torus is nearly all some turns away, and is too large to read by the
    // cell.
    const back = turnsBackOf(topology, { x, y });
    if (this.isRowOnGrid(x + back.x, y + back.y, mask))
      return this.readRow(x + back.x, y + back.y, mask, takes);
    let bits = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) {
      const at = lowestBit(rest);
      const cell = cellOfGrid(topology, x + at, y);
      if (cell) bits |= cells.readRow(cell.x - corner.x, cell.y - corner.y, 1, takes) << at;
    }
    return bits;
  }

  private isRowOnGrid(x: number, y: number, mask: number): boolean {
    return isOnGrid(this.topology, x, y) && isOnGrid(this.topology, x + bitLength(mask) - 1, y);
  }
}

function listStrips(strips: number[]): CellList {
  let count = 0;
  for (let at = 2; at < strips.length; at += 3) count += bitCount(strips[at]!);
  const cells = new CellList(count);
  for (let at = 0; at < strips.length; at += 3) {
    for (let bits = strips[at + 2]!; bits !== 0; bits &= bits - 1)
      cells.add(strips[at]! + lowestBit(bits), strips[at + 1]!, 1);
  }
  return cells;
}
