import type { Census } from "../analysis/objects/object.js";
import { copyToBlocks } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Box, Point } from "../core/geometry.js";
import type { Rule } from "../rules/rule.js";
import { type BoundedGrid, gridOf } from "../rules/topology.js";
import { cellsWithin, type World } from "../world/world.js";
import type { PlanContext } from "./model/context.js";
import { regionAt, type Run } from "./model/plan.js";
import { frameCount, generationAt, type Span } from "./model/span.js";
import { trackObjects } from "./simulation/objects.js";
import { Simulation } from "./simulation/simulation.js";

/** A run as lists of cells, for the outputs that are not pictures, such as CSV and RLE. */
export interface Listing {
  name: string;
  rule: Rule;
  /** The grid, if its edges are part of the pattern: joined edges, or the pattern's own. */
  grid: BoundedGrid | undefined;
  /** The number of snapshots. A generation that a film would repeat has only one. */
  count: number;
  /** The world is run as these are taken. */
  snapshots: AsyncIterable<Snapshot>;
}

/** One generation of a listing. It is valid only until the next snapshot is taken. */
export interface Snapshot {
  generation: number;
  /** The region's box, or undefined if the region is the whole world. */
  board: Box | undefined;
  /** The cell in row 0 and column 0. */
  origin: Point;
  /** Returns the live cells in the region. They are copied only when first asked for. */
  cells(): Cells;
  /** The whole world, including the cells outside the region. */
  world: Pick<World, "population" | "bounds" | "tree">;
  /** The whole world's objects, if the listing was asked for them. */
  census: Census | undefined;
}

export function createListing(run: Run, context: PlanContext, needsCensus = false): Listing {
  const { name, rule, ownGrid, cells: start } = run.pattern;
  const grid = gridOf(run.topology);
  const span: Span = { ...run.span, shown: run.span.shown && [...new Set(run.span.shown)] };

  async function* snapshots(): AsyncGenerator<Snapshot> {
    const simulation = new Simulation(run, context);
    const remedy = "Write --format csv or stats.";
    const censusAt = needsCensus ? trackObjects(run, simulation, context, { remedy }) : undefined;
    for (let frame = 0; frame < frameCount(span); frame++) {
      const generation = generationAt(span, frame);
      // The census comes first, because it looks at some earlier generations too.
      const census = await censusAt?.(generation);
      const world = await simulation.worldAt(generation);
      const { box: board, origin } = regionAt(run.region, generation);
      let cached: Cells | undefined = board ? undefined : world.tree;
      const cells = () => {
        cached ??= copyToBlocks(cellsWithin(world, board), rule.states, board ?? start.anchor);
        return cached;
      };
      yield { generation, board, origin, cells, world, census };
    }
  }
  return {
    name,
    rule,
    grid: grid?.shape !== "dead-edged" || grid === ownGrid ? grid : undefined,
    count: frameCount(span),
    snapshots: snapshots(),
  };
}
