import { columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { bitCount, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween, moved, type Point } from "../../core/geometry.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { BOUNDS } from "../../wasm/assembly/bits-layout.js";
import { WorldWords } from "../memory/world-words.js";
import { bitPlanesOf } from "./kernel-rule.js";
import { BITS_MEMORIES, type BitsMemory, type Kernels } from "./kernels.js";

/** A column of cells 32 wide, held in `rows` words from `index` on. Its top left cell is (x, y). */
export interface Strip {
  index: number;
  x: number;
  y: number;
  rows: number;
}

/**
 * Reads and writes cells that are stored as bits, 32 to a word. The first bit plane says whether
 * each cell is alive. Under a Generations rule further bit planes follow, `stride` words apart.
 * They hold a dying cell's age in binary, and that is its state minus one.
 */
export class CellBits extends WorldWords<BitsMemory> {
  readonly bitPlanes: number;

  /** `rules` has one rule, or two that alternate. */
  constructor(
    private readonly rules: Rule3x3[],
    readonly stride: number,
    length: number,
  ) {
    super(BITS_MEMORIES, length);
    this.bitPlanes = bitPlanesOf(rules[0]!.states);
  }

  /** Loads the words, and returns the kernels that step them on from `generation`. */
  kernels(generation = 0): Kernels {
    return this.load().kernelsFor(this.rules, generation);
  }

  /** Sets the state of a cell, which must be dead so far. */
  set(index: number, bit: number, state: number): void {
    const value = state === 1 ? 1 : (state - 1) << 1;
    for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
      this.words[index + bitPlane * this.stride]! |= ((value >> bitPlane) & 1) << bit;
    }
  }

  /** Makes alive the cells that are set in `count` words of `rows`, from `first` on. */
  addRows(index: number, rows: Int32Array, first: number, count: number): void {
    const { words } = this;
    for (let row = 0; row < count; row++) words[index + row]! |= rows[first + row]!;
  }

  stateAt(index: number, bit: number): number {
    if ((this.words[index]! >>> bit) & 1) return 1;
    let age = 0;
    for (let bitPlane = 1; bitPlane < this.bitPlanes; bitPlane++) {
      age |= ((this.words[index + bitPlane * this.stride]! >>> bit) & 1) << (bitPlane - 1);
    }
    return age === 0 ? 0 : age + 1;
  }

  /** A bit for each of a word's cells that is alive or dying. */
  liveBitsAt(index: number): number {
    let bits = this.words[index]!;
    for (let bitPlane = 1; bitPlane < this.bitPlanes; bitPlane++) {
      bits |= this.words[index + bitPlane * this.stride]!;
    }
    return bits;
  }

  countLive(index: number, rows: number): number {
    let total = 0;
    for (let row = 0; row < rows; row++) {
      const bits = this.liveBitsAt(index + row);
      if (bits !== 0) total += bitCount(bits);
    }
    return total;
  }

  /** Reads the bounds that a kernel has just found, which count from `origin`. */
  readBounds(origin: Point): Box | undefined {
    const found = new Int32Array(this.words.buffer, BOUNDS, 4);
    if (found[0]! > found[2]!) return undefined;
    return moved(boxBetween(found[0]!, found[1]!, found[2]!, found[3]!), origin);
  }

  forEach(strip: Strip, visit: CellVisitor, within: Box | undefined): void {
    const { index, x, y, rows } = strip;
    const columns = within ? columnMask(within, x) : -1;
    const firstRow = within ? Math.max(0, within.y - y) : 0;
    const endRow = within ? Math.min(rows, within.y + within.height - y) : rows;
    const hasTwoStates = this.bitPlanes === 1;
    for (let row = firstRow; row < endRow && columns !== 0; row++) {
      let bits = (hasTwoStates ? this.words[index + row]! : this.liveBitsAt(index + row)) & columns;
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(x + bit, y + row, hasTwoStates ? 1 : this.stateAt(index + row, bit));
      }
    }
  }

  countInto({ index, x, y, rows }: Strip, into: DensityGrid): void {
    const { box } = into;
    if (columnMask(box, x) === 0) return;
    const endRow = Math.min(rows, box.y + box.height - y);
    const firstRow = Math.max(0, box.y - y);
    if (this.bitPlanes === 1)
      return into.addWords(
        x - box.x,
        y + firstRow - box.y,
        this.words,
        index + firstRow,
        index + endRow,
        1,
      );
    for (let row = firstRow; row < endRow; row++) {
      const bits = this.liveBitsAt(index + row);
      if (bits !== 0) into.addRow(x - box.x, y + row - box.y, bits);
    }
  }

  /** Does the work of `World.paint`. `strips` must include all those that overlap the box. */
  paint(strips: Strip[], box: Box, states: Uint8Array): void {
    const bytes = this.borrowBytes(states.length);
    const kernels = this.kernels();
    for (const { index, x, y, rows } of strips) {
      const columns = columnMask(box, x);
      const first = Math.max(0, box.y - y);
      const end = Math.min(rows, box.y + box.height - y);
      if (columns === 0 || first >= end) continue;
      const start = bytes.byteOffset + (y + first - box.y) * box.width + x - box.x;
      kernels.paint(index + first, end - first, this.stride, columns, start, box.width);
    }
    states.set(bytes);
  }
}
