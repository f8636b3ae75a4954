import { modulo } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import type { Box, Point, Size } from "../core/geometry.js";

/** Where the world ends. `grid` says how the edges join, and `box` where they lie. */
export type Topology =
  | { kind: "plane" }
  | {
      kind: "bounded";
      grid: BoundedGrid;
      box: Box;
      /** A rule with B0 runs as it is written, with no stand-ins. */
      skipsB0Emulation?: boolean;
    };

export const PLANE: Topology = { kind: "plane" };

export function gridOf(topology: Topology): BoundedGrid | undefined {
  return topology.kind === "bounded" ? topology.grid : undefined;
}

/** The axes along which the world has no end: both on the plane, and one on a tube. */
export function openAxes(topology: Topology): { x: boolean; y: boolean } {
  const grid = gridOf(topology);
  return { x: !grid?.width, y: !grid?.height };
}

export function isClosed(topology: Topology): boolean {
  const open = openAxes(topology);
  return !open.x && !open.y;
}

// Golly's bounded grids, the suffix of a rule such as B3/S23:T30,20.

/** A side of 0 is unbounded. */
export interface BoundedGrid extends Size {
  shape: "dead-edged" | "torus" | "klein" | "cross" | "sphere";
  /** How far a cell slides along the top and bottom edges (x) or the sides (y) as it crosses. */
  shift?: Point;
  /** The Klein bottle's reversed pair of edges: x is the top and bottom. */
  twist?: "x" | "y";
}

const SHAPES = { p: "dead-edged", t: "torus", k: "klein", c: "cross", s: "sphere" } as const;
const SUFFIX = /^([ptkcs])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$/;

/** `suffix` is what follows the colon, in lower case and without blanks. */
export function readBoundedGrid(suffix: string): BoundedGrid | undefined {
  const match = SUFFIX.exec(suffix);
  if (!match) throw invalidGrid("Write it as :T30,20, with P, T, K, C or S before the size.");
  const [, letter, w, twistX, shiftX, h, twistY, shiftY] = match;
  const shape = SHAPES[letter as keyof typeof SHAPES];
  const [width, height] = [Number(w), Number(h ?? w)];
  const shift = { x: Number(shiftX ?? 0), y: Number(shiftY ?? 0) };
  const unbounded = width === 0 || height === 0;

  if (unbounded && shape !== "dead-edged" && shape !== "torus") {
    throw invalidGrid("Only :P and :T may have a side of 0.");
  }
  if ((twistX || twistY) && (shape !== "klein" || (twistX && twistY))) {
    throw invalidGrid("Only :K takes a *, on one of its sides.");
  }
  if (shape === "sphere" && width !== height)
    throw invalidGrid("A sphere has one size, as in :S30.");
  if (shift.x || shift.y) {
    const shiftable = (shape === "torus" || shape === "klein") && !unbounded;
    if (!shiftable || (shift.x && shift.y) || !Number.isSafeInteger(shift.x + shift.y)) {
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
  const side = (length: number, axis: "x" | "y") => {
    const by = shift?.[axis] ?? 0;
    return `${length}${twist === axis ? "*" : ""}${by > 0 ? "+" : ""}${by || ""}`;
  };
  const letter = Object.entries(SHAPES).find(([, each]) => each === shape)![0];
  return `:${letter.toUpperCase()}${side(width, "x")},${side(height, "y")}`;
}

/** The cell that lies at (x, y), one step outside the grid; undefined when it is always dead. */
export function cellAcrossEdge(grid: BoundedGrid, x: number, y: number): Point | undefined {
  const { shape, width, height, shift = { x: 0, y: 0 }, twist } = grid;
  if (shape === "dead-edged") return undefined;
  const crossX = Math.floor(x / width);
  const crossY = Math.floor(y / height);
  const wrapped = (at: Point) => ({ x: modulo(at.x, width), y: modulo(at.y, height) });

  if (shape === "torus") return wrapped({ x: x + crossY * shift.x, y: y + crossX * shift.y });
  if (shape === "klein") {
    // Golly 3.3 shifts this way when it runs, though the drawing in its help shifts the other way.
    if (twist === "x" && crossY) return wrapped({ x: -1 - x - shift.x, y });
    if (twist === "y" && crossX) return wrapped({ x, y: -1 - y - shift.y });
    return wrapped({ x, y });
  }
  // On a cross-surface and a sphere each corner cell is its own diagonal neighbour.
  if (crossX && crossY) return { x: x - crossX, y: y - crossY };
  if (shape === "sphere") return { x: y - crossY, y: x - crossX };
  return wrapped(crossY ? { x: -1 - x, y } : { x, y: -1 - y });
}

/** Each place just outside a closed grid that shows one of its cells, and that cell. */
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
