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
   * Moves on by one generation, and never past `limit`. An engine that leaps may go further, or need
   * several calls to move at all. Callers loop, and let signals through between the calls.
   */
  advance(limit: number): void;
  population(): number;
  stateAt(x: number, y: number): number;
  /** In no particular order. */
  forEach(visit: CellVisitor, within?: Box): void;
  forEachBlock?(visit: BlockVisitor, within?: Box): boolean;
  /** Overwrites `states`, which has the size of `box`, with the states of the cells in it. */
  paint(box: Box, states: Raster): void;
  /** Adds the live cells to the counts. */
  countInto(into: DensityGrid): void;

  /** Of a world that may have more cells than can be listed. */
  readonly tree?: TreeCells;
  /** Of a world whose memory grows with its area: how much of `LIMITS.planeBlocks` is taken. */
  readonly blocksInUse?: number;
}

/**
 * Starts a world, or gives undefined when it cannot run that universe. Cells beyond an edge are
 * dropped. The order in which it takes them decides the order in which it lists its own, and that decides ties in a
 * search. So it may take them `inAnyOrder`, which is quicker, only if it is told so.
 */
export type Engine = (
  universe: Universe,
  cells: LiveCells,
  generation: number,
  inAnyOrder?: boolean,
) => World | undefined;

export type WorldStarter = (...given: Parameters<Engine>) => World;

/** `World.paint`, for a world that has no faster way. */
export function paintByCell(world: World, box: Box, { bytes }: Raster): void {
  bytes.fill(0);
  world.forEach((x, y, state) => (bytes[(y - box.y) * box.width + (x - box.x)] = state), box);
}

/** Likewise `World.tally`. */
export function countByCell(world: World, into: DensityGrid): void {
  const { box } = into;
  world.forEach((x, y) => into.add(x - box.x, y - box.y, 1), box);
}

/** With no box, it is the whole world. */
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

/** As `World.population`, but never rounded. */
export function countExactPopulation(world: Pick<World, "tree" | "population">): bigint {
  return world.tree?.exactPopulation() ?? BigInt(world.population());
}
