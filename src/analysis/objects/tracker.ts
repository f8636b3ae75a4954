// Takes the census of a running world at any generation. This is the way into the folder:
//
//     object.ts          what an object and a census are
//     cell-pool.ts       takes objects and clusters out of a world's cells
//     clear-objects.ts   finds the objects that stand clear at one generation
//     sample.ts          one generation's cells, and what has been found in them
//     survey.ts          finds those that last, even in several pieces or with a long period
//     classifier.ts      tells which objects a cluster is
//     separate.ts        splits a cluster that repeats into its objects, from its islands.ts
//     apgcode.ts         writes an object's code, and names.ts looks up its name
//
// An object counts from when it is clear of its neighbours until something disturbs it. To follow
// every generation would be slow, and HashLife skips most of them. So the world is looked at only
// at fixed generations, and an object that was found at one of those counts for as long as it is
// where it should be, with nothing touching it. For generation 1,203 the tracker tries, in turn:
//
//     1,024 and 1,152       what lasts in a long and in a short survey from there
//     1,088                 what lasted in the short one before, and has yet to be disturbed
//     1,216                 what lasts in the next short one, and has formed already
//     1,203                 what is clear now
//     1,200, 1,192, 1,184   what was clear then, and now has a reaction beside it
//
// The rest is active. So a generation has the same census whichever others have been asked for.
import { copyToBlocks } from "../../cells/builder.js";
import { DensityGrid } from "../../cells/density-grid.js";
import { LifeError } from "../../core/errors.js";
import {
  added,
  areaOf,
  type Box,
  grown,
  isZero,
  longerSideOf,
  type Point,
} from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import { withCommas } from "../../core/text.js";
import { gridOf, isOnGrid, PLANE, type Topology, turnsBackOf } from "../../rules/topology.js";
import type { Universe } from "../../world/universe.js";
import { cellsWithin, type World } from "../../world/world.js";
import { blockCornerOf, CellPool, toGridCells } from "./cell-pool.js";
import { findCensusProblem } from "./census-rule.js";
import { Classifier } from "./classifier.js";
import { meetsItself, takeClearObjects } from "./clear-objects.js";
import { boundsOf, type Census, cellsOf, type LifeObject, type PlacedCells } from "./object.js";
import { Sample } from "./sample.js";

/** A survey starts at each multiple of its length, and finds the periods up to that length. */
const LONG_SURVEY = 1024;
const SHORT_SURVEY = 64;
/** A larger world does without the surveys before and after, which seldom add an object. */
const MAX_CELLS_FOR_MORE_SURVEYS = 20_000;
/**
 * A board costs by its area, and one that was fitted to far gliders is nearly empty. So a
 * dead-edged one with more cells than this is taken for the plane, and what leans on its edges is
 * active.
 */
const MAX_DEAD_EDGED_AREA = 2 ** 20;
/** The world is sampled for clear objects at each multiple of this. */
const CLEAR_INTERVAL = 8;
/** This many of the latest of those samples are tried. */
const CLEAR_SAMPLES = 3;
/** Cells this far from the part that is wanted are looked at, so as not to cut a large object. */
const MARGIN = 512;

export interface TrackerOptions {
  /**
   * If only the cells in this box matter, the census may leave out or mistake those far from it.
   */
  wanted?: Box;
  /** What to tell the user under a rule that has no census. */
  remedy: string;
}

export class ObjectTracker {
  private readonly classifier: Classifier;
  private readonly within: Box | undefined;
  private samples = new Map<number, Sample>();

  /** `worldAt` is never asked to go back, as long as `censusAt` is not. */
  constructor(
    given: Universe,
    private readonly worldAt: (generation: number) => Promise<World>,
    scheduler: Scheduler,
    { wanted, remedy }: TrackerOptions,
  ) {
    const problem = findCensusProblem(given);
    if (problem) throw new LifeError("usage", problem, remedy);
    const grid = gridOf(given.topology);
    const isVast = grid?.shape === "dead-edged" && areaOf(grid) > MAX_DEAD_EDGED_AREA;
    const universe = isVast ? { ...given, topology: PLANE } : given;
    this.classifier = new Classifier(universe, scheduler);
    this.within = wanted && universe.topology.kind === "plane" ? grown(wanted, MARGIN) : undefined;
  }

  async censusAt(generation: number): Promise<Census> {
    const { neighbours } = this.classifier;
    const { topology } = this.classifier.universe;
    const latestMultipleOf = (interval: number) => generation - (generation % interval);
    const earlier = Array.from(
      { length: CLEAR_SAMPLES },
      (_, back) => latestMultipleOf(CLEAR_INTERVAL) - back * CLEAR_INTERVAL,
    ).filter((each) => each >= 0);
    const long = latestMultipleOf(LONG_SURVEY);
    const short = latestMultipleOf(SHORT_SURVEY);
    const previous = Math.max(0, short - SHORT_SURVEY);
    await this.keepSamples([long, short, previous, ...earlier, generation]);
    const sampleAt = (each: number) => this.samples.get(each)!;
    const { cells } = sampleAt(generation);

    const pool = new CellPool(topology, cells);
    const objects: LifeObject[] = [];
    let cellsLeft = cells.population;
    const add = (object: LifeObject) => {
      objects.push(object);
      cellsLeft -= cellsOf(object, generation).cells.length;
    };
    /** In ash the first list has every cell, so the others are not even made. */
    const tryEach = async (list: () => Promise<LifeObject[]>) => {
      for (const found of cellsLeft > 0 ? await list() : []) {
        const object = moveOntoGrid(found, cellsOf(found, generation), topology);
        if (object && pool.takeIfUntouched(cellsOf(object, generation), neighbours)) add(object);
      }
    };
    await tryEach(() => sampleAt(long).listLasting(LONG_SURVEY));
    await tryEach(() => sampleAt(short).listLasting(SHORT_SURVEY));
    if (cells.population <= MAX_CELLS_FOR_MORE_SURVEYS) {
      await tryEach(() => sampleAt(previous).listLasting(SHORT_SURVEY));
      await tryEach(() => sampleAt(short).listLastingNext(SHORT_SURVEY));
    }
    if (cellsLeft === 0) return { objects, active: [] };

    const clear = await takeClearObjects(this.classifier, pool, cells, generation);
    for (const object of clear.objects)
      add(moveOntoGrid(object, cellsOf(object, generation), topology) ?? object);
    for (const cluster of clear.active) pool.putBack(cluster);
    await tryEach(() => sampleAt(short).listHeldByEdges(SHORT_SURVEY));
    for (const each of earlier) await tryEach(() => sampleAt(each).listClear());
    return {
      objects,
      active: pool.takeClusters(cells).map((each) => placeCluster(each, topology)),
    };
  }

  /** Takes a sample at each of the generations that has none yet, and drops all other samples. */
  private async keepSamples(generations: number[]): Promise<void> {
    const kept = new Map<number, Sample>();
    for (const generation of generations.sort((a, b) => a - b)) {
      const known = kept.get(generation) ?? this.samples.get(generation);
      kept.set(generation, known ?? (await this.takeSample(generation)));
    }
    this.samples = kept;
  }

  private async takeSample(generation: number): Promise<Sample> {
    const world = await this.worldAt(generation);
    const { within } = this;
    const { topology } = this.classifier.universe;
    if (hasTooManyCells(world, within)) {
      const problem = `at tick ${withCommas(generation + 1)} there are more cells than the limit of ${withCommas(LIMITS.censusCells)} among which objects are looked for`;
      throw new LifeError("limit", problem, "Use earlier ticks, a closer --shot, or --crop.");
    }
    const cells = copyToBlocks(cellsWithin(world, within), 2, blockCornerOf(topology));
    return new Sample(this.classifier, cells, generation);
  }
}

/**
 * What has gone round a torus is moved back by whole turns, so that the middle of `now`, its cells,
 * is on the grid. The result is undefined if that is off a grid of another shape.
 */
function moveOntoGrid<T extends { origin: Point }>(
  placed: T,
  now: PlacedCells,
  topology: Topology,
): T | undefined {
  if (topology.kind === "plane") return placed;
  const { x, y, width, height } = boundsOf(now);
  const middle = { x: x + (width >> 1), y: y + (height >> 1) };
  const back = turnsBackOf(topology, middle);
  if (!isOnGrid(topology, middle.x + back.x, middle.y + back.y)) return undefined;
  return isZero(back) ? placed : { ...placed, origin: added(placed.origin, back) };
}

/**
 * A cluster that reaches round the grid cannot be in one piece, so its cells are left where they
 * are.
 */
function placeCluster(cluster: PlacedCells, topology: Topology): PlacedCells {
  if (!meetsItself(cluster, topology)) return moveOntoGrid(cluster, cluster, topology) ?? cluster;
  return { cells: toGridCells(cluster, topology), origin: { x: 0, y: 0 } };
}

function hasTooManyCells(world: World, within: Box | undefined): boolean {
  if (world.population() <= LIMITS.censusCells || !within)
    return world.population() > LIMITS.censusCells;
  // A quadtree counts its cells by large squares, however many they are.
  const anchor = world.tree?.anchor ?? { x: 0, y: 0 };
  let side = 64;
  while (256 * side < longerSideOf(within)) side *= 2;
  const density = new DensityGrid(anchor, side, DensityGrid.extentCovering(within, anchor, side));
  world.countInto(density);
  return density.counts.reduce((sum, count) => sum + count, 0) > LIMITS.censusCells;
}
