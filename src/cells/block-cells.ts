// Cells as bits, in square blocks. Only a block with a live cell is stored.
//
// A block is a word for each of its rows, with bit 0 leftmost. With more than two states it has
// that many words again for each further binary digit of a state.
import { bitCount, bitLength, lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, type Point, union } from "../core/geometry.js";
import type { CellRow, Cells, CellVisitor, LiveCells, Run } from "./cells.js";

export const BLOCK_SIDE = 32;

interface Block {
  left: number;
  top: number;
  /** Of its first word. */
  index: number;
}

/** A row of blocks, from the left. */
type Band = Block[];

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
        if (runs.length > 0) yield { y: band[0]!.top + row, runs };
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

  private visitRow(band: Band, row: number, visit: CellVisitor): void {
    const { words, digits } = this.stored;
    for (const { left, top, index: first } of band) {
      const index = first + row;
      for (let bits = liveBits(words, index, digits); bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        visit(left + bit, top + row, digits === 1 ? 1 : stateOf(words, index, digits, bit));
      }
    }
  }
}

/** Gathers cells, in any order. */
export class CellsBuilder {
  private readonly digits: number;
  private words: Int32Array;
  private usedWords = 0;
  /** The blocks by their top edge, and then by their left edge. */
  private readonly bands = new Map<number, Map<number, Block>>();
  /** The block that was last written to. Cells come in rows, so the next is most often in it. */
  private latest: Block | undefined;

  constructor(states: number) {
    this.digits = bitLength(states - 1);
    this.words = new Int32Array(this.digits * BLOCK_SIDE);
  }

  /** Adds a run of live cells. Each of its cells must be dead so far, or in this same state. */
  add(x: number, y: number, length: number, state: number): void {
    for (let from = x, end = x + length; from < end;) {
      const { left, top, index } = this.blockAt(from, y);
      const { words, digits } = this;
      const count = Math.min(end, left + BLOCK_SIDE) - from;
      const bits = (-1 >>> (BLOCK_SIDE - count)) << (from - left);
      for (let digit = 0; digit < digits; digit++) {
        if ((state >> digit) & 1) words[index + (y - top) + digit * BLOCK_SIDE]! |= bits;
      }
      from += count;
    }
  }

  stateAt(x: number, y: number): number {
    const block = this.bands.get(edgeOf(y))?.get(edgeOf(x));
    if (!block) return 0;
    return stateOf(this.words, block.index + (y - block.top), this.digits, x - block.left);
  }

  /** Ends the building. Every cell is moved, so that `origin` becomes (0, 0). */
  build(origin: Point = { x: 0, y: 0 }): BlockCells {
    const { words, digits } = this;
    const bands = Array.from(this.bands.values(), (blocks) =>
      Array.from(blocks.values(), ({ left, top, index }) => ({
        left: left - origin.x,
        top: top - origin.y,
        index,
      })).sort((a, b) => a.left - b.left),
    ).sort((a, b) => a[0]!.top - b[0]!.top);
    return new BlockCells({ digits, words, bands, ...measure(bands, words, digits) });
  }

  private blockAt(x: number, y: number): Block {
    const { latest } = this;
    if (latest && isIn(x - latest.left) && isIn(y - latest.top)) return latest;
    const left = edgeOf(x);
    const top = edgeOf(y);
    return (this.latest = this.bands.get(top)?.get(left) ?? this.create(left, top));
  }

  private create(left: number, top: number): Block {
    const block = { left, top, index: this.usedWords };
    this.usedWords += this.digits * BLOCK_SIDE;
    if (this.usedWords > this.words.length) {
      const larger = new Int32Array(2 * this.words.length);
      larger.set(this.words);
      this.words = larger;
    }
    this.bands.set(top, (this.bands.get(top) ?? new Map<number, Block>()).set(left, block));
    return block;
  }
}

function isIn(offset: number): boolean {
  return offset >= 0 && offset < BLOCK_SIDE;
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
  let population = 0;
  let bounds: Box | undefined;
  for (const { left, top, index } of bands.flat()) {
    let columns = 0;
    let rows = 0;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      const bits = liveBits(words, index + row, digits);
      population += bitCount(bits);
      columns |= bits;
      if (bits !== 0) rows |= 1 << row;
    }
    const [x, y] = [left + lowestBit(columns), top + lowestBit(rows)];
    bounds = union(bounds, boxBetween(x, y, left + bitLength(columns), top + bitLength(rows)));
  }
  return { population, bounds };
}
