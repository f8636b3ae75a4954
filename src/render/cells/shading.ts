import { areaOf, type Box } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import type { Simulation } from "../../plan/simulation/simulation.js";
import type { CellColours } from "../colours/palette.js";
import { Ages } from "./ages.js";
import { Trail } from "./trail.js";

/** Runs a world, and gives each cell in view its colour. */
export class Shading {
  private states = emptyRaster({ width: 0, height: 0 });
  private tiles = this.states;
  private readonly colourOfState: Uint8Array;
  private readonly trail: Trail | undefined;
  private readonly ages: Ages | undefined;
  /** Dead and alive are their own colours, so they alone need no second raster. */
  private readonly isPlain: boolean;
  /** How many earlier generations can leave a glow, or make a cell look young. */
  private readonly lookBack: number;
  private latest = -Infinity;

  constructor(
    private readonly simulation: Simulation,
    { states, trail, byAge: ageing }: CellColours,
  ) {
    this.colourOfState = Uint8Array.from(states);
    if (trail.length > 0) this.trail = new Trail(trail);
    if (ageing) this.ages = new Ages(ageing);
    this.isPlain = !this.trail && !ageing && states.length === 2 && states[1] === 1;
    this.lookBack = Math.max(trail.length, ageing ? ageing.colours.length - 1 : 0);
  }

  /** It cannot go back. The next call refills both rasters. */
  async at(
    generation: number,
    boxAt: (generation: number) => Box,
  ): Promise<{ states: Raster; tiles: Raster }> {
    const { simulation } = this;
    const needed = Math.min(generation, Math.max(this.latest + 1, generation - this.lookBack));
    for (let each = Math.max(needed, simulation.generation); each <= generation; each++) {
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
    const passed = generation - this.latest;
    this.latest = generation;
    if (trail) trail.colour(passed, box, states, colourOfState, tiles);
    else for (let at = 0; at < states.length; at++) tiles[at] = colourOfState[states[at]!]!;
    this.ages?.colour(generation, passed, box, states, tiles);
  }
}
