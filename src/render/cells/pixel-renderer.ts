// Draws a world as pixels, at any scale. Close up, a cell is a tile between grid lines. Further out
// the lines fade, and further still a pixel stands for many cells and is as bright as they are
// dense.
// It draws every view but a board with room for whole tiles, which cell-renderer.ts draws.
//
//   viewport.ts     which squares of the world are in view: single cells, or 2x2, 4x4, ... of them
//   codes.ts        a single cell's brightness and hue. A larger square has a count of live cells
//   lattice.ts      where the squares and the grid lines fall among the pixels
//   coverage.ts     how much of each pixel is alive
//   tone-map.ts     how bright that makes it, which with its hue and its line gives its colour
import { DensityGrid } from "../../cells/density-grid.js";
import { dependsOnCellOrder } from "../../core/compat.js";
import { type Box, isSameBox, moved } from "../../core/geometry.js";
import { copyOverlap, emptyRaster, type Raster } from "../../core/raster.js";
import { isStationary } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import { type FramePlan, framePlanAt, type Plan } from "../../plan/model/plan.js";
import { frameCount, generationAt } from "../../plan/model/span.js";
import type { CheckpointLimits } from "../../plan/simulation/checkpoints.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { countExactPopulation, type World } from "../../world/world.js";
import { BLENDS_PER_HUE, type BlendTable, BRIGHTNESS_LEVELS } from "../colours/blend-table.js";
import type { ColourOptions } from "../colours/scheme.js";
import { maxAgeOf, type Shade, SHADES } from "../colours/shades.js";
import { CellColourer } from "./cell-colourer.js";
import type { CellRenderer, RenderedCells } from "./cell-renderer.js";
import { assignCodes, hueOfCode, listBrightnesses } from "./codes.js";
import { Coverage, Hues } from "./coverage.js";
import { createHuesByChange, createHuesByMajority, type DistantHues } from "./distant-hues.js";
import { HexagonLattice } from "./hexagon-lattice.js";
import type { Lattice, WorldEnds } from "./lattice.js";
import { startObjectShades } from "./object-shades.js";
import { SquareLattice } from "./square-lattice.js";
import { ToneMap } from "./tone-map.js";
import { type Viewport, Viewports } from "./viewport.js";

export interface PixelOptions extends Pick<ColourOptions, "trail" | "shade"> {
  hasLines: boolean;
  /** The scale that the user asked for with --cell, in pixels per cell. */
  tileSide?: number;
  /** Given when frames will be asked for out of order. */
  checkpoints?: CheckpointLimits;
}

export class PixelRenderer implements CellRenderer {
  private readonly viewports: Viewports;
  private readonly simulation: Simulation;
  private readonly colourer: CellColourer;
  private readonly lattice: Lattice;
  private readonly coverage: Coverage;
  private readonly toneMap = new ToneMap();
  private readonly shade: Shade | undefined;
  /**
   * A hue says which colour a live cell is. There are several only under --shade, or if the rule's
   * states have colours of their own. Otherwise a pixel needs only a brightness.
   */
  private readonly hues: { pixels: Hues; fromAfar: DistantHues } | undefined;
  /**
   * Whether a seek must run the world through every earlier frame. `dependsOnCellOrder` says why.
   */
  private readonly replaysAllFrames: boolean;
  private readonly picture: Raster;
  private density: DensityGrid | undefined;
  /** The frame that follows the last one drawn. It is Infinity while a frame is unfinished. */
  private nextIndex = 0;

  constructor(
    private readonly plan: Plan,
    private readonly box: Box,
    private readonly blends: BlendTable,
    options: PixelOptions,
    context: PlanContext,
  ) {
    const { rule, cells } = plan.pattern;
    const { stateHues } = blends;
    const shade = options.shade && SHADES[options.shade];
    this.shade = shade;
    this.viewports = new Viewports(plan, box, options.tileSide);
    this.replaysAllFrames =
      options.checkpoints !== undefined &&
      dependsOnCellOrder({
        hasStateColours: stateHues !== undefined,
        hasShade: shade !== undefined,
      }) &&
      this.hasDistantFrame();
    const checkpoints = this.replaysAllFrames ? undefined : options.checkpoints;
    this.simulation = new Simulation(plan, context, "rendering", checkpoints);
    const objects = startObjectShades(plan, options, context, checkpoints);
    const codes = assignCodes(options, rule.states, stateHues);
    this.colourer = new CellColourer(this.simulation, codes, objects);
    this.lattice = rule.isHexagonal
      ? new HexagonLattice(box, cells.anchor, options.hasLines)
      : new SquareLattice(box, cells.anchor, options.hasLines, isStationary(plan.camera));
    this.coverage = new Coverage(box, blends);
    const startLaggingWorld = () =>
      new Simulation({ ...plan, warnsAtEdges: false }, context, "rendering", checkpoints);
    const fromAfar = shade?.ages
      ? createHuesByChange(shade.ages, startLaggingWorld)
      : (objects?.huesFromAfar ?? (stateHues && createHuesByMajority(stateHues, cells)));
    this.hues = fromAfar && { pixels: new Hues(box), fromAfar };
    this.picture = emptyRaster(box);
  }

  async render(frame: FramePlan): Promise<RenderedCells> {
    const { lattice, coverage, picture, nextIndex } = this;
    this.nextIndex = Infinity;
    if (frame.index !== nextIndex) await this.seek(frame, nextIndex);

    const viewport = this.viewports.forFrame(frame);
    const { projection } = viewport;
    const { scale } = projection;
    lattice.place(viewport, this.findWorldEnds(viewport.view));
    const codes = await this.readCodes(frame, viewport);
    const world = await this.simulation.worldAt(frame.generation);
    if (codes) this.resampleCells(codes.bytes, scale);
    else await this.resampleDensity(world, viewport);
    const curve = this.toneMap.nextCurve(1 / scale, () => coverage.measureMean());
    coverage.colour(curve, (y) => lattice.linesInRow(y), this.hues?.pixels, picture.bytes);
    this.nextIndex = frame.index + 1;

    // In an SVG, cells that are smaller than a pixel stay pixels.
    const shapes = () =>
      lattice.toTileGrid(codes && scale >= 1 ? this.colourTiles(codes, scale) : undefined, picture);
    return {
      layer: { kind: "pixels", box: this.box, pixels: picture.bytes, shapes },
      projection,
      population: () => countExactPopulation(world),
      hasCells: () => (codes?.bytes ?? this.density!.counts).some(Boolean),
    };
  }

  /**
   * Prepares to draw a frame out of order. A trail or an age is known only for cells that were in
   * view, so it depends on the views of the frames just before. Those are run again, but not drawn.
   */
  private async seek({ index, generation }: FramePlan, nextIndex: number): Promise<void> {
    const { plan, colourer } = this;
    const { lookBack } = colourer;
    let first = this.replaysAllFrames ? 0 : index;
    while (first > 0 && lookBack > 0 && generationAt(plan.span, first - 1) >= generation - lookBack)
      first--;
    if (first <= nextIndex && nextIndex < index) first = nextIndex;
    else colourer.forget();
    this.toneMap.reset();
    for (let earlier = first; earlier < index; earlier++) {
      const frame = framePlanAt(plan, earlier);
      if (lookBack > 0) await this.readCodes(frame, this.viewports.forFrame(frame));
      await this.simulation.worldAt(frame.generation);
    }
  }

  /**
   * Gives the code of each cell in view, or undefined if the view is too distant for single cells.
   */
  private async readCodes(
    frame: FramePlan,
    { squareSide, squares }: Viewport,
  ): Promise<Raster | undefined> {
    if (squareSide > 1) return undefined;
    const { plan, shade } = this;
    const inView = moved(squares, plan.pattern.cells.anchor);
    // A cell must be tracked for a while before it comes into view, or its age would not be known.
    const tracked = shade?.ages
      ? this.viewports.findUpcomingCells(frame, frame.generation + maxAgeOf(shade))
      : inView;
    // If the last frame was too zoomed out for single cells, no trail or age was kept up to it.
    // They start from its generation, since the world has been run that far already.
    const earliest = frame.index > 0 ? generationAt(plan.span, frame.index - 1) : 0;
    const { colours } = await this.colourer.colourAt(frame.generation, () => tracked, earliest);
    if (isSameBox(tracked, inView)) return colours;
    const codes = emptyRaster(inView);
    copyOverlap(colours.bytes, tracked, codes.bytes, inView);
    return codes;
  }

  private resampleCells(codes: Uint8Array, scale: number): void {
    const { lattice, hues } = this;
    const squares = { codes, values: listBrightnesses(scale, this.blends.fadeBrightness) };
    lattice.resampleCoverage(squares, this.coverage);
    if (hues) lattice.resampleHues(squares, (cell) => hueOfCode(codes[cell]!), hues.pixels);
  }

  private async resampleDensity(world: World, viewport: Viewport): Promise<void> {
    const { lattice, hues } = this;
    const { anchor } = this.plan.pattern.cells;
    const { squareSide } = viewport;
    const density = new DensityGrid(
      anchor,
      squareSide,
      viewport.squares,
      this.density?.counts.buffer,
    );
    this.density = density;
    world.countInto(density);
    const squares = { counts: density.counts, valuePerCell: 1 / (squareSide * squareSide) };
    lattice.resampleCoverage(squares, this.coverage);
    if (hues) lattice.resampleHues(squares, await hues.fromAfar(world, density), hues.pixels);
  }

  /** Gives each cell the palette index that a pixel wholly inside it has. */
  private colourTiles(codes: Raster, scale: number): Raster {
    const { indices, fadeBrightness } = this.blends;
    const colours = listBrightnesses(scale, fadeBrightness).map(
      (brightness, code) =>
        indices[
          hueOfCode(code) * BLENDS_PER_HUE + Math.round(brightness * (BRIGHTNESS_LEVELS - 1))
        ]!,
    );
    return { ...codes, bytes: codes.bytes.map((code) => colours[code]!) };
  }

  /**
   * Finds where to draw the border. A board's camera shows the board and nothing else, so its
   * border goes around the view. Under a free camera it goes where the world itself ends, if it
   * does.
   */
  private findWorldEnds(view: Box): WorldEnds | undefined {
    const { camera, topology } = this.plan;
    if (camera.kind !== "free") return { box: view, x: true, y: true };
    if (topology.kind === "plane") return undefined;
    return { box: topology.box, x: topology.grid.width > 0, y: topology.grid.height > 0 };
  }

  private hasDistantFrame(): boolean {
    const { plan, viewports } = this;
    for (let index = 0; index < frameCount(plan.span); index++)
      if (viewports.forFrame(framePlanAt(plan, index)).squareSide > 1) return true;
    return false;
  }
}
