import { CellsBuilder } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Size } from "../core/geometry.js";
import type { World } from "../engine/world.js";
import type { BoundedGrid } from "../rules/bounded-grid.js";
import type { Rule } from "../rules/rule.js";
import { gridOf } from "../rules/topology.js";
import type { PlanContext } from "./context.js";
import { type Plan, shotsOf } from "./plan.js";
import { regionAt } from "./region.js";
import { Simulation } from "./simulation.js";

/** A run as cells, for the outputs that are not pictures. */
export interface Listing {
  name: string;
  rule: Rule;
  /** Present when the edges are part of the pattern: joined ones, or the pattern's own. */
  grid: BoundedGrid | undefined;
  /** The size of the region, in cells. */
  size: Size;
  snapshots: AsyncIterable<Snapshot>;
}

export interface Snapshot {
  generation: number;
  /** Those in the region, with its top left at (0, 0). */
  cells: Cells;
  /** The whole world, with the cells outside the region. It is valid until the next snapshot. */
  world: Pick<World, "population" | "bounds">;
}

export function listingOf(plan: Plan, context: PlanContext): Listing {
  const { name, rule, ownGrid } = plan.pattern;
  const grid = gridOf(plan.topology);

  async function* snapshots(): AsyncGenerator<Snapshot> {
    const simulation = new Simulation(plan, context);
    for (const { generation } of shotsOf(plan)) {
      const world = await simulation.worldAt(generation);
      const box = regionAt(plan.region, generation);
      const builder = new CellsBuilder(rule.states);
      world.forEach((x, y, state) => builder.add(x, y, 1, state), box);
      yield { generation, cells: builder.build(box), world };
    }
  }
  return {
    name,
    rule,
    grid: grid?.shape !== "dead-edged" || grid === ownGrid ? grid : undefined,
    size: plan.region.box,
    snapshots: snapshots(),
  };
}
