import { columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { bitCount, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween, moved, type Point } from "../../core/geometry.js";
import type { NearestRule } from "../../rules/nearest.js";
import { BOUNDS } from "../../wasm/assembly/layout.js";
import { digitsFor } from "./kernel-rule.js";
import { WorldWords } from "./world-words.js";

/** `rows` words from `index` on, whose top-left cell is (x, y). */
export interface Strip {
  index: number;
  x: number;
  y: number;
  rows: number;
}

/**
 * Cells as bits, 32 to a word. A cell has one binary digit that says whether it is alive. Under a
 * Generations rule it has more, in words `stride` apart. They hold a dying cell's age, which is its
 * state less one.
 */
export class CellBits extends WorldWords {
  readonly digits: number;

  constructor(
    turns: NearestRule[],
    readonly stride: number,
    length: number,
  ) {
    super(turns, length);
    this.digits = digitsFor(turns[0]!.states);
  }

  /** The cell must be dead so far. */
  set(index: number, bit: number, state: number): void {
    const value = state === 1 ? 1 : (state - 1) << 1;
    for (let digit = 0; digit < this.digits; digit++) {
      this.words[index + digit * this.stride]! |= ((value >> digit) & 1) << bit;
    }
  }

  /** Makes the cells alive that are set in so many other words. */
  addRows(index: number, rows: Int32Array, first: number, count: number): void {
    const { words } = this;
    for (let row = 0; row < count; row++) words[index + row]! |= rows[first + row]!;
  }

  stateAt(index: number, bit: number): number {
    if ((this.words[index]! >>> bit) & 1) return 1;
    let age = 0;
    for (let digit = 1; digit < this.digits; digit++) {
      age |= ((this.words[index + digit * this.stride]! >>> bit) & 1) << (digit - 1);
    }
    return age === 0 ? 0 : age + 1;
  }

  /** Which of a word's cells are alive or dying. */
  occupied(index: number): number {
    let bits = this.words[index]!;
    for (let digit = 1; digit < this.digits; digit++) {
      bits |= this.words[index + digit * this.stride]!;
    }
    return bits;
  }

  count(index: number, rows: number): number {
    let total = 0;
    for (let row = 0; row < rows; row++) {
      const bits = this.occupied(index + row);
      if (bits !== 0) total += bitCount(bits);
    }
    return total;
  }

  /** Those that a kernel has just found, from `origin`. */
  boundsFound(origin: Point): Box | undefined {
    const found = new Int32Array(this.words.buffer, BOUNDS, 4);
    if (found[0]! > found[2]!) return undefined;
    return moved(boxBetween(found[0]!, found[1]!, found[2]!, found[3]!), origin);
  }

  forEach(strip: Strip, visit: CellVisitor, within: Box | undefined): void {
    const { index, x, y, rows } = strip;
    const columns = within ? columnMask(within, x) : -1;
    const firstRow = within ? Math.max(0, within.y - y) : 0;
    const endRow = within ? Math.min(rows, within.y + within.height - y) : rows;
    const hasTwoStates = this.digits === 1;
    for (let row = firstRow; row < endRow && columns !== 0; row++) {
      let bits = (hasTwoStates ? this.words[index + row]! : this.occupied(index + row)) & columns;
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(x + bit, y + row, hasTwoStates ? 1 : this.stateAt(index + row, bit));
      }
    }
  }

  tally({ index, x, y, rows }: Strip, into: DensityGrid): void {
    const { box } = into;
    if (columnMask(box, x) === 0) return;
    const endRow = Math.min(rows, box.y + box.height - y);
    const firstRow = Math.max(0, box.y - y);
    if (this.digits === 1)
      return into.addWords(
        x - box.x,
        y + firstRow - box.y,
        this.words,
        index + firstRow,
        index + endRow,
        1,
      );
    for (let row = firstRow; row < endRow; row++) {
      const bits = this.occupied(index + row);
      if (bits !== 0) into.addRow(x - box.x, y + row - box.y, bits);
    }
  }

  /** As `World.paint`, from all the strips that meet the box. */
  paint(strips: Strip[], box: Box, states: Uint8Array): void {
    const bytes = this.spareBytes(states.length);
    const kernels = this.load();
    for (const { index, x, y, rows } of strips) {
      const columns = columnMask(box, x);
      const [first, end] = [Math.max(0, box.y - y), Math.min(rows, box.y + box.height - y)];
      if (columns === 0 || first >= end) continue;
      const start = bytes.byteOffset + (y + first - box.y) * box.width + x - box.x;
      kernels.paint(index + first, end - first, this.stride, columns, start, box.width);
    }
    states.set(bytes);
  }
}
