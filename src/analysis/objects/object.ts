// An object is a still life, an oscillator or a spaceship. Since it repeats, its cells are known at
// any generation, for as long as nothing disturbs it.
import type { CellList } from "../../cells/cell-list.js";
import { modulo } from "../../core/arithmetic.js";
import { added, type Box, isZero, moved, type Point, scaled, union } from "../../core/geometry.js";
import { cellOfGrid, type Topology } from "../../rules/topology.js";
import type { Cycle } from "../repeats/cycle-detector.js";

export const OBJECT_KINDS = ["still life", "oscillator", "spaceship"] as const;
export type ObjectKind = (typeof OBJECT_KINDS)[number];

/** All the objects that have the same shape and orientation are of one type. */
export interface ObjectType extends Cycle {
  /** Its apgcode. An object that lasts only because of a grid's edges has none. */
  code: string | null;
  /** Its common name, or else its code. */
  name: string | null;
  /** Its cells at each generation of one period. */
  phases: CellList[];
}

/** Cells that count from `origin`, which may be further out than a `CellList` can reach. */
export interface PlacedCells {
  cells: CellList;
  origin: Point;
}

/** It is in its type's first phase at `generation`. */
export interface LifeObject {
  type: ObjectType;
  origin: Point;
  generation: number;
}

/**
 * What a world holds at one generation. Each live cell is in one object, or in one active cluster.
 */
export interface Census {
  objects: LifeObject[];
  active: PlacedCells[];
}

export function kindOf({ period, shift }: Cycle): ObjectKind {
  if (!isZero(shift)) return "spaceship";
  return period === 1 ? "still life" : "oscillator";
}

export function cellsOf(object: LifeObject, generation: number): PlacedCells {
  const { phases, period, shift } = object.type;
  const age = generation - object.generation;
  const phase = modulo(age, period);
  const periods = (age - phase) / period;
  const isInPlace = periods === 0 || isZero(shift);
  const origin = isInPlace ? object.origin : added(object.origin, scaled(shift, periods));
  return { cells: phases[phase]!, origin };
}

export function boundsOf({ cells, origin }: PlacedCells): Box {
  return moved(cells.bounds()!, origin);
}

/**
 * Visits the cells where they really are, which for those past a joined edge is across the grid.
 */
export function forEachOnGrid(
  { cells, origin }: PlacedCells,
  topology: Topology,
  visit: (cell: Point) => void,
): void {
  cells.forEach((x, y) => visit(cellOfGrid(topology, origin.x + x, origin.y + y)!));
}

/**
 * Gives the box of all an object's phases, as seen by someone who moves with it at a steady speed.
 */
export function envelopeOf({ type, origin, generation }: LifeObject, now: number): Box {
  const { phases, period, shift } = type;
  const boxes = phases.map((cells, age) =>
    moved(cells.bounds()!, scaled(shift, (now - generation - age) / period)),
  );
  return moved(
    boxes.reduce((all, box) => union(all, box)),
    origin,
  );
}
