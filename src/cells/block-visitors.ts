import type { Box, Point } from "../core/geometry.js";
import { BLOCK_SIDE, columnMask } from "./block-cells.js";
import type { BlockVisitor } from "./cells.js";

/** Passes each block on in parts, as blocks that have a corner in line with `corner`. No part is empty. */
export function realignBlocks(corner: Point, visit: BlockVisitor): BlockVisitor {
  const part = new Int32Array(BLOCK_SIDE);
  return (x, y, words, index) => {
    const across = (x - corner.x) & 31;
    const down = (y - corner.y) & 31;
    if ((across | down) === 0) return visit(x, y, words, index);
    // The first part that is passed on may start a world, and that may write over the words.
    const rows = words.slice(index, index + BLOCK_SIDE);
    for (let top = -down; top < BLOCK_SIDE; top += BLOCK_SIDE) {
      for (let left = -across; left < BLOCK_SIDE; left += BLOCK_SIDE) {
        let any = 0;
        for (let row = 0; row < BLOCK_SIDE; row++) {
          const bits = (top + row) >>> 0 < BLOCK_SIDE ? rows[top + row]! : 0;
          any |= part[row] = left > 0 ? bits >>> left : bits << -left;
        }
        if (any !== 0) visit(x + left, y + top, part, 0);
      }
    }
  };
}

/** Passes on only the cells in the box, and no empty block. A row outside it is never read. */
export function clipBlocks(box: Box | undefined, visit: BlockVisitor): BlockVisitor {
  if (!box) return visit;
  const part = new Int32Array(BLOCK_SIDE);
  return (x, y, words, index) => {
    const columns = columnMask(box, x);
    const end = Math.min(BLOCK_SIDE, box.y + box.height - y);
    let any = 0;
    part.fill(0);
    for (let row = Math.max(0, box.y - y); row < end; row++)
      any |= part[row] = words[index + row]! & columns;
    if (any !== 0) visit(x, y, part, 0);
  };
}
