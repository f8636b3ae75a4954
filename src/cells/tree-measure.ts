// Sizes of a quadtree. Each looks at a square once, however often it occurs.
import { bitCount, bitLength, lowestBit } from "../core/arithmetic.js";
import {
  EMPTY,
  isLeaf,
  LEAF_LEVEL,
  LEAF_SIDE,
  type NodeId,
  type NodeStore,
  ordinalOf,
  SIDES,
  WORDS_PER_DIGIT,
} from "./node-store.js";

/** Remembers the populations of a store's squares. */
export class PopulationCache {
  private known = new Float64Array(0);

  constructor(private readonly squares: NodeStore) {}

  /** Rounded past 2^53. */
  of(square: NodeId): number {
    const { known, squares } = this;
    // The store has grown. Counting again costs less than the growth did.
    if (known.length < squares.ordinalCount)
      this.known = new Float64Array(4 * squares.ordinalCount);
    return this.count(square);
  }

  exactlyOf(square: NodeId, known = new Map<NodeId, bigint>()): bigint {
    const rounded = this.of(square);
    if (Number.isSafeInteger(rounded)) return BigInt(rounded);
    if (!known.has(square)) {
      const parts = [0, 1, 2, 3].map((at) =>
        this.exactlyOf(this.squares.quadrant(square, at), known),
      );
      known.set(square, parts[0]! + parts[1]! + parts[2]! + parts[3]!);
    }
    return known.get(square)!;
  }

  private count(square: NodeId): number {
    if (square === EMPTY) return 0;
    if (isLeaf(square)) return (this.known[ordinalOf(square)] ||= this.countLeaf(square));
    const { words } = this.squares;
    return (this.known[ordinalOf(square)] ||=
      this.count(words[square]!) +
      this.count(words[square + 1]!) +
      this.count(words[square + 2]!) +
      this.count(words[square + 3]!));
  }

  private countLeaf(leaf: NodeId): number {
    const { words, leafWords } = this.squares;
    let count = 0;
    for (let pair = -leaf; pair < WORDS_PER_DIGIT - leaf; pair++) {
      let bits = 0;
      for (let digit = 0; digit < leafWords; digit += WORDS_PER_DIGIT) bits |= words[pair + digit]!;
      if (bits !== 0) count += bitCount(bits);
    }
    return count;
  }
}

/** How many times a square of `level` that is not empty occurs in a node of `rootLevel`. */
export function countNodes(squares: NodeStore, root: NodeId, rootLevel: number, level: number) {
  const known = new Float64Array(squares.ordinalCount);
  const { words } = squares;
  function count(node: NodeId, at: number): number {
    if (node === EMPTY) return 0;
    if (at === level) return 1;
    return (known[ordinalOf(node)] ||=
      count(words[node]!, at - 1) +
      count(words[node + 1]!, at - 1) +
      count(words[node + 2]!, at - 1) +
      count(words[node + 3]!, at - 1));
  }
  return count(root, rootLevel);
}

/**
 * Where the live cells begin or end along an axis, from the root's centre. At each level it keeps
 * only the different squares that lie furthest out.
 */
export function findEdge(
  squares: NodeStore,
  root: NodeId,
  rootLevel: number,
  axis: "x" | "y",
  end: 0 | 1,
): number {
  const halves = axis === "x" ? [0, 2, 1, 3] : [0, 1, 2, 3];
  let outermost = new Set([root]);
  let start = -SIDES[rootLevel - 1]!;
  for (let level = rootLevel; level > LEAF_LEVEL; level--) {
    for (const half of [end, 1 - end]) {
      const inside = new Set<NodeId>();
      for (const node of outermost) {
        inside.add(squares.quadrant(node, halves[2 * half]!));
        inside.add(squares.quadrant(node, halves[2 * half + 1]!));
      }
      inside.delete(EMPTY);
      if (inside.size === 0) continue;
      outermost = inside;
      start += half * SIDES[level - 1]!;
      break;
    }
  }
  let taken = 0;
  for (const leaf of outermost) {
    for (let y = 0; y < LEAF_SIDE; y++) {
      const bits = squares.liveRow(leaf, y);
      if (bits !== 0) taken |= axis === "x" ? bits : 1 << y;
    }
  }
  return start + (end ? bitLength(taken) : lowestBit(taken));
}
