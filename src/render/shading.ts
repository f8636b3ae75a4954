import type { Box } from "../core/geometry.js";
import { emptyRaster, type Raster } from "../core/raster.js";
import { viewAt } from "../plan/camera.js";
import type { PlanContext } from "../plan/context.js";
import type { Plan } from "../plan/plan.js";
import { Simulation } from "../plan/simulation.js";
import type { Rule } from "../rules/rule.js";
import { ALIVE, DEAD, type Palette } from "./palette.js";
import { Trail } from "./trail.js";

/** How many generations a cell takes to fade: through its dying states, and then its trail. */
export function fadeSteps({ states }: Rule, trail: number): number {
  return states - 2 + trail;
}

/** Runs a plan's world, and gives each cell in view its colour. */
export class Shading {
  private readonly simulation: Simulation;
  private readonly states: Raster;
  private readonly tiles: Raster;
  private readonly colourOfState: Uint8Array;
  private readonly trail: Trail | undefined;

  constructor(
    private readonly plan: Plan,
    trailLength: number,
    { fades }: Palette,
    context: PlanContext,
  ) {
    const { box } = viewAt(plan.camera, plan.span.first);
    const dyingStates = fades.length - trailLength;
    this.simulation = new Simulation(plan, context);
    this.states = emptyRaster(box);
    // With no fades, a state is already its own colour.
    this.tiles = fades.length > 0 ? emptyRaster(box) : this.states;
    this.colourOfState = Uint8Array.from([DEAD, ALIVE, ...fades.slice(0, dyingStates)]);
    if (trailLength > 0) this.trail = new Trail(box, fades.slice(dyingStates));
  }

  /** It cannot go back. The next call refills both rasters. */
  async at(generation: number): Promise<{ states: Raster; tiles: Raster }> {
    const { states, tiles, trail } = this;
    for (let each = trail?.firstNeededFor(generation) ?? generation; each <= generation; each++) {
      const { box } = viewAt(this.plan.camera, each);
      (await this.simulation.worldAt(each)).paint(box, states);
      if (tiles !== states) this.colour(each, box);
    }
    return { states, tiles };
  }

  private colour(generation: number, box: Box): void {
    const { colourOfState, trail } = this;
    const [states, tiles] = [this.states.bytes, this.tiles.bytes];
    if (trail) return trail.colour(generation, box, states, colourOfState, tiles);
    for (let at = 0; at < states.length; at++) tiles[at] = colourOfState[states[at]!]!;
  }
}
