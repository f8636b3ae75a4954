import { columnsIn } from "../../cells/block-cells.js";
import { asWords, type CellVisitor, type WordVisitor } from "../../cells/cells.js";
import type { Tally } from "../../cells/tally.js";
import { bitCount, bitLength, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween } from "../../core/geometry.js";
import type { NearestRule } from "../../rules/nearest.js";
import { digitsFor } from "./kernel-rule.js";
import { Pool } from "./pool.js";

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
export class CellBits extends Pool {
  readonly digits: number;

  constructor(
    turns: NearestRule[],
    readonly stride: number,
    length: number,
  ) {
    super(turns, length);
    this.digits = digitsFor(turns[0]!.states);
  }

  /** The cells must be dead so far. */
  set(index: number, bits: number, state: number): void {
    const value = state === 1 ? 1 : (state - 1) << 1;
    for (let digit = 0; digit < this.digits; digit++) {
      this.words[index + digit * this.stride]! |= -((value >> digit) & 1) & bits;
    }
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

  bounds({ index, x, y, rows }: Strip): Box | undefined {
    let columns = 0;
    let top = -1;
    let bottom = 0;
    for (let row = 0; row < rows; row++) {
      const bits = this.occupied(index + row);
      if (bits === 0) continue;
      columns |= bits;
      if (top < 0) top = row;
      bottom = row + 1;
    }
    if (columns === 0) return undefined;
    return boxBetween(x + lowestBit(columns), y + top, x + bitLength(columns), y + bottom);
  }

  forEach(strip: Strip, visit: CellVisitor, within: Box | undefined): void {
    const { index, x, y, rows } = strip;
    const columns = within ? columnsIn(within, x) : -1;
    const firstRow = within ? Math.max(0, within.y - y) : 0;
    const endRow = within ? Math.min(rows, within.y + within.height - y) : rows;
    for (let row = firstRow; row < endRow && columns !== 0; row++) {
      for (let bits = this.occupied(index + row) & columns; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(x + bit, y + row, this.stateAt(index + row, bit));
      }
    }
  }

  forEachWord(strip: Strip, visit: WordVisitor, within: Box | undefined): void {
    if (this.digits > 1) return this.forEach(strip, asWords(visit), within);
    const { index, x, y, rows } = strip;
    const columns = within ? columnsIn(within, x) : -1;
    const endRow = within ? Math.min(rows, within.y + within.height - y) : rows;
    for (let row = within ? Math.max(0, within.y - y) : 0; row < endRow; row++) {
      const bits = this.words[index + row]! & columns;
      if (bits !== 0) visit(x, y + row, bits, 1);
    }
  }

  tally({ index, x, y, rows }: Strip, into: Tally): void {
    const { box } = into;
    if (columnsIn(box, x) === 0) return;
    const endRow = Math.min(rows, box.y + box.height - y);
    for (let row = Math.max(0, box.y - y); row < endRow; row++) {
      const bits = this.occupied(index + row);
      if (bits !== 0) into.addRow(x - box.x, y + row - box.y, bits);
    }
  }

  /** As `forEach`, but straight into the bytes of `box`, because every frame comes through here. */
  paint({ index, x, y, rows }: Strip, box: Box, states: Uint8Array): void {
    const columns = columnsIn(box, x);
    if (columns === 0) return;
    const endRow = Math.min(rows, box.y + box.height - y);
    const { words } = this;
    const twoStates = this.digits === 1;
    for (let row = Math.max(0, box.y - y); row < endRow; row++) {
      let bits = (twoStates ? words[index + row]! : this.occupied(index + row)) & columns;
      if (bits === 0) continue;
      const start = (y + row - box.y) * box.width + x - box.x;
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        states[start + bit] = twoStates ? 1 : this.stateAt(index + row, bit);
      }
    }
  }
}
