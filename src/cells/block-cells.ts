// Cells as bits, in square blocks. Only a block with a live cell is stored.
//
// A block is a word for each of its rows, with bit 0 leftmost. With more than two states it has
// that many words again for each further binary digit of a state.
import { bitCount, bitLength, lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, type Point } from "../core/geometry.js";
import type { CellRow, Cells, CellVisitor, LiveCells, Run } from "./cells.js";

export const BLOCK_SIDE = 32;

/** A row of blocks. Each is given by its left edge and its first word, from the left. */
interface Band {
  top: number;
  blocks: [left: number, index: number][];
}

/** What a `BlockCells` is made of. It is plain data, so it can be sent to another thread. */
export interface StoredCells {
  digits: number;
  words: Int32Array;
  /** From the top. */
  bands: Band[];
  population: number;
  bounds: Box | undefined;
}

export class BlockCells implements Cells {
  readonly population: number;

  constructor(readonly stored: StoredCells) {
    this.population = stored.population;
  }

  static from(cells: Pick<LiveCells, "forEach">, states: number): BlockCells {
    const builder = new CellsBuilder(states);
    cells.forEach((x, y, state) => builder.add(x, y, 1, state));
    return builder.build();
  }

  bounds(): Box | undefined {
    return this.stored.bounds;
  }

  forEach(visit: CellVisitor): void {
    for (const band of this.stored.bands) {
      for (let row = 0; row < BLOCK_SIDE; row++) this.visitRow(band, row, visit);
    }
  }

  *rows(from: "top" | "bottom"): Generator<CellRow> {
    const { bands } = this.stored;
    for (const band of from === "top" ? bands : bands.toReversed()) {
      for (let done = 0; done < BLOCK_SIDE; done++) {
        const row = from === "top" ? done : BLOCK_SIDE - 1 - done;
        const runs = this.runsOf(band, row);
        if (runs.length > 0) yield { y: band.top + row, runs };
      }
    }
  }

  private runsOf(band: Band, row: number): Run[] {
    const runs: Run[] = [];
    let last: Run | undefined;
    this.visitRow(band, row, (x, _, state) => {
      if (last && last.x + last.length === x && last.state === state) last.length++;
      else runs.push((last = { x, length: 1, state }));
    });
    return runs;
  }

  private visitRow({ top, blocks }: Band, row: number, visit: CellVisitor): void {
    const { words, digits } = this.stored;
    for (const block of blocks) {
      const index = block[1] + row;
      for (let bits = liveBits(words, index, digits); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(block[0] + bit, top + row, digits === 1 ? 1 : stateOf(words, index, digits, bit));
      }
    }
  }
}

/** Gathers cells, in any order. */
export class CellsBuilder {
  private readonly digits: number;
  private words: Int32Array;
  private usedWords = 0;
  /** Each block's first word, by its top edge and then its left edge. */
  private readonly bands = new Map<number, Map<number, number>>();
  /** Cells come in rows, so the next is most often in the same block. */
  private readonly latest = { top: NaN, left: NaN, index: 0 };

  constructor(states: number) {
    this.digits = bitLength(states - 1);
    this.words = new Int32Array(this.digits * BLOCK_SIDE);
  }

  /** Adds a run. Each of its cells must be dead so far, or in this same state. */
  add(x: number, y: number, length: number, state: number): void {
    const top = edgeOf(y);
    for (let from = x, end = x + length; from < end;) {
      const left = edgeOf(from);
      const to = Math.min(end, left + BLOCK_SIDE);
      const bits = (-1 >>> (BLOCK_SIDE - (to - from))) << (from - left);
      const index = (this.find(left, top) ?? this.create(left, top)) + (y - top);
      for (let digit = 0; digit < this.digits; digit++) {
        if ((state >> digit) & 1) this.words[index + digit * BLOCK_SIDE]! |= bits;
      }
      from = to;
    }
  }

  stateAt(x: number, y: number): number {
    const left = edgeOf(x);
    const top = edgeOf(y);
    const index = this.find(left, top);
    return index === undefined ? 0 : stateOf(this.words, index + (y - top), this.digits, x - left);
  }

  /** Ends the building. Every cell is moved, so that `origin` becomes (0, 0). */
  build(origin: Point = { x: 0, y: 0 }): BlockCells {
    const { words, digits } = this;
    const bands = [...this.bands].map(([top, blocks]): Band => ({
      top: top - origin.y,
      blocks: [...blocks]
        .map(([left, index]): Band["blocks"][0] => [left - origin.x, index])
        .sort((a, b) => a[0] - b[0]),
    }));
    bands.sort((a, b) => a.top - b.top);
    return new BlockCells({ digits, words, bands, ...measure(bands, words, digits) });
  }

  private find(left: number, top: number): number | undefined {
    const { latest } = this;
    if (left === latest.left && top === latest.top) return latest.index;
    const index = this.bands.get(top)?.get(left);
    if (index === undefined) return undefined;
    latest.left = left;
    latest.top = top;
    return (latest.index = index);
  }

  private create(left: number, top: number): number {
    const index = this.usedWords;
    this.usedWords += this.digits * BLOCK_SIDE;
    if (this.usedWords > this.words.length) {
      const larger = new Int32Array(2 * this.words.length);
      larger.set(this.words);
      this.words = larger;
    }
    this.bands.set(top, (this.bands.get(top) ?? new Map<number, number>()).set(left, index));
    return index;
  }
}

/** No shift here: a file's coordinates can be further out than 32 bits reach. */
function edgeOf(place: number): number {
  return Math.floor(place / BLOCK_SIDE) * BLOCK_SIDE;
}

function liveBits(words: Int32Array, index: number, digits: number): number {
  let bits = 0;
  for (let digit = 0; digit < digits; digit++) bits |= words[index + digit * BLOCK_SIDE]!;
  return bits;
}

function stateOf(words: Int32Array, index: number, digits: number, bit: number): number {
  let state = 0;
  for (let digit = 0; digit < digits; digit++) {
    state |= ((words[index + digit * BLOCK_SIDE]! >>> bit) & 1) << digit;
  }
  return state;
}

function measure(bands: Band[], words: Int32Array, digits: number) {
  let [population, left, top, right, bottom] = [0, Infinity, Infinity, -Infinity, -Infinity];
  for (const band of bands) {
    for (const [x, index] of band.blocks) {
      for (let row = 0; row < BLOCK_SIDE; row++) {
        const bits = liveBits(words, index + row, digits);
        if (bits === 0) continue;
        population += bitCount(bits);
        left = Math.min(left, x + lowestBit(bits));
        right = Math.max(right, x + bitLength(bits));
        top = Math.min(top, band.top + row);
        bottom = Math.max(bottom, band.top + row + 1);
      }
    }
  }
  return { population, bounds: population > 0 ? boxBetween(left, top, right, bottom) : undefined };
}
