// Adapters that wrap a `BlockVisitor`, and change the blocks on their way to it.
import type { Box, Point } from "../core/geometry.js";
import { BLOCK_SIDE, columnMask } from "./block-cells.js";
import type { BlockVisitor } from "./cells.js";

/**
 * Recuts the blocks to the 32x32 grid that has a corner at `corner`. A block that is out of line
 * with that grid is passed on as up to four parts, so `visit` may get the same position more than
 * once. Empty parts are skipped.
 *
 *   +------+------+
 *   |   +--|---+  |    The outer squares are the grid.
 *   +---|--+---|--+    The inner one is a block, which gives a part to each of them.
 *   |   +--|---+  |
 *   +------+------+
 */
export function realignBlocks(corner: Point, visit: BlockVisitor): BlockVisitor {
  const part = new Int32Array(BLOCK_SIDE);
  return (x, y, words, index) => {
    const across = (x - corner.x) & 31;
    const down = (y - corner.y) & 31;
    if ((across | down) === 0) return visit(x, y, words, index);
    // The words are copied, because `visit` may start a world, and that may overwrite them.
    const rows = words.slice(index, index + BLOCK_SIDE);
    for (let top = -down; top < BLOCK_SIDE; top += BLOCK_SIDE) {
      for (let left = -across; left < BLOCK_SIDE; left += BLOCK_SIDE) {
        let anyBits = 0;
        for (let row = 0; row < BLOCK_SIDE; row++) {
          const bits = (top + row) >>> 0 < BLOCK_SIDE ? rows[top + row]! : 0;
          const shifted = left > 0 ? bits >>> left : bits << -left;
          part[row] = shifted;
          anyBits |= shifted;
        }
        if (anyBits !== 0) visit(x + left, y + top, part, 0);
      }
    }
  };
}

/** Passes on only the cells in the box, and skips empty blocks. Rows outside it are never read. */
export function clipBlocks(box: Box | undefined, visit: BlockVisitor): BlockVisitor {
  if (!box) return visit;
  const part = new Int32Array(BLOCK_SIDE);
  return (x, y, words, index) => {
    const columns = columnMask(box, x);
    const end = Math.min(BLOCK_SIDE, box.y + box.height - y);
    let anyBits = 0;
    part.fill(0);
    for (let row = Math.max(0, box.y - y); row < end; row++) {
      const bits = words[index + row]! & columns;
      part[row] = bits;
      anyBits |= bits;
    }
    if (anyBits !== 0) visit(x, y, part, 0);
  };
}
