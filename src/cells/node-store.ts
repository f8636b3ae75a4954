// The store behind a quadtree. Equal squares of cells are kept once, so two squares are equal
// exactly when their numbers are, and a pattern that repeats itself is small.
//
// A square of level n has a side of 2^n. A leaf has level 4 and holds bits: two rows to a word, with
// bit 0 leftmost, and that many words again for each further binary digit of a state. Any larger
// square is a node, which holds its four quarters.
import code from "#wasm/squares";
import { lowestBit } from "../core/arithmetic.js";
import { treeTooLarge } from "../core/limits.js";
import * as layout from "../wasm/assembly/tree-layout.js";
import { growingMemory, instanceOf, type Memory, outOfMemory } from "../wasm/instance.js";
import type { CellVisitor } from "./cells.js";

/** The index of its first word, negated for a leaf. */
export type NodeId = number;
export type Quadrants = [nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId];

/** At every level. */
export const EMPTY: NodeId = 0;
export const LEAF_SIDE = 16;
export const { LEAF_LEVEL, WORDS_PER_DIGIT } = layout;

/** By level. */
export const SIDES = [1];
while (SIDES.length < 64) SIDES.push(2 * SIDES.at(-1)!);

export function isLeaf(square: NodeId): boolean {
  return square < 0;
}

/** See store.ts and leaves.ts in wasm/assembly/. */
interface Store {
  memory: Memory;
  open(leafWords: number): void;
  usedBytes(): number;
  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId;
  middleOf(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId;
  leafOf(from: number): NodeId;
  blockOf(rows: number): NodeId;
  leafAmong(first: number, column: number): NodeId;
  writeRows(block: NodeId, rows: number): void;
}

/** What code that adds squares to a store must be given. */
export const STORE_IMPORTS = {
  store: {
    outgrow() {
      throw treeTooLarge();
    },
    runOutOfMemory() {
      throw outOfMemory();
    },
  },
};

const FIRST_BYTES = 3 << 20;

export class NodeStore {
  readonly leafWords: number;
  private readonly store: Store;
  private view: Int32Array;

  /** `saved` is from another store's `save`. */
  constructor(
    readonly digits: number,
    saved?: Uint8Array,
  ) {
    this.leafWords = digits * WORDS_PER_DIGIT;
    this.store = instanceOf<Store>(
      code,
      growingMemory(saved?.length ?? FIRST_BYTES),
      STORE_IMPORTS,
    );
    this.view = new Int32Array(this.memory.buffer);
    if (saved) new Uint8Array(this.memory.buffer).set(saved);
    else this.store.open(this.leafWords);
  }

  get memory(): Memory {
    return this.store.memory;
  }

  /** Adding a square may empty this array, so ask again after that. */
  get words(): Int32Array {
    return this.view.length > 0 ? this.view : (this.view = new Int32Array(this.memory.buffer));
  }

  /** In records of a node's size. */
  get size(): number {
    return this.ordinalCount - layout.FIRST_RECORD / layout.NODE_WORDS;
  }

  /** Every square's `ordinalOf` is below this. */
  get ordinalCount(): number {
    return this.words[layout.END]! / layout.NODE_WORDS;
  }

  /** As plain data, which can be sent to another thread. */
  save(): Uint8Array {
    return new Uint8Array(this.memory.buffer.slice(0, this.store.usedBytes()));
  }

  /** `at` is 0 to 3, in reading order. */
  quadrant(node: NodeId, at: number): NodeId {
    return this.words[node + at]!;
  }

  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    return this.store.join(nw, ne, sw, se);
  }

  /** The square of half the side, in the middle of the one that these four make. */
  joinCentre(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    return this.store.middleOf(nw, ne, sw, se);
  }

  /** The leaf with the bits that start at `from`. */
  addLeaf(words: Int32Array, from: number): NodeId {
    copyWords(words, from, this.words, layout.DRAFT, this.leafWords);
    return this.store.leafOf(layout.DRAFT);
  }

  /** The node of leaves that has a word for each of its 32 rows from `first` on, digit after digit. */
  addBlock(words: Int32Array, first: number): NodeId {
    copyWords(words, first, this.words, layout.BLOCK_ROWS, 4 * this.leafWords);
    return this.store.blockOf(layout.BLOCK_ROWS);
  }

  /** The top left leaf of such rows. */
  addLeafFromRows(words: Int32Array, first: number): NodeId {
    copyWords(words, first, this.words, layout.BLOCK_ROWS, 4 * this.leafWords);
    return this.store.leafAmong(layout.BLOCK_ROWS, 0);
  }

  /** The reverse of `blockOf`. */
  readBlock(block: NodeId, words: Int32Array, first: number): void {
    this.store.writeRows(block, layout.BLOCK_ROWS);
    copyWords(this.words, layout.BLOCK_ROWS, words, first, 4 * this.leafWords);
  }

  /** Adds a cell to the leaf that is being drawn. */
  drawCell(x: number, y: number, state: number): void {
    const bit = 1 << (x + (y & 1) * LEAF_SIDE);
    for (let word = y >> 1; state !== 0; state >>= 1, word += WORDS_PER_DIGIT) {
      if (state & 1) this.words[layout.DRAWING + word]! |= bit;
    }
  }

  /** Ends the drawing, and begins an empty one. */
  finishLeaf(): NodeId {
    const leaf = this.store.leafOf(layout.DRAWING);
    this.words.fill(0, layout.DRAWING, layout.DRAWING + this.leafWords);
    return leaf;
  }

  /** A bit for each live cell in a row of a leaf. */
  liveRow(leaf: NodeId, y: number): number {
    const { words, leafWords } = this;
    let bits = 0;
    for (let word = y >> 1; word < leafWords; word += WORDS_PER_DIGIT) bits |= words[word - leaf]!;
    return y & 1 ? bits >>> LEAF_SIDE : bits & 0xffff;
  }

  stateAt(leaf: NodeId, x: number, y: number): number {
    const word = (y >> 1) - leaf;
    const bit = x + (y & 1) * LEAF_SIDE;
    let state = 0;
    for (let digit = 0; digit < this.digits; digit++) {
      state |= ((this.words[word + digit * WORDS_PER_DIGIT]! >>> bit) & 1) << digit;
    }
    return state;
  }

  visitLeaf(leaf: NodeId, left: number, top: number, visit: CellVisitor): void {
    for (let y = 0; y < LEAF_SIDE; y++) {
      for (let bits = this.liveRow(leaf, y); bits !== 0; bits &= bits - 1) {
        const x = lowestBit(bits);
        visit(left + x, top + y, this.digits === 1 ? 1 : this.stateAt(leaf, x, y));
      }
    }
  }
}

/** A small number that no other square of the store has, for a table of them. */
export function ordinalOf(square: NodeId): number {
  return Math.abs(square) >> 3;
}

/** For so few, a loop is quicker than making a view. */
function copyWords(
  from: Int32Array,
  first: number,
  to: Int32Array,
  at: number,
  count: number,
): void {
  for (let word = 0; word < count; word++) to[at + word] = from[first + word]!;
}
