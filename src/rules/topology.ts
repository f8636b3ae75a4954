// Where a world ends: nowhere, or at the edges of one of Golly's bounded grids. A grid is written
// as a suffix of the rule, as in B3/S23:T30,20, and its shape says which cell lies across each
// edge. Here are two 4x3 grids, each inside the ring of cells that its edge cells see:
//
//     Torus, :T4,3      Klein bottle, :K4*,3
//
//     L | IJKL | I      I | LKJI | L
//     --+------+--      --+------+--
//     D | ABCD | A      D | ABCD | A
//     H | EFGH | E      H | EFGH | E
//     L | IJKL | I      L | IJKL | I
//     --+------+--      --+------+--
//     D | ABCD | A      A | DCBA | D
//
// A Klein bottle reverses one pair of edges, and a cross-surface reverses both. A sphere joins the
// top edge to the left, and the bottom edge to the right.
import { modulo } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { added, type Box, type Point, type Size, vectorBetween } from "../core/geometry.js";

/** In a bounded world, `grid` says how the edges join, and `box` says where they lie. */
export type Topology =
  | { kind: "plane" }
  | {
      kind: "bounded";
      grid: BoundedGrid;
      box: Box;
      /** Whether a rule with B0 runs as it is written, and not by its emulating rules. */
      skipsB0Emulation?: boolean;
    };

export const PLANE: Topology = { kind: "plane" };

export function gridOf(topology: Topology): BoundedGrid | undefined {
  return topology.kind === "bounded" ? topology.grid : undefined;
}

/** Tells along which axes the world has no end: both on the plane, and one on a tube. */
export function openAxes(topology: Topology): { x: boolean; y: boolean } {
  const grid = gridOf(topology);
  return { x: !grid?.width, y: !grid?.height };
}

/** Whether the world is finite along both axes. */
export function isClosed(topology: Topology): boolean {
  const open = openAxes(topology);
  return !open.x && !open.y;
}

/** A width or a height of 0 means that the grid is unbounded along that axis. */
export interface BoundedGrid extends Size {
  shape: "dead-edged" | "torus" | "klein" | "cross" | "sphere";
  /** How far a cell slides along the top and bottom edges (x) or the sides (y) as it crosses. */
  shift?: Point;
  /** Which edges of a Klein bottle are reversed: the top and bottom (x) or the sides (y). */
  twist?: "x" | "y";
}

const SHAPES = { p: "dead-edged", t: "torus", k: "klein", c: "cross", s: "sphere" } as const;
/** A shape's letter, a width and perhaps a height. Each side may have a twist (*) and a shift. */
const SUFFIX = /^([ptkcs])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$/;

/**
 * `suffix` is what follows the colon, in lower case and without blanks. The result is undefined if
 * both sides are 0, since that is the plane.
 */
export function readBoundedGrid(suffix: string): BoundedGrid | undefined {
  const match = SUFFIX.exec(suffix);
  if (!match) throw invalidGrid("Write it as :T30,20, with P, T, K, C or S before the size.");
  const [, letter, w, twistX, shiftX, h, twistY, shiftY] = match;
  const shape = SHAPES[letter as keyof typeof SHAPES];
  const width = Number(w);
  const height = Number(h ?? w);
  const shift = { x: Number(shiftX ?? 0), y: Number(shiftY ?? 0) };
  const hasOpenSide = width === 0 || height === 0;

  if (hasOpenSide && shape !== "dead-edged" && shape !== "torus") {
    throw invalidGrid("Only :P and :T may have a side of 0.");
  }
  if ((twistX || twistY) && (shape !== "klein" || (twistX && twistY))) {
    throw invalidGrid("Only :K takes a *, on one of its sides.");
  }
  if (shape === "sphere" && width !== height)
    throw invalidGrid("A sphere has one size, as in :S30.");
  if (shift.x || shift.y) {
    const canShift = (shape === "torus" || shape === "klein") && !hasOpenSide;
    if (!canShift || (shift.x && shift.y) || !Number.isSafeInteger(shift.x + shift.y)) {
      throw invalidGrid("Only :T and :K take a shift, on one side, and neither side may be 0.");
    }
  }
  if (width === 0 && height === 0) return undefined;
  if (shape !== "klein") return { shape, width, height, shift };

  // Golly shifts a Klein bottle by one at most, and only along a twisted edge of even length.
  const twist = twistX ? "x" : "y";
  const x = twist === "x" && width % 2 === 0 && shift.x % width !== 0 ? 1 : 0;
  const y = twist === "y" && height % 2 === 0 && shift.y % height !== 0 ? 1 : 0;
  return { shape, width, height, twist, shift: { x, y } };
}

export function formatGridSuffix({ shape, width, height, shift, twist }: BoundedGrid): string {
  if (shape === "sphere") return `:S${width}`;
  const formatSide = (length: number, axis: "x" | "y") => {
    const by = shift?.[axis] ?? 0;
    return `${length}${twist === axis ? "*" : ""}${by > 0 ? "+" : ""}${by || ""}`;
  };
  const letter = Object.entries(SHAPES).find(([, each]) => each === shape)![0];
  return `:${letter.toUpperCase()}${formatSide(width, "x")},${formatSide(height, "y")}`;
}

/**
 * Finds which of the grid's cells appears at (x, y), a point just outside the grid. The result
 * is undefined if that point is always dead. Points count from the grid's top left cell.
 */
export function cellAcrossEdge(grid: BoundedGrid, x: number, y: number): Point | undefined {
  const { shape, width, height, shift = { x: 0, y: 0 }, twist } = grid;
  if (shape === "dead-edged") return undefined;
  // Each of these is -1 before the first edge, 1 past the last, and 0 between them.
  const crossX = Math.floor(x / width);
  const crossY = Math.floor(y / height);
  const wrap = (at: Point) => ({ x: modulo(at.x, width), y: modulo(at.y, height) });

  if (shape === "torus") return wrap({ x: x + crossY * shift.x, y: y + crossX * shift.y });
  if (shape === "klein") {
    // Golly 3.3 shifts this way when it runs, though the drawing in its help shifts the other way.
    if (twist === "x" && crossY) return wrap({ x: -1 - x - shift.x, y });
    if (twist === "y" && crossX) return wrap({ x, y: -1 - y - shift.y });
    return wrap({ x, y });
  }
  const mirrored = {
    x: crossX ? modulo(-1 - x, width) : x,
    y: crossY ? modulo(-1 - y, height) : y,
  };
  // On a cross-surface and a sphere each corner cell is its own diagonal neighbour.
  if (crossX && crossY) return mirrored;
  if (shape === "sphere") return { x: mirrored.y, y: mirrored.x };
  return wrap(crossY ? { x: -1 - x, y } : { x, y: -1 - y });
}

export function isOnGrid(topology: Topology, x: number, y: number): boolean {
  if (topology.kind === "plane") return true;
  const { grid, box } = topology;
  return (
    (grid.width === 0 || (x >= box.x && x < box.x + grid.width)) &&
    (grid.height === 0 || (y >= box.y && y < box.y + grid.height))
  );
}

/**
 * As `cellAcrossEdge`, but for a point of the world, which may be on the grid, and for a tube too.
 */
export function cellOfGrid(topology: Topology, x: number, y: number): Point | undefined {
  if (topology.kind === "plane" || isOnGrid(topology, x, y)) return { x, y };
  const { grid, box } = topology;
  // Along its open axis, a tube is taken to be one cell long, and to be where the point is.
  const corner = { x: grid.width ? box.x : x, y: grid.height ? box.y : y };
  const closed = { ...grid, width: grid.width || 1, height: grid.height || 1 };
  const cell = cellAcrossEdge(closed, x - corner.x, y - corner.y);
  return cell && added(cell, corner);
}

/**
 * Gives the whole turns round a torus that bring a point onto it. On any other grid there are none.
 */
export function turnsBackOf(topology: Topology, point: Point): Point {
  const cell = { x: Math.floor(point.x), y: Math.floor(point.y) };
  const isTorus = gridOf(topology)?.shape === "torus";
  return vectorBetween(cell, isTorus ? cellOfGrid(topology, cell.x, cell.y)! : cell);
}

/** Visits each point just outside a closed grid at which one of its cells, `source`, appears. */
export function forEachBorderCell(
  grid: BoundedGrid,
  visit: (x: number, y: number, source: Point) => void,
): void {
  const { width, height } = grid;
  for (let y = -1; y <= height; y++) {
    const stride = y < 0 || y === height ? 1 : width + 1;
    for (let x = -1; x <= width; x += stride) {
      const source = cellAcrossEdge(grid, x, y);
      if (source) visit(x, y, source);
    }
  }
}

function invalidGrid(remedy: string): LifeError {
  return new LifeError("input", "has an invalid bounded grid", remedy);
}
