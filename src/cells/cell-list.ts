// Simple containers for code that handles cells one at a time, such as the analysis of a pattern.
import { type Box, boxBetween, type Point } from "../core/geometry.js";
import type { CellVisitor, LiveCells } from "./cells.js";

/** Live cells in no particular order, in typed arrays. It cannot grow past its capacity. */
export class CellList implements LiveCells {
  length = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly states: Uint8Array;

  constructor(capacity: number) {
    this.xs = new Int32Array(capacity);
    this.ys = new Int32Array(capacity);
    this.states = new Uint8Array(capacity);
  }

  /** Joins lists. Where several have a cell at the same position, the first one is kept. */
  static union(lists: CellList[]): CellList {
    const all = new CellList(lists.reduce((sum, list) => sum + list.length, 0));
    const seen = new CellSet();
    for (const list of lists) {
      list.forEach((x, y, state) => {
        if (!seen.has(x, y)) all.add(x, y, state);
        seen.add(x, y);
      });
    }
    return all;
  }

  add(x: number, y: number, state: number): void {
    this.xs[this.length] = x;
    this.ys[this.length] = y;
    this.states[this.length++] = state;
  }

  forEach(visit: CellVisitor): void {
    for (let at = 0; at < this.length; at++) visit(this.xs[at]!, this.ys[at]!, this.states[at]!);
  }

  filter(keep: (x: number, y: number, state: number) => boolean): CellList {
    const kept = new CellList(this.length);
    const { xs, ys, states, length } = this;
    for (let at = 0; at < length; at++) {
      if (keep(xs[at]!, ys[at]!, states[at]!)) kept.add(xs[at]!, ys[at]!, states[at]!);
    }
    return kept;
  }

  inReadingOrder(): CellList {
    const { xs, ys, states, length } = this;
    const order = Array.from({ length }, (_, at) => at);
    const sorted = new CellList(length);
    for (const at of order.sort((a, b) => ys[a]! - ys[b]! || xs[a]! - xs[b]!))
      sorted.add(xs[at]!, ys[at]!, states[at]!);
    return sorted;
  }

  moved(by: Point): CellList {
    const copy = new CellList(this.length);
    const { xs, ys, states, length } = this;
    for (let at = 0; at < length; at++) copy.add(xs[at]! + by.x, ys[at]! + by.y, states[at]!);
    return copy;
  }

  /** How far the cells reach in a direction: the largest dot product of a cell with `axis`. */
  extentAlong(axis: Point): number {
    let max = -Infinity;
    for (let at = 0; at < this.length; at++)
      max = Math.max(max, axis.x * this.xs[at]! + axis.y * this.ys[at]!);
    return max;
  }

  bounds(): Box | undefined {
    if (this.length === 0) return undefined;
    const [left, right] = findMinMax(this.xs, this.length);
    const [top, bottom] = findMinMax(this.ys, this.length);
    return boxBetween(left, top, right + 1, bottom + 1);
  }
}

/** Finds the smallest and largest of the first `length` values. `length` must be at least 1. */
export function findMinMax(values: Int32Array, length: number): [min: number, max: number] {
  let min = values[0]!;
  let max = min;
  for (let at = 1; at < length; at++) {
    const value = values[at]!;
    if (value < min) min = value;
    else if (value > max) max = value;
  }
  return [min, max];
}

/** A set of positions, with no states. It suits small numbers of cells. */
export class CellSet {
  private readonly rows = new Map<number, Set<number>>();

  add(x: number, y: number): void {
    this.rows.set(y, (this.rows.get(y) ?? new Set<number>()).add(x));
  }

  addAll(cells: LiveCells): void {
    cells.forEach((x, y) => this.add(x, y));
  }

  has(x: number, y: number): boolean {
    return this.rows.get(y)?.has(x) ?? false;
  }
}
