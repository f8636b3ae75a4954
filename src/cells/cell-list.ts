import { type Box, boxBetween, type Point } from "../core/geometry.js";
import { CellSet } from "./cell-set.js";
import type { CellVisitor, LiveCells } from "./cells.js";

/** Live cells in no particular order, in packed arrays. It suits work on one cell at a time. */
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

  /** A place that several lists have is kept once. */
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
    this.forEach((x, y, state) => {
      if (keep(x, y, state)) kept.add(x, y, state);
    });
    return kept;
  }

  picked(indices: number[]): CellList {
    const some = new CellList(indices.length);
    for (const at of indices) some.add(this.xs[at]!, this.ys[at]!, this.states[at]!);
    return some;
  }

  moved(by: Point): CellList {
    const copy = new CellList(this.length);
    const { xs, ys, states, length } = this;
    for (let at = 0; at < length; at++) copy.add(xs[at]! + by.x, ys[at]! + by.y, states[at]!);
    return copy;
  }

  /** The largest dot product of a cell with `axis`. */
  reachAlong(axis: Point): number {
    let most = -Infinity;
    this.forEach((x, y) => (most = Math.max(most, axis.x * x + axis.y * y)));
    return most;
  }

  bounds(): Box | undefined {
    if (this.length === 0) return undefined;
    let [left, top] = [this.xs[0]!, this.ys[0]!];
    let [right, bottom] = [left, top];
    for (let at = 1; at < this.length; at++) {
      left = Math.min(left, this.xs[at]!);
      right = Math.max(right, this.xs[at]!);
      top = Math.min(top, this.ys[at]!);
      bottom = Math.max(bottom, this.ys[at]!);
    }
    return boxBetween(left, top, right + 1, bottom + 1);
  }
}
