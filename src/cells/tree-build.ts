// The ways to make a quadtree: from blocks, from another store, and with a larger or smaller root.
import { bitLength } from "../core/arithmetic.js";
import type { Point } from "../core/geometry.js";
import { BlockCells } from "./block-cells.js";
import { copyToBlocks } from "./builder.js";
import type { LiveCells } from "./cells.js";
import { EMPTY, isLeaf, type NodeId, NodeStore, ordinalOf, SIDES } from "./node-store.js";
import { BLOCK_LEVEL, TreeCells } from "./tree-cells.js";

/** A square whose centre is a tree's anchor. */
export interface Root {
  root: NodeId;
  level: number;
}

export function createNodeStore(states: number): NodeStore {
  return new NodeStore(bitLength(states - 1));
}

/** A copy of the cells in a new store. They are listed only if they are stored around another anchor. */
export function buildTree(cells: LiveCells, states: number, anchor: Point): TreeCells {
  const squares = createNodeStore(states);
  const isAnchored = (at: Point) => at.x === anchor.x && at.y === anchor.y;
  if (cells instanceof TreeCells && isAnchored(cells.anchor)) {
    const root = copyOf(cells, squares);
    return new TreeCells(squares, root, cells.level, anchor);
  }
  const isReady =
    cells instanceof BlockCells &&
    isAnchored(cells.anchor) &&
    cells.stored.bitPlanes === squares.digits;
  const blocks = isReady ? cells : copyToBlocks(cells, states, anchor);
  const { root, level } = rootOfBlocks(blocks, squares);
  return new TreeCells(squares, root, level, anchor);
}

function rootOfBlocks({ stored, anchor }: BlockCells, squares: NodeStore): Root {
  const { words, bounds } = stored;
  const blocks = stored.blockRows.flat();

  /** Puts first the blocks of a range that lie before an edge, and returns where the others start. */
  function parted(from: number, end: number, edge: number, isRow: boolean): number {
    for (let at = from; at < end; at++) {
      const block = blocks[at]!;
      if ((isRow ? block.top - anchor.y : block.left - anchor.x) >= edge) continue;
      blocks[at] = blocks[from]!;
      blocks[from++] = block;
    }
    return from;
  }

  function squareOf(from: number, end: number, level: number, left: number, top: number): NodeId {
    if (from === end) return EMPTY;
    if (level === BLOCK_LEVEL) return squares.addBlock(words, blocks[from]!.index);
    const x = left + SIDES[level - 1]!;
    const y = top + SIDES[level - 1]!;
    const sw = parted(from, end, y, true);
    const ne = parted(from, sw, x, false);
    const se = parted(sw, end, x, false);
    return squares.join(
      squareOf(from, ne, level - 1, left, top),
      squareOf(ne, sw, level - 1, x, top),
      squareOf(sw, se, level - 1, left, y),
      squareOf(se, end, level - 1, x, y),
    );
  }

  const { x = anchor.x, y = anchor.y, width = 0, height = 0 } = bounds ?? {};
  const reach = Math.max(anchor.x - x, anchor.y - y, x + width - anchor.x, y + height - anchor.y);
  let level = BLOCK_LEVEL + 1;
  while (SIDES[level - 1]! < reach) level++;
  return { root: squareOf(0, blocks.length, level, -SIDES[level - 1]!, -SIDES[level - 1]!), level };
}

/** Each different square is copied once. */
function copyOf({ store: from, root }: TreeCells, to: NodeStore): NodeId {
  const { words } = from;
  const copies = new Int32Array(from.ordinalCount);
  function copy(square: NodeId): NodeId {
    if (square === EMPTY) return EMPTY;
    return (copies[ordinalOf(square)] ||= isLeaf(square)
      ? to.addLeaf(words, -square)
      : to.join(
          copy(words[square]!),
          copy(words[square + 1]!),
          copy(words[square + 2]!),
          copy(words[square + 3]!),
        ));
  }
  return copy(root);
}

/** The same cells in a root of twice the side. */
export function padRoot(squares: NodeStore, { root, level }: Root): Root {
  const [nw, ne, sw, se] = [0, 1, 2, 3].map((at) => squares.quadrant(root, at));
  const larger = squares.join(
    squares.join(EMPTY, EMPTY, EMPTY, nw!),
    squares.join(EMPTY, EMPTY, ne!, EMPTY),
    squares.join(EMPTY, sw!, EMPTY, EMPTY),
    squares.join(se!, EMPTY, EMPTY, EMPTY),
  );
  return { root: larger, level: level + 1 };
}

/** The same cells in the smallest root that holds them. */
export function trimRoot(squares: NodeStore, { root, level }: Root): Root {
  for (; level > BLOCK_LEVEL; level--) {
    const { words } = squares;
    for (let outer = 0; outer < 4; outer++) {
      for (let inner = 0; inner < 4; inner++) {
        const isRim = inner !== 3 - outer;
        if (isRim && words[words[root + outer]! + inner] !== EMPTY) return { root, level };
      }
    }
    root = squares.joinCentre(words[root]!, words[root + 1]!, words[root + 2]!, words[root + 3]!);
  }
  return { root, level };
}
