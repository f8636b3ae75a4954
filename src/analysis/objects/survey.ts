// Finds the objects that last for a while, in the way that Catagolue takes its census. The world is
// run on, and the cells that are ever alive in that time, which are its envelope, are split into
// clusters. No two clusters can have affected each other, so each is then identified alone.
//
// One generation would not do, because an object can be in several pieces. A queen bee shuttle is
// mostly two blocks and a reaction, and its envelope joins them. The cells that are identified are
// those at the end of the run, because only then has the envelope joined a ship to the sparks that
// it drops.
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { copyToBlocks } from "../../cells/builder.js";
import type { Cells } from "../../cells/cells.js";
import { isZero, type Point } from "../../core/geometry.js";
import { startWorld } from "../../engine/engines.js";
import { effectiveRulesOf, shiftableAxesOf } from "../../world/universe.js";
import { listCells } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import { blockCornerOf, CellPool } from "./cell-pool.js";
import { type Classifier, hasExploded } from "./classifier.js";
import { cellsOf, type LifeObject, type PlacedCells } from "./object.js";

/** A survey ends early if the whole world repeats with a period that divides this. */
const LIKELY_PERIODS = 120;

export interface Survey {
  objects: LifeObject[];
  /** The other clusters, as they are at the end. */
  others: PlacedCells[];
  /** How many generations were run. They are fewer than were asked for if the whole repeated. */
  length: number;
  /** The cells after that time. */
  end: Cells;
}

/** It stops early once it has gone through `maxCells` cells, dead ones included. */
export async function survey(
  classifier: Classifier,
  cells: Cells,
  generation: number,
  maxLength: number,
  maxCells = Infinity,
): Promise<Survey> {
  const { universe, scheduler } = classifier;
  const { topology } = universe;
  const world = startWorld(universe, cells, generation, { inAnyOrder: true });
  const first = new Matcher(listCells(world));
  const axes = shiftableAxesOf(universe);
  const ruleCount = effectiveRulesOf(universe.rule, topology).length;
  const envelope = new CellPool(topology, cells);
  let blocks = 0;
  let length = 0;
  let shift: Point | undefined;
  while (!shift && length < maxLength && blocks * BLOCK_SIDE * BLOCK_SIDE < maxCells) {
    world.advance(generation + ++length);
    blocks += envelope.addAll(world);
    // On a board these two tests cost more than the step, so they are not made at every one.
    const isLikelyPeriod = LIKELY_PERIODS % length === 0 || length === maxLength;
    if (isLikelyPeriod && length % ruleCount === 0) shift = first.findShift(world, axes);
    const mayGiveUp = maxCells < Infinity && length % 16 === 0;
    if (mayGiveUp && hasExploded(world.population(), cells.population)) break;
    if (scheduler.due) await scheduler.yield();
  }

  const end = copyToBlocks(world, 2, blockCornerOf(topology));
  const atStart = new CellPool(topology, cells);
  // Some objects have formed meanwhile, and on a grid some do not run as they would on the plane.
  const hasLasted = (object: LifeObject) => atStart.hasAll(cellsOf(object, generation));
  const objects: LifeObject[][] = [];
  const others: PlacedCells[] = [];
  // What one part of a large ship leaves behind, another may clear away only many periods later.
  const isOneShip = shift && !isZero(shift) && topology.kind === "plane";
  const clusters = isOneShip
    ? [{ cells: first.cells, origin: shift! }]
    : envelope.takeClusters(end, new CellPool(topology, end));
  for (const cluster of clusters) {
    const found = await classifier.identify(cluster, generation + length, length);
    if (found?.every(hasLasted)) objects.push(found);
    else others.push(cluster);
    if (scheduler.due) await scheduler.yield();
  }
  return { objects: objects.flat(), others, length, end };
}
