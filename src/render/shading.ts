import type { Box } from "../core/geometry.js";
import { emptyRaster, type Raster } from "../core/raster.js";
import { viewAt } from "../plan/camera.js";
import type { PlanContext } from "../plan/context.js";
import type { Plan } from "../plan/plan.js";
import { Simulation } from "../plan/simulation.js";
import type { Palette } from "./palette.js";
import { Trail } from "./trail.js";

/** Runs a plan's world, and gives each cell in view its colour. */
export class Shading {
  private readonly simulation: Simulation;
  private readonly states: Raster;
  private readonly tiles: Raster;
  private readonly colourOfState: Uint8Array;
  private readonly trail: Trail | undefined;

  constructor(
    private readonly plan: Plan,
    palette: Palette,
    context: PlanContext,
  ) {
    const { box } = viewAt(plan.camera, plan.span.first);
    this.simulation = new Simulation(plan, context);
    this.states = emptyRaster(box);
    this.colourOfState = Uint8Array.from(palette.states);
    if (palette.trail.length > 0) this.trail = new Trail(box, palette.trail);
    // Dead and alive are their own colours, so two states with no trail need no second raster.
    this.tiles = this.trail || palette.states.length > 2 ? emptyRaster(box) : this.states;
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
