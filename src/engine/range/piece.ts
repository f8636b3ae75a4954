import type { CellVisitor } from "../../cells/cells.js";
import { areaOf, type Box, isInside, moved, overlap, type Point } from "../../core/geometry.js";

/** A box of a world's cells, with a byte for each state, row by row. */
export class Piece {
  population = 0;
  /** The bounds of its live cells, which may be smaller than `box`. */
  liveBox: Box;

  constructor(
    readonly box: Box,
    readonly states = new Uint8Array(areaOf(box)),
  ) {
    this.liveBox = box;
  }

  indexOf(x: number, y: number): number {
    return ((y - this.box.y) * this.box.width + x - this.box.x) | 0;
  }

  stateAt(x: number, y: number): number {
    return isInside(this.liveBox, x, y) ? this.states[this.indexOf(x, y)]! : 0;
  }

  /** Returns the same cells at another position. They are shared, not copied. */
  movedBy(shift: Point): Piece {
    const piece = new Piece(moved(this.box, shift), this.states);
    piece.liveBox = moved(this.liveBox, shift);
    return piece;
  }

  forEach(visit: CellVisitor, within = this.liveBox): void {
    const { states } = this;
    const { x: left, y: top, width, height } = overlap(this.liveBox, within);
    for (let y = top; width > 0 && y < top + height; y++) {
      for (let x = left, at = this.indexOf(x, y); x < left + width; x++, at++)
        if (states[at] !== 0) visit(x, y, states[at]!);
    }
  }
}
