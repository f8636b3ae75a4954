import { copyToBlocks } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Box, Point } from "../core/geometry.js";
import type { Rule } from "../rules/rule.js";
import { type BoundedGrid, gridOf } from "../rules/topology.js";
import { cellsWithin, type World } from "../world/world.js";
import type { PlanContext } from "./model/context.js";
import { regionAt, type Run } from "./model/plan.js";
import { frameCount, generationAt, type Span } from "./model/span.js";
import { Simulation } from "./simulation/simulation.js";

/** A run as cells, for the outputs that are not pictures. */
export interface Listing {
  name: string;
  rule: Rule;
  /** Present when the edges are part of the pattern: joined ones, or the pattern's own. */
  grid: BoundedGrid | undefined;
  /** A generation that a film shows several times has one snapshot. */
  count: number;
  snapshots: AsyncIterable<Snapshot>;
}

/** It is valid until the next snapshot. */
export interface Snapshot {
  generation: number;
  /** The region's box, unless it is the whole world. */
  board: Box | undefined;
  /** The cell in row 0 and column 0. */
  origin: Point;
  /** Those in the region. They are gathered only when asked for. */
  cells(): Cells;
  /** The whole world, with the cells outside the region. */
  world: Pick<World, "population" | "bounds" | "tree">;
}

export function createListing(run: Run, context: PlanContext): Listing {
  const { name, rule, ownGrid, cells: start } = run.pattern;
  const grid = gridOf(run.topology);
  const span: Span = { ...run.span, shown: run.span.shown && [...new Set(run.span.shown)] };

  async function* snapshots(): AsyncGenerator<Snapshot> {
    const simulation = new Simulation(run, context);
    for (let shot = 0; shot < frameCount(span); shot++) {
      const generation = generationAt(span, shot);
      const world = await simulation.worldAt(generation);
      const { box: board, origin } = regionAt(run.region, generation);
      let gathered: Cells | undefined = board ? undefined : world.tree;
      const cells = () =>
        (gathered ??= copyToBlocks(cellsWithin(world, board), rule.states, board ?? start.anchor));
      yield { generation, board, origin, cells, world };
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
