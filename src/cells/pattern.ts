import type { Box, Offset, Point, Size } from "../core/geometry.js";
import type { Rule } from "../rules/rule.js";
import type { BoundedGrid } from "../rules/topology.js";
import type { Cells } from "./cells.js";

/** What a run starts from. The top left of the pattern's box is at (0, 0). */
export interface Pattern {
  /** The name that the file gives, or else the file's own. Always one printable line. */
  name: string;
  /** The input format that it was read as. */
  format: string;
  rule: Rule;
  cells: Cells;
  /** Of its box, which holds the live cells and any dead ones that a table lists. */
  size: Size;
  /** The file's coordinates for the box's bottom-left cell. */
  corner: Offset;
  /** A soup is made to fill a board, so it has no size of its own. */
  isSoup: boolean;
  /** The bounded grid in the rule's suffix. */
  ownGrid?: BoundedGrid;
  /** Where the file puts that grid's top-left cell. */
  ownGridAt?: Point;
  warnings: string[];
}

export function boxOf({ size }: Pattern): Box {
  return { x: 0, y: 0, ...size };
}

/** Where the file's row 0 and column 0 meet. */
export function originOf({ corner, size }: Pattern): Point {
  return { x: 0 - corner.c, y: size.height - 1 + corner.r };
}
