// Measures a quadtree: its population, its number of blocks and its edges. Each measure looks at a
// node once, however often that node occurs.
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
  WORDS_PER_BIT_PLANE,
} from "./node-store.js";

/** Remembers the population of each node of a store. */
export class PopulationCache {
  private known = new Float64Array(0);

  constructor(private readonly store: NodeStore) {}

  /** Returns a node's population, which is rounded if it is over 2^53. */
  count(node: NodeId): number {
    const { known, store } = this;
    // If the store has outgrown the cache, start afresh. Counting again costs less than it did to
    // make the new nodes.
    if (known.length < store.ordinalCount) this.known = new Float64Array(4 * store.ordinalCount);
    return this.countNode(node);
  }

  countExactly(node: NodeId, known = new Map<NodeId, bigint>()): bigint {
    const rounded = this.count(node);
    if (Number.isSafeInteger(rounded)) return BigInt(rounded);
    if (!known.has(node)) {
      const parts = [0, 1, 2, 3].map((at) =>
        this.countExactly(this.store.quadrant(node, at), known),
      );
      known.set(node, parts[0]! + parts[1]! + parts[2]! + parts[3]!);
    }
    return known.get(node)!;
  }

  private countNode(node: NodeId): number {
    if (node === EMPTY) return 0;
    if (isLeaf(node)) return (this.known[ordinalOf(node)] ||= this.countLeaf(node));
    const { words } = this.store;
    return (this.known[ordinalOf(node)] ||=
      this.countNode(words[node]!) +
      this.countNode(words[node + 1]!) +
      this.countNode(words[node + 2]!) +
      this.countNode(words[node + 3]!));
  }

  private countLeaf(leaf: NodeId): number {
    const { words, leafWords } = this.store;
    let count = 0;
    for (let word = -leaf; word < WORDS_PER_BIT_PLANE - leaf; word++) {
      let bits = 0;
      for (let offset = 0; offset < leafWords; offset += WORDS_PER_BIT_PLANE)
        bits |= words[word + offset]!;
      if (bits !== 0) count += bitCount(bits);
    }
    return count;
  }
}

/** Counts the nodes of `level` under `root` that are not empty, each as often as it occurs. */
export function countNodes(store: NodeStore, root: NodeId, rootLevel: number, level: number) {
  const known = new Float64Array(store.ordinalCount);
  const { words } = store;
  function count(node: NodeId, nodeLevel: number): number {
    if (node === EMPTY) return 0;
    if (nodeLevel === level) return 1;
    return (known[ordinalOf(node)] ||=
      count(words[node]!, nodeLevel - 1) +
      count(words[node + 1]!, nodeLevel - 1) +
      count(words[node + 2]!, nodeLevel - 1) +
      count(words[node + 3]!, nodeLevel - 1));
  }
  return count(root, rootLevel);
}

/**
 * Finds where the live cells begin (`end` is 0) or end (`end` is 1) along an axis, counted from the
 * root's centre. It goes down a level at a time, and keeps only the different nodes that lie
 * furthest out: those of the outer half if it has any, and otherwise those of the inner half.
 */
export function findEdge(
  store: NodeStore,
  root: NodeId,
  rootLevel: number,
  axis: "x" | "y",
  end: 0 | 1,
): number {
  const quadrantsByHalf = axis === "x" ? [0, 2, 1, 3] : [0, 1, 2, 3];
  let outermost = new Set([root]);
  let start = -SIDES[rootLevel - 1]!;
  for (let level = rootLevel; level > LEAF_LEVEL; level--) {
    for (const half of [end, 1 - end]) {
      const inside = new Set<NodeId>();
      for (const node of outermost) {
        inside.add(store.quadrant(node, quadrantsByHalf[2 * half]!));
        inside.add(store.quadrant(node, quadrantsByHalf[2 * half + 1]!));
      }
      inside.delete(EMPTY);
      if (inside.size === 0) continue;
      outermost = inside;
      start += half * SIDES[level - 1]!;
      break;
    }
  }
  // This gets a bit for each column, or each row, in which one of those leaves has a live cell.
  let liveLines = 0;
  for (const leaf of outermost) {
    for (let y = 0; y < LEAF_SIDE; y++) {
      const bits = store.liveRow(leaf, y);
      if (bits !== 0) liveLines |= axis === "x" ? bits : 1 << y;
    }
  }
  return start + (end ? bitLength(liveLines) : lowestBit(liveLines));
}
