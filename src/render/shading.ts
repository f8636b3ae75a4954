import { areaOf, type Box } from "../core/geometry.js";
import { emptyRaster, type Raster } from "../core/raster.js";
import type { Simulation } from "../plan/simulation.js";
import type { Palette } from "./palette.js";
import { Trail } from "./trail.js";

/** Runs a world, and gives each cell in view its colour. */
export class Shading {
  private states = emptyRaster({ width: 0, height: 0 });
  private tiles = this.states;
  private readonly colourOfState: Uint8Array;
  private readonly trail: Trail | undefined;
  /** Dead and alive are their own colours, so two states with no trail need no second raster. */
  private readonly isPlain: boolean;

  constructor(
    private readonly simulation: Simulation,
    { states, trail }: Pick<Palette, "states" | "trail">,
  ) {
    this.colourOfState = Uint8Array.from(states);
    if (trail.length > 0) this.trail = new Trail(trail);
    this.isPlain = !this.trail && states.length === 2;
  }

  /** It cannot go back. The next call refills both rasters. */
  async at(
    generation: number,
    boxAt: (generation: number) => Box,
  ): Promise<{ states: Raster; tiles: Raster }> {
    const { simulation, trail } = this;
    const first = Math.max(trail?.firstNeededFor(generation) ?? generation, simulation.generation);
    for (let each = first; each <= generation; each++) {
      const box = boxAt(each);
      this.makeRoomFor(box);
      (await simulation.worldAt(each)).paint(box, this.states);
      if (!this.isPlain) this.colour(each, box);
    }
    return { states: this.states, tiles: this.tiles };
  }

  private makeRoomFor(box: Box): void {
    const { states } = this;
    if (states.width === box.width && areaOf(states) === areaOf(box)) return;
    this.states = emptyRaster(box);
    this.tiles = this.isPlain ? this.states : emptyRaster(box);
  }

  private colour(generation: number, box: Box): void {
    const { colourOfState, trail } = this;
    const [states, tiles] = [this.states.bytes, this.tiles.bytes];
    if (trail) return trail.colour(generation, box, states, colourOfState, tiles);
    for (let at = 0; at < states.length; at++) tiles[at] = colourOfState[states[at]!]!;
  }
}
