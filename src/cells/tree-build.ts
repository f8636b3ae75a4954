// The ways to make a quadtree: from blocks, from another store, and with a larger or smaller root.
import { bitLength } from "../core/arithmetic.js";
import type { Point } from "../core/geometry.js";
import { type Block, BlockCells } from "./block-cells.js";
import { blocksOf } from "./builder.js";
import type { LiveCells } from "./cells.js";
import { EMPTY, isLeaf, ordinalOf, SIDES, type Square, Squares } from "./squares.js";
import { BLOCK_LEVEL, TreeCells } from "./tree-cells.js";

/** A square whose centre is a tree's anchor. */
export interface Root {
  root: Square;
  level: number;
}

export function squaresFor(states: number): Squares {
  return new Squares(bitLength(states - 1));
}

/** A copy of the cells in a new store. They are listed only if they are stored around another anchor. */
export function treeOf(cells: LiveCells, states: number, anchor: Point): TreeCells {
  const squares = squaresFor(states);
  const isAnchored = (at: Point) => at.x === anchor.x && at.y === anchor.y;
  if (cells instanceof TreeCells && isAnchored(cells.anchor)) {
    const root = copyOf(cells, squares);
    return new TreeCells(squares, root, cells.level, anchor);
  }
  const isReady =
    cells instanceof BlockCells &&
    isAnchored(cells.anchor) &&
    cells.stored.digits === squares.digits;
  const blocks = isReady ? cells : blocksOf(cells, states, anchor);
  const { root, level } = rootOfBlocks(blocks, squares);
  return new TreeCells(squares, root, level, anchor);
}

function rootOfBlocks({ stored, anchor }: BlockCells, squares: Squares): Root {
  const { words, bounds } = stored;
  const blocks = stored.blockRows.flat();

  function squareOf(inside: Block[], level: number, left: number, top: number): Square {
    if (inside.length === 0) return EMPTY;
    if (level === BLOCK_LEVEL) return squares.blockOf(words, inside[0]!.index);
    const half = SIDES[level - 1]!;
    const parts: Block[][] = [[], [], [], []];
    for (const block of inside) {
      const isEast = block.left - anchor.x >= left + half;
      const isSouth = block.top - anchor.y >= top + half;
      parts[(isEast ? 1 : 0) + (isSouth ? 2 : 0)]!.push(block);
    }
    const quarter = (at: number) =>
      squareOf(parts[at]!, level - 1, left + (at & 1) * half, top + (at >> 1) * half);
    return squares.join(quarter(0), quarter(1), quarter(2), quarter(3));
  }

  const { x = anchor.x, y = anchor.y, width = 0, height = 0 } = bounds ?? {};
  const reach = Math.max(anchor.x - x, anchor.y - y, x + width - anchor.x, y + height - anchor.y);
  let level = BLOCK_LEVEL + 1;
  while (SIDES[level - 1]! < reach) level++;
  return { root: squareOf(blocks, level, -SIDES[level - 1]!, -SIDES[level - 1]!), level };
}

/** Each different square is copied once. */
function copyOf({ squares: from, root }: TreeCells, to: Squares): Square {
  const { words } = from;
  const copies = new Int32Array(from.ordinals);
  function copy(square: Square): Square {
    if (square === EMPTY) return EMPTY;
    return (copies[ordinalOf(square)] ||= isLeaf(square)
      ? to.leafOf(words, -square)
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
export function padded(squares: Squares, { root, level }: Root): Root {
  const [nw, ne, sw, se] = [0, 1, 2, 3].map((at) => squares.quarter(root, at));
  const larger = squares.join(
    squares.join(EMPTY, EMPTY, EMPTY, nw!),
    squares.join(EMPTY, EMPTY, ne!, EMPTY),
    squares.join(EMPTY, sw!, EMPTY, EMPTY),
    squares.join(se!, EMPTY, EMPTY, EMPTY),
  );
  return { root: larger, level: level + 1 };
}

/** The same cells in the smallest root that holds them. */
export function trimmed(squares: Squares, { root, level }: Root): Root {
  for (; level > BLOCK_LEVEL; level--) {
    const { words } = squares;
    for (let outer = 0; outer < 4; outer++) {
      for (let inner = 0; inner < 4; inner++) {
        const isRim = inner !== 3 - outer;
        if (isRim && words[words[root + outer]! + inner] !== EMPTY) return { root, level };
      }
    }
    root = squares.middleOf(words[root]!, words[root + 1]!, words[root + 2]!, words[root + 3]!);
  }
  return { root, level };
}
