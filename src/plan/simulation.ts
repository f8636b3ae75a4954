import { CycleWatch } from "../analysis/cycle-watch.js";
import type { Point } from "../core/geometry.js";
import { startWorld } from "../engine/engines.js";
import { listOf, type Universe, type World } from "../engine/world.js";
import type { PlanContext } from "./context.js";
import { GrowthWatch } from "./growth.js";
import type { Plan } from "./plan.js";

/** Runs a plan's world forward. Every output gets its cells from here. */
export class Simulation {
  private readonly universe: Universe;
  private readonly growth: GrowthWatch;
  private readonly end: number;
  private world: World;
  private watchesEdges: boolean;

  constructor(
    { pattern, topology, span, watchesEdges }: Plan,
    private readonly context: PlanContext,
  ) {
    this.universe = { rule: pattern.rule, topology };
    this.world = startWorld(this.universe, pattern.cells);
    this.watchesEdges = watchesEdges;
    this.end = span.first + span.length;
    this.growth = new GrowthWatch(this.end);
  }

  /** It cannot go back. The world is valid until the next call. */
  async worldAt(target: number): Promise<World> {
    const { pacer } = this.context;
    const cycles = new CycleWatch(this.universe.topology, target);
    while (this.world.generation < target) {
      this.advance(target);
      const cycle = cycles.look(this.world);
      if (cycle) this.skipCycles(cycle.period, cycle.shift, target);
      if (pacer.due)
        await pacer.rest({ stage: "rendering", done: this.world.generation, total: this.end });
    }
    return this.world;
  }

  private advance(target: number): void {
    const { world } = this;
    if (this.watchesEdges && world.wouldSpill?.()) {
      this.watchesEdges = false;
      this.context.notify({ kind: "spill", generation: world.generation + 1 });
    }
    world.advance(this.watchesEdges ? world.generation + 1 : target);
    this.growth.check(world);
  }

  private skipCycles(period: number, shift: Point, target: number): void {
    const { generation } = this.world;
    const laps = Math.floor((target - generation) / period);
    const cells = listOf(this.world).moved({ x: laps * shift.x, y: laps * shift.y });
    this.world = startWorld(this.universe, cells, generation + laps * period);
  }
}
