// The interface between the engines, which run a pattern, and everything that looks at its cells.
import { CellList } from "../cells/cell-list.js";
import type { BlockVisitor, CellSource, CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import type { TreeCells } from "../cells/tree-cells.js";
import type { Box } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import type { Universe } from "./universe.js";

/** Cells that evolve. One world can be the `cells` that start another, on any engine. */
export interface World extends LiveCells {
  readonly generation: number;
  /**
   * The cost of the run so far, where stepping 32 cells of Conway's Life costs 1. It is counted
   * and not timed, so that whatever depends on it is the same on every machine.
   */
  readonly work: number;
  /**
   * Moves on toward generation `limit`, and never past it. An engine that steps moves by one
   * generation. One that leaps may move by many, or need several calls to move at all. So callers
   * loop, and yield to the event loop between the calls.
   */
  advance(limit: number): void;
  population(): number;
  stateAt(x: number, y: number): number;
  /** Visits the live cells, or only those in a box, in an order that is the engine's own. */
  forEach(visit: CellVisitor, within?: Box): void;
  forEachBlock?(visit: BlockVisitor, within?: Box): boolean;
  /** Overwrites `states`, which has the size of `box`, with the states of the cells in it. */
  paint(box: Box, states: Raster): void;
  /** Adds each live cell to the count of the grid's square that it lies in. */
  countInto(grid: DensityGrid): void;

  /** The cells as a quadtree. A world has this if it may hold more cells than can be listed. */
  readonly tree?: TreeCells;
  /** How much of `LIMITS.planeBlocks` is taken. A world has this if its memory grows with area. */
  readonly blocksInUse?: number;
}

/**
 * Quicker ways of working, which change the order of a world's cells or the work that it counts. A
 * search's answer depends on those, so each is off unless the caller asks. See core/compat.ts.
 */
export interface EngineOptions {
  /** The engine may read the cells in any order, and so its world may list them in another. */
  inAnyOrder?: boolean;
  /** The world may count its work in a cheaper way, which comes to about the same. */
  approximatesWork?: boolean;
}

/**
 * Starts a world, or returns undefined if this engine cannot run that universe. Cells beyond an
 * edge are dropped.
 */
export type Engine = (
  universe: Universe,
  cells: LiveCells,
  generation: number,
  options?: EngineOptions,
) => World | undefined;

/** Starts a world as an `Engine` does, but for any universe. */
export type WorldStarter = (...given: Parameters<Engine>) => World;

/** Implements `World.paint` for a world that has no faster way. */
export function paintByCell(world: World, box: Box, { bytes }: Raster): void {
  bytes.fill(0);
  world.forEach((x, y, state) => (bytes[(y - box.y) * box.width + (x - box.x)] = state), box);
}

/** Implements `World.countInto` for a world that has no faster way. */
export function countByCell(world: World, grid: DensityGrid): void {
  const { box } = grid;
  world.forEach((x, y) => grid.add(x - box.x, y - box.y, 1), box);
}

/** Gives access to the world's cells in a box, or to all of them, without copying any. */
export function cellsWithin(world: World, box: Box | undefined): CellSource {
  return {
    forEach: (visit) => world.forEach(visit, box),
    forEachBlock: (visit) => world.forEachBlock?.(visit, box) ?? false,
  };
}

export function listCells(world: World, within?: Box): CellList {
  const list = new CellList(world.population());
  world.forEach((x, y, state) => list.add(x, y, state), within);
  return list;
}

/** The population as a bigint. `World.population` is rounded once it passes 2^53. */
export function countExactPopulation(world: Pick<World, "tree" | "population">): bigint {
  return world.tree?.exactPopulation() ?? BigInt(world.population());
}
