// The ways to make a quadtree: from blocks, from another store, and with a larger or smaller root.
import { bitLength } from "../core/arithmetic.js";
import type { Point } from "../core/geometry.js";
import { BlockCells } from "./block-cells.js";
import { copyToBlocks } from "./builder.js";
import type { LiveCells } from "./cells.js";
import { EMPTY, isLeaf, type NodeId, NodeStore, ordinalOf, SIDES } from "./node-store.js";
import { BLOCK_LEVEL, TreeCells } from "./tree-cells.js";

/** The node at the top of a tree, and its level. Its centre is at the tree's anchor. */
export interface Root {
  root: NodeId;
  level: number;
}

export function createNodeStore(states: number): NodeStore {
  return new NodeStore(bitLength(states - 1));
}

/**
 * Copies cells into a tree, by default in a new store. A tree or blocks that already have this
 * anchor are copied node by node or block by block. Anything else has to be listed first.
 */
export function buildTree(
  cells: LiveCells,
  states: number,
  anchor: Point,
  store = createNodeStore(states),
): TreeCells {
  const isAnchored = (at: Point) => at.x === anchor.x && at.y === anchor.y;
  if (cells instanceof TreeCells && isAnchored(cells.anchor)) {
    const root = copyTree(cells.store, cells.root, store);
    return new TreeCells(store, root, cells.level, anchor);
  }
  const canUseBlocks =
    cells instanceof BlockCells &&
    isAnchored(cells.anchor) &&
    cells.stored.bitPlanes === store.bitPlanes;
  const blocks = canUseBlocks ? cells : copyToBlocks(cells, states, anchor);
  const { root, level } = buildFromBlocks(blocks, store);
  return new TreeCells(store, root, level, anchor);
}

/** Builds a tree from the top down, sorting the blocks into quadrants as quicksort would. */
function buildFromBlocks({ stored, anchor }: BlockCells, store: NodeStore): Root {
  const { words, bounds } = stored;
  const blocks = stored.blockRows.flat();

  /**
   * Reorders the blocks from `from` up to `end` so that those above an edge, or to the left of it,
   * come first. Returns where the others start.
   */
  function partition(from: number, end: number, edge: number, isRow: boolean): number {
    for (let at = from; at < end; at++) {
      const block = blocks[at]!;
      if ((isRow ? block.top - anchor.y : block.left - anchor.x) >= edge) continue;
      blocks[at] = blocks[from]!;
      blocks[from++] = block;
    }
    return from;
  }

  /** Builds the node that holds those blocks. `left` and `top` count from the anchor. */
  function buildNode(from: number, end: number, level: number, left: number, top: number): NodeId {
    if (from === end) return EMPTY;
    if (level === BLOCK_LEVEL) return store.addBlock(words, blocks[from]!.index);
    const x = left + SIDES[level - 1]!;
    const y = top + SIDES[level - 1]!;
    const sw = partition(from, end, y, true);
    const ne = partition(from, sw, x, false);
    const se = partition(sw, end, x, false);
    return store.join(
      buildNode(from, ne, level - 1, left, top),
      buildNode(ne, sw, level - 1, x, top),
      buildNode(sw, se, level - 1, left, y),
      buildNode(se, end, level - 1, x, y),
    );
  }

  const { x = anchor.x, y = anchor.y, width = 0, height = 0 } = bounds ?? {};
  const reach = Math.max(anchor.x - x, anchor.y - y, x + width - anchor.x, y + height - anchor.y);
  let level = BLOCK_LEVEL + 1;
  while (SIDES[level - 1]! < reach) level++;
  const corner = -SIDES[level - 1]!;
  return { root: buildNode(0, blocks.length, level, corner, corner), level };
}

/** Each different node is copied once, however often it occurs. */
function copyTree(from: NodeStore, root: NodeId, to: NodeStore): NodeId {
  const { words } = from;
  const copies = new Int32Array(from.ordinalCount);
  function copy(node: NodeId): NodeId {
    if (node === EMPTY) return EMPTY;
    return (copies[ordinalOf(node)] ||= isLeaf(node)
      ? to.addLeaf(words, -node)
      : to.join(
          copy(words[node]!),
          copy(words[node + 1]!),
          copy(words[node + 2]!),
          copy(words[node + 3]!),
        ));
  }
  return copy(root);
}

/** Returns the same cells in the centre of a root of twice the side. */
export function padRoot(store: NodeStore, { root, level }: Root): Root {
  const [nw, ne, sw, se] = [0, 1, 2, 3].map((at) => store.quadrant(root, at));
  const larger = store.join(
    store.join(EMPTY, EMPTY, EMPTY, nw!),
    store.join(EMPTY, EMPTY, ne!, EMPTY),
    store.join(EMPTY, sw!, EMPTY, EMPTY),
    store.join(se!, EMPTY, EMPTY, EMPTY),
  );
  return { root: larger, level: level + 1 };
}

/** Returns the same cells in the smallest root that has the same centre and holds them all. */
export function trimRoot(store: NodeStore, { root, level }: Root): Root {
  for (; level > BLOCK_LEVEL; level--) {
    const { words } = store;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      for (let child = 0; child < 4; child++) {
        // Only one child of each quadrant touches the centre: the one diagonally opposite.
        const isOuter = child !== 3 - quadrant;
        if (isOuter && words[words[root + quadrant]! + child] !== EMPTY) return { root, level };
      }
    }
    root = store.joinCentre(words[root]!, words[root + 1]!, words[root + 2]!, words[root + 3]!);
  }
  return { root, level };
}
