import { blocksOf } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Box, Point } from "../core/geometry.js";
import type { BoundedGrid } from "../rules/bounded-grid.js";
import type { Rule } from "../rules/rule.js";
import { gridOf } from "../rules/topology.js";
import { partOf, type World } from "../world/world.js";
import type { PlanContext } from "./context.js";
import type { Run } from "./plan.js";
import { regionAt } from "./region.js";
import { Simulation } from "./simulation.js";
import { generationAt, shotCount, type Span } from "./span.js";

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

export function listingOf(run: Run, context: PlanContext): Listing {
  const { name, rule, ownGrid, cells: start } = run.pattern;
  const grid = gridOf(run.topology);
  const span: Span = { ...run.span, shown: run.span.shown && [...new Set(run.span.shown)] };

  async function* snapshots(): AsyncGenerator<Snapshot> {
    const simulation = new Simulation(run, context);
    for (let shot = 0; shot < shotCount(span); shot++) {
      const generation = generationAt(span, shot);
      const world = await simulation.worldAt(generation);
      const { box: board, origin } = regionAt(run.region, generation);
      let gathered: Cells | undefined = board ? undefined : world.tree;
      const cells = () =>
        (gathered ??= blocksOf(partOf(world, board), rule.states, board ?? start.anchor));
      yield { generation, board, origin, cells, world };
    }
  }
  return {
    name,
    rule,
    grid: grid?.shape !== "dead-edged" || grid === ownGrid ? grid : undefined,
    count: shotCount(span),
    snapshots: snapshots(),
  };
}
