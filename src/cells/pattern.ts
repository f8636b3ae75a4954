import {
  type Box,
  type Corners,
  type Offset,
  type Point,
  type Size,
  union,
} from "../core/geometry.js";
import type { Rule } from "../rules/rule.js";
import type { BoundedGrid } from "../rules/topology.js";
import type { Cells } from "./cells.js";

/** What a run starts from. The top left of the pattern's box is at (0, 0). */
export interface Pattern {
  /** The name given inside the file, or else the file's name. It is always one printable line. */
  name: string;
  /** The input format that it was read as. */
  format: string;
  rule: Rule;
  cells: Cells;
  /** The size of the pattern's box, which holds its live cells and any dead ones a table lists. */
  size: Size;
  /** The row and column that the file gives to the box's bottom-left cell. Rows count upward. */
  corner: Offset;
  /** If the file is a drawing, the row of its first line, which may have no live cell. */
  topRow?: number;
  /** Whether it is a random soup, which is made to fill a board and so has no size of its own. */
  isSoup: boolean;
  /**
   * It is present if other patterns were added to it, each of which the user will expect to see. It
   * has the size of each one's live cells.
   */
  addedSizes?: Size[];
  /** The bounded grid that the rule's suffix names, such as the torus in B3/S23:T8,8. */
  ownGrid?: BoundedGrid;
  /** Where the file puts that grid's top-left cell. */
  ownGridAt?: Point;
  /** The text of each block of its LifeViewer script. Any warning is among `warnings` too. */
  script?: { blocks: string[]; warning: string | undefined };
  warnings: string[];
}

export function boxOf({ size }: Pattern): Box {
  return { x: 0, y: 0, ...size };
}

/** The position in the world of the cell that the file calls row 0, column 0. */
export function originOf({ corner, size }: Pattern): Point {
  return { x: 0 - corner.c, y: size.height - 1 + corner.r };
}

/** Converts one of the file's own rows and columns to a cell of the world. */
export function toWorldCell(pattern: Pattern, { r, c }: Offset): Point {
  const origin = originOf(pattern);
  return { x: origin.x + c, y: origin.y - r };
}

/** The inverse of `toWorldCell`. */
export function toOffset(pattern: Pattern, { x, y }: Point): Offset {
  const origin = originOf(pattern);
  return { r: origin.y - y, c: x - origin.x };
}

export function toWorldBox(pattern: Pattern, [a, b]: Corners): Box {
  const boxAt = (corner: Offset) => ({ ...toWorldCell(pattern, corner), width: 1, height: 1 });
  return union(boxAt(a), boxAt(b));
}
