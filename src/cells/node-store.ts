// The store behind a quadtree. Equal nodes are kept once, so two nodes are equal exactly when their
// ids are, and a pattern that repeats itself takes little space.
//
// A node of level n is a square of 2^n by 2^n cells. The smallest is a leaf, of level 4. Any larger
// node is a branch, which holds the ids of its four quadrants. Here two gliders lie alike in two
// corners of a 64x64 square, and the whole tree is three records:
//
//   level 6, branch      [ B  0  0  B ]       the quadrants: nw, ne, sw, se
//   level 5, branch B    [ L  0  0  0 ]       0 is the empty node, at any level
//   level 4, leaf L      16x16 bits
//
// A leaf has two rows in each word, with bit 0 leftmost. With more than two states it has further
// bit planes of eight words each, which hold the states in binary. A branch of four leaves is
// called a block, as it has the same 32x32 cells as the blocks of block-cells.ts.
//
// The nodes live in WebAssembly memory, where HashLife works on them directly.
// wasm/assembly/store.ts has the hash table.
import code from "#wasm/node-store";
import { lowestBit } from "../core/arithmetic.js";
import { treeTooLarge } from "../core/limits.js";
import * as layout from "../wasm/assembly/tree-layout.js";
import { createGrowableMemory, instantiate, type Memory, outOfMemory } from "../wasm/instance.js";
import type { CellVisitor } from "./cells.js";

/** The index of a node's first word in its store. For a leaf it is negated. */
export type NodeId = number;
export type Quadrants = [nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId];

/** The node with no live cells. It is the same at every level. */
export const EMPTY: NodeId = 0;
export const LEAF_SIDE = 16;
export const LEAF_LEVEL = layout.LEAF_LEVEL;
export const WORDS_PER_BIT_PLANE = layout.WORDS_PER_BIT_PLANE;

/** The side of a node of each level, in cells. */
export const SIDES = [1];
while (SIDES.length < 64) SIDES.push(2 * SIDES.at(-1)!);

export function isLeaf(node: NodeId): boolean {
  return node < 0;
}

/** The exports of wasm/assembly/node-store.ts. */
interface Kernels {
  memory: Memory;
  initialise(leafWords: number): void;
  usedBytes(): number;
  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId;
  joinCentre(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId;
  addLeaf(from: number): NodeId;
  addBlock(rows: number): NodeId;
  addLeafFromRows(first: number, column: number): NodeId;
  writeRows(block: NodeId, rows: number): void;
}

/** Every WebAssembly module that adds nodes to a store needs these imports. */
export const STORE_IMPORTS = {
  store: {
    throwTreeTooLarge() {
      throw treeTooLarge();
    },
    throwOutOfMemory() {
      throw outOfMemory();
    },
  },
};

const FIRST_BYTES = 3 << 20;

export class NodeStore {
  readonly leafWords: number;
  private readonly kernels: Kernels;
  private view: Int32Array;

  /** Makes an empty store, or a copy of the one whose `save` gave `saved`. */
  constructor(
    readonly bitPlanes: number,
    saved?: Uint8Array,
  ) {
    this.leafWords = bitPlanes * WORDS_PER_BIT_PLANE;
    this.kernels = instantiate<Kernels>(
      code,
      createGrowableMemory(saved?.length ?? FIRST_BYTES),
      STORE_IMPORTS,
    );
    this.view = new Int32Array(this.memory.buffer);
    if (saved) new Uint8Array(this.memory.buffer).set(saved);
    else this.kernels.initialise(this.leafWords);
  }

  get memory(): Memory {
    return this.kernels.memory;
  }

  /** The store's memory. Adding a node may grow it, which empties this array, so ask again. */
  get words(): Int32Array {
    if (this.view.length === 0) this.view = new Int32Array(this.memory.buffer);
    return this.view;
  }

  /** The space in use, counted in branches. A leaf counts once for each of its bit planes. */
  get size(): number {
    return this.ordinalCount - layout.FIRST_RECORD / layout.BRANCH_WORDS;
  }

  /** The length of an array that has a place for every node's `ordinalOf`. */
  get ordinalCount(): number {
    return this.words[layout.RECORDS_END]! / layout.BRANCH_WORDS;
  }

  /** Returns the store as plain data, which can be sent to another thread. */
  save(): Uint8Array {
    return new Uint8Array(this.memory.buffer.slice(0, this.kernels.usedBytes()));
  }

  /** `at` is from 0 to 3, in reading order: nw, ne, sw, se. */
  quadrant(branch: NodeId, at: number): NodeId {
    return this.words[branch + at]!;
  }

  /** Returns the branch with these quadrants, and adds it to the store if it is new. */
  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    return this.kernels.join(nw, ne, sw, se);
  }

  /** Returns the centre of the square that these quadrants make: a node of their own size. */
  joinCentre(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    return this.kernels.joinCentre(nw, ne, sw, se);
  }

  /** Returns the leaf whose bits are in `words`, from index `from` on. */
  addLeaf(words: Int32Array, from: number): NodeId {
    copyWords(words, from, this.words, layout.SCRATCH_LEAF, this.leafWords);
    return this.kernels.addLeaf(layout.SCRATCH_LEAF);
  }

  /**
   * Returns the block whose cells are in `words` from index `first` on. They are laid out as a word
   * for each of 32 rows, for one bit plane after another.
   */
  addBlock(words: Int32Array, first: number): NodeId {
    copyWords(words, first, this.words, layout.BLOCK_ROWS, 4 * this.leafWords);
    return this.kernels.addBlock(layout.BLOCK_ROWS);
  }

  /** Returns the top left leaf of rows that are laid out as for `addBlock`. */
  addLeafFromRows(words: Int32Array, first: number): NodeId {
    copyWords(words, first, this.words, layout.BLOCK_ROWS, 4 * this.leafWords);
    return this.kernels.addLeafFromRows(layout.BLOCK_ROWS, 0);
  }

  /** Writes a block's rows into `words`. It is the reverse of `addBlock`. */
  readBlock(block: NodeId, words: Int32Array, first: number): void {
    this.kernels.writeRows(block, layout.BLOCK_ROWS);
    copyWords(this.words, layout.BLOCK_ROWS, words, first, 4 * this.leafWords);
  }

  /** Adds a cell to the leaf that is being drawn, which `finishLeaf` then stores. */
  drawCell(x: number, y: number, state: number): void {
    const bit = 1 << (x + (y & 1) * LEAF_SIDE);
    for (let word = y >> 1; state !== 0; state >>= 1, word += WORDS_PER_BIT_PLANE) {
      if (state & 1) this.words[layout.DRAWN_LEAF + word]! |= bit;
    }
  }

  /** Returns the leaf that has been drawn, and starts an empty one. */
  finishLeaf(): NodeId {
    const leaf = this.kernels.addLeaf(layout.DRAWN_LEAF);
    this.words.fill(0, layout.DRAWN_LEAF, layout.DRAWN_LEAF + this.leafWords);
    return leaf;
  }

  /** Returns a bit for each live cell in one row of a leaf. */
  liveRow(leaf: NodeId, y: number): number {
    const { words, leafWords } = this;
    let bits = 0;
    for (let word = y >> 1; word < leafWords; word += WORDS_PER_BIT_PLANE)
      bits |= words[word - leaf]!;
    return y & 1 ? bits >>> LEAF_SIDE : bits & 0xffff;
  }

  stateAt(leaf: NodeId, x: number, y: number): number {
    const word = (y >> 1) - leaf;
    const bit = x + (y & 1) * LEAF_SIDE;
    let state = 0;
    for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
      state |= ((this.words[word + bitPlane * WORDS_PER_BIT_PLANE]! >>> bit) & 1) << bitPlane;
    }
    return state;
  }

  visitLeaf(leaf: NodeId, left: number, top: number, visit: CellVisitor): void {
    for (let y = 0; y < LEAF_SIDE; y++) {
      for (let bits = this.liveRow(leaf, y); bits !== 0; bits &= bits - 1) {
        const x = lowestBit(bits);
        visit(left + x, top + y, this.bitPlanes === 1 ? 1 : this.stateAt(leaf, x, y));
      }
    }
  }
}

/** A small number that is different for each node of a store, to index an array by node. */
export function ordinalOf(node: NodeId): number {
  return Math.abs(node) >> 3;
}

/** For so few words, a loop is quicker than making a view and calling `set`. */
function copyWords(
  from: Int32Array,
  first: number,
  to: Int32Array,
  at: number,
  count: number,
): void {
  for (let word = 0; word < count; word++) to[at + word] = from[first + word]!;
}
