import { type Box, overlap } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import { type BoundedGrid, cellAcross } from "../rules/bounded-grid.js";
import type { Rule } from "../rules/rule.js";
import { BoundedWorld } from "./bounded-world.js";
import type { CellList } from "../cells/cell-list.js";
import { PlaneWorld } from "./plane-world.js";
import { TubeWorld } from "./tube-world.js";
import type { World } from "./world.js";

/** A rule and the space that it runs in: all that it takes to make a world. */
export interface Universe {
  rule: Rule;
  /** How the edges join and where they lie. Absent on the unbounded plane. */
  bounded?: { grid: BoundedGrid; box: Box };
}

/** Along which axes space goes on for ever. */
export function openAxes({ bounded }: Universe): { x: boolean; y: boolean } {
  return { x: !bounded?.grid.width, y: !bounded?.grid.height };
}

/** A world at generation 0 with the grid's top left at (0, 0). Cells beyond an edge are dropped. */
export function worldFromGrid(universe: Universe, { width, height, cells }: Grid): World {
  const whole = { x: 0, y: 0, width, height };
  const world = emptyWorld(universe, whole, 0);
  const kept = universe.bounded ? overlap(whole, universe.bounded.box) : whole;
  for (let y = kept.y; y < kept.y + kept.height; y++) {
    setRow(world, cells.subarray(y * width, y * width + kept.x + kept.width), kept.x, y);
  }
  return world;
}

export function worldFromCells(universe: Universe, cells: CellList, generation: number): World {
  const start = cells.bounds() ?? { x: 0, y: 0, width: 0, height: 0 };
  const world = emptyWorld(universe, start, generation);
  cells.forEach((x, y, state) => world.set(x, y, state));
  return world;
}

function setRow(world: World, states: Uint8Array, from: number, y: number): void {
  for (let x = from; x < states.length; x++) if (states[x] !== 0) world.set(x, y, states[x]!);
}

function emptyWorld({ rule, bounded }: Universe, start: Box, generation: number): World {
  if (!bounded) return new PlaneWorld(rule, generation);
  const { grid, box } = bounded;
  if (grid.width === 0 || grid.height === 0) {
    return new TubeWorld(rule, grid, box, start, generation);
  }
  return new BoundedWorld(rule, box, (x, y) => cellAcross(grid, x, y), generation);
}
