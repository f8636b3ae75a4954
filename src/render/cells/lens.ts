// Draws a world at any scale, as pixels. Close up a cell is a tile with lines. Further out the lines
// fade, and then a pixel stands for many cells and is shaded by their density.
import { DensityGrid } from "../../cells/density-grid.js";
import { type Box, isSameBox, moved, type Size } from "../../core/geometry.js";
import { copyOverlap, emptyRaster, type Raster } from "../../core/raster.js";
import { isStationary } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { FramePlan, Plan } from "../../plan/model/plan.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { BLENDS_PER_HUE, type BlendTable, BRIGHTNESS_LEVELS } from "../colours/blend-table.js";
import type { ColourOptions } from "../colours/scheme.js";
import { maxAgeOf, type Shade, SHADES } from "../colours/shades.js";
import type { TileGrid } from "../film/shapes.js";
import { codesOf, heatsOfCodes, hueOfCode } from "./codes.js";
import { Exposure } from "./exposure.js";
import { HexagonLattice } from "./hexagon-lattice.js";
import { Hues } from "./hues.js";
import type { Lattice, WorldEnds } from "./lattice.js";
import { Prevailing } from "./prevailing.js";
import { Shading } from "./shading.js";
import { type Sight, Sights } from "./sight.js";
import { SquareLattice } from "./square-lattice.js";
import { Tone } from "./tone.js";

export interface LensOptions extends Pick<ColourOptions, "trail" | "shade"> {
  hasLines: boolean;
  /** In pixels. It replaces the scale that the view would give. */
  tileSide?: number;
}

export class Lens {
  readonly simulation: Simulation;
  private readonly sights: Sights;
  private readonly shading: Shading;
  private readonly lattice: Lattice;
  private readonly exposure: Exposure;
  private readonly shade: Shade | undefined;
  /** For a shade, or for states with colours of their own. */
  private readonly hues: Hues | undefined;
  private readonly prevailing: Prevailing;
  private readonly picture: Raster;
  private readonly tone = new Tone();
  /** The same world, a generation behind. It runs only for a shade from afar. */
  private lagging: Simulation | undefined;
  private tally: DensityGrid | undefined;
  private tallyBefore: DensityGrid | undefined;

  constructor(
    private readonly plan: Plan,
    size: Size,
    private readonly blends: BlendTable,
    options: LensOptions,
    private readonly context: PlanContext,
  ) {
    const { rule, cells } = plan.pattern;
    this.simulation = new Simulation(plan, context);
    this.sights = new Sights(plan, size, options.tileSide);
    this.shading = new Shading(this.simulation, codesOf(options, rule.states, blends.stateHues));
    this.lattice = rule.isHexagonal
      ? new HexagonLattice(size, cells.anchor, options.hasLines)
      : new SquareLattice(size, cells.anchor, options.hasLines, isStationary(plan.camera));
    this.exposure = new Exposure(size, blends);
    this.shade = options.shade && SHADES[options.shade];
    if (this.shade ?? blends.stateHues) this.hues = new Hues(size);
    this.prevailing = new Prevailing(cells);
    this.picture = emptyRaster(size);
  }

  /** It cannot go back. What it gives is valid until the next call. */
  async at(
    shot: FramePlan,
  ): Promise<{ raster: Raster; shapes: () => TileGrid; hasCells: () => boolean }> {
    const { plan, lattice, exposure, picture } = this;
    const sight = this.sights.of(shot);
    const { view, scale, side, grid } = sight;
    lattice.lay(sight, this.endsOfWorld(view));
    const codes =
      side === 1 ? await this.codesIn(shot, moved(grid, plan.pattern.cells.anchor)) : undefined;
    if (codes) this.exposeCells(codes.bytes, scale);
    else await this.exposeSquares(shot.generation, sight);
    const curve = this.tone.curveFor(1 / scale, () => exposure.meanShare());
    exposure.develop(curve, (y) => lattice.marksOf(y), this.hues?.ofPixels, picture.bytes);
    // Cells that are smaller than a pixel stay pixels, shaded by density.
    const shapes = () =>
      lattice.mosaicOf(codes && scale >= 1 ? this.tilesOf(codes, scale) : undefined, picture);
    const hasCells = () => (codes?.bytes ?? this.tally!.counts).some(Boolean);
    return { raster: picture, shapes, hasCells };
  }

  private async codesIn(shot: FramePlan, box: Box): Promise<Raster> {
    const { shade, sights, shading } = this;
    if (!shade) return (await shading.at(shot.generation, () => box)).tiles;
    // A cell must be watched for a while before it comes into view, or its age would not be known.
    const watched = sights.cellsFrom(shot, shot.generation + maxAgeOf(shade));
    const { tiles } = await shading.at(shot.generation, () => watched);
    if (isSameBox(watched, box)) return tiles;
    const codes = emptyRaster(box);
    copyOverlap(tiles.bytes, watched, codes.bytes, box);
    return codes;
  }

  private exposeCells(codes: Uint8Array, scale: number): void {
    const { lattice, hues } = this;
    const heats = heatsOfCodes(scale, this.blends.fadeBrightness);
    lattice.expose(codes, heats, this.exposure);
    if (hues)
      lattice.tint(
        codes,
        (at) => heats[codes[at]!]!,
        (at) => hueOfCode(codes[at]!),
        hues,
      );
  }

  private async exposeSquares(generation: number, sight: Sight): Promise<void> {
    const { lattice, hues } = this;
    const tally = (this.tally = await this.tallyOf(this.simulation, generation, sight, this.tally));
    const { counts, side } = tally;
    lattice.expose(counts, 1 / (side * side), this.exposure);
    if (hues)
      lattice.tint(
        counts,
        (at) => counts[at]!,
        await this.huesOfSquares(generation, sight, tally),
        hues,
      );
  }

  /** From afar no cell has an age. A square is young if its count has just changed, and else old. */
  private async huesOfSquares(
    generation: number,
    sight: Sight,
    tally: DensityGrid,
  ): Promise<(at: number) => number> {
    const { shade, plan, context } = this;
    if (!shade) {
      const states = this.prevailing.statesOf(await this.simulation.worldAt(generation), tally);
      return (at) => this.blends.stateHues![states[at]! - 1]!;
    }
    this.lagging ??= new Simulation({ ...plan, warnsAtEdges: false }, context);
    this.tallyBefore = await this.tallyOf(
      this.lagging,
      Math.max(0, generation - 1),
      sight,
      this.tallyBefore,
    );
    const [counts, before] = [tally.counts, this.tallyBefore.counts];
    const isNew = generation === 0 && shade.firstAge === 1;
    return (at) => (isNew || counts[at] !== before[at] ? 1 : shade.ageGroups.length);
  }

  private async tallyOf(
    simulation: Simulation,
    generation: number,
    { side, grid }: Sight,
    old: DensityGrid | undefined,
  ) {
    const tally = new DensityGrid(this.plan.pattern.cells.anchor, side, grid, old?.counts.buffer);
    (await simulation.worldAt(generation)).countInto(tally);
    return tally;
  }

  private tilesOf(codes: Raster, scale: number): Raster {
    const { indices, fadeBrightness: glowHeat } = this.blends;
    const colours = heatsOfCodes(scale, glowHeat).map(
      (heat, code) =>
        indices[hueOfCode(code) * BLENDS_PER_HUE + Math.round(heat * (BRIGHTNESS_LEVELS - 1))]!,
    );
    return { ...codes, bytes: codes.bytes.map((code) => colours[code]!) };
  }

  /** Of the board that is shown, or else of the world. */
  private endsOfWorld(view: Box): WorldEnds | undefined {
    const { camera, topology } = this.plan;
    if (camera.kind !== "free") return { box: view, x: true, y: true };
    if (topology.kind === "plane") return undefined;
    return { box: topology.box, x: topology.grid.width > 0, y: topology.grid.height > 0 };
  }
}
