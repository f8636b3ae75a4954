import { bitLength, lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween } from "../core/geometry.js";
import type { CellList } from "../cells/cell-list.js";

/** `rows` words from `index` on, whose top-left cell is (x, y). */
export interface Strip {
  index: number;
  x: number;
  y: number;
  rows: number;
}

export function planesFor(states: number): number {
  return 1 + bitLength(states - 2);
}

/**
 * Cells as bits, 32 to a word. Plane 0 says which are alive. A Generations rule has further
 * planes, `stride` words apart, that hold the binary digits of each dying cell's age: its state
 * less one.
 */
export class BitPlanes {
  words: Int32Array;
  readonly planes: number;

  constructor(
    private readonly states: number,
    readonly stride: number,
    length: number,
  ) {
    this.planes = planesFor(states);
    this.words = new Int32Array(length);
  }

  /** The cell must be dead so far. */
  set(index: number, bit: number, state: number): void {
    const digits = state === 1 ? 1 : (state - 1) << 1;
    for (let plane = 0; plane < this.planes; plane++) {
      this.words[index + plane * this.stride]! |= ((digits >> plane) & 1) << bit;
    }
  }

  stateAt(index: number, bit: number): number {
    if ((this.words[index]! >>> bit) & 1) return 1;
    let age = 0;
    for (let plane = 1; plane < this.planes; plane++) {
      age |= ((this.words[index + plane * this.stride]! >>> bit) & 1) << (plane - 1);
    }
    return age === 0 ? 0 : age + 1;
  }

  /** Which of a word's cells are alive or dying. */
  occupied(index: number): number {
    let bits = this.words[index]!;
    for (let plane = 1; plane < this.planes; plane++) {
      bits |= this.words[index + plane * this.stride]!;
    }
    return bits;
  }

  /** Follows a kernel's step from `from` to `to`: dying cells age and block births. */
  age(from: number, to: number, rows: number): void {
    const { words, planes, stride } = this;
    if (planes === 1) return;
    const oldest = this.states - 2;
    for (let row = 0; row < rows; row++) {
      const alive = words[from + row]!;
      const dying = this.occupied(from + row) & ~alive;
      const next = (words[to + row]! &= ~dying);
      let expired = dying;
      for (let plane = 1; plane < planes; plane++) {
        const digit = words[from + row + plane * stride]!;
        expired &= (oldest >> (plane - 1)) & 1 ? digit : ~digit;
      }
      let carry = dying | (alive & ~next);
      for (let plane = 1; plane < planes; plane++) {
        const digit = words[from + row + plane * stride]!;
        words[to + row + plane * stride] = (digit ^ carry) & ~expired;
        carry &= digit;
      }
    }
  }

  count(index: number, rows: number): number {
    let total = 0;
    for (let row = 0; row < rows; row++) {
      let bits = this.occupied(index + row);
      if (bits === 0) continue;
      bits -= (bits >>> 1) & 0x5555_5555;
      bits = (bits & 0x3333_3333) + ((bits >>> 2) & 0x3333_3333);
      total += Math.imul((bits + (bits >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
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
    return boxBetween(x + lowestBit(columns), y + top, x + 32 - Math.clz32(columns), y + bottom);
  }

  list({ index, x, y, rows }: Strip, into: CellList): void {
    for (let row = 0; row < rows; row++) {
      for (let bits = this.occupied(index + row); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        into.add(x + bit, y + row, this.stateAt(index + row, bit));
      }
    }
  }

  /** Writes the states of the strip's live cells that lie in `window` to that window's bytes. */
  paint({ index, x, y, rows }: Strip, window: Box, cells: Uint8Array): void {
    const firstBit = Math.max(0, window.x - x);
    const endBit = Math.min(32, window.x + window.width - x);
    if (firstBit >= endBit) return;
    const inWindow = (-1 << firstBit) & (-1 >>> (32 - endBit));
    const endRow = Math.min(rows, window.y + window.height - y);
    const { words } = this;
    const twoStates = this.planes === 1;
    for (let row = Math.max(0, window.y - y); row < endRow; row++) {
      let bits = (twoStates ? words[index + row]! : this.occupied(index + row)) & inWindow;
      if (bits === 0) continue;
      const start = (y + row - window.y) * window.width + x - window.x;
      for (; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        cells[start + bit] = twoStates ? 1 : this.stateAt(index + row, bit);
      }
    }
  }
}
