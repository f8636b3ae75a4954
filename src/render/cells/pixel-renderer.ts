// Draws a world as pixels, at any scale. Close up, a cell is a tile between grid lines. Further out
// the lines fade, and further still a pixel stands for many cells and is as bright as they are
// dense.
// It draws every view but a board with room for whole tiles, which cell-renderer.ts draws.
//
//   viewport.ts     which squares of the world are in view: single cells, or 2x2, 4x4, ... of them
//   square-reader.ts  what is in them
//   codes.ts        a single cell's brightness and hue. A larger square has a count of live cells
//   lattice.ts      where the squares and the grid lines fall among the pixels
//   coverage.ts     how much of each pixel is alive
//   tone-map.ts     how bright that makes it, which with its hue and its line gives its colour
import { DensityGrid } from "../../cells/density-grid.js";
import type { Box, Size } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import { isStationary } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { FramePlan, Plan } from "../../plan/model/plan.js";
import { countExactPopulation, type World } from "../../world/world.js";
import { BLENDS_PER_HUE, type BlendTable, BRIGHTNESS_LEVELS } from "../colours/blend-table.js";
import type { CellRenderer, RenderedCells } from "./cell-renderer.js";
import { hueOfCode, listBrightnesses } from "./codes.js";
import { Coverage, Hues } from "./coverage.js";
import { HexagonLattice } from "./hexagon-lattice.js";
import { findWorldEnds, type Lattice } from "./lattice.js";
import { SquareLattice } from "./square-lattice.js";
import { type ReaderOptions, SquareReader } from "./square-reader.js";
import { ToneMap } from "./tone-map.js";
import { type Viewport, Viewports } from "./viewport.js";

export interface PixelOptions extends ReaderOptions {
  hasLines: boolean;
  /** The scale that the user asked for with --cell, in pixels per cell. */
  tileSide?: number;
}

/** `maySnap` lets the edges of squares move to those of pixels, to look sharp. */
export function createLattice(
  plan: Plan,
  size: Size,
  hasLines: boolean,
  maySnap: boolean,
): Lattice {
  const { rule, cells } = plan.pattern;
  return rule.isHexagonal
    ? new HexagonLattice(size, cells.anchor, hasLines)
    : new SquareLattice(size, cells.anchor, hasLines, maySnap);
}

export class PixelRenderer implements CellRenderer {
  private readonly viewports: Viewports;
  private readonly reader: SquareReader;
  private readonly lattice: Lattice;
  private readonly coverage: Coverage;
  private readonly toneMap = new ToneMap();
  private readonly hues: Hues | undefined;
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
    this.viewports = new Viewports(plan, box, options.tileSide);
    this.reader = new SquareReader(plan, this.viewports, blends, options, context);
    this.lattice = createLattice(plan, box, options.hasLines, isStationary(plan.camera));
    this.coverage = new Coverage(box, blends);
    if (this.reader.hasHues) this.hues = new Hues(box);
    this.picture = emptyRaster(box);
  }

  async render(frame: FramePlan): Promise<RenderedCells> {
    const { reader, lattice, coverage, picture, nextIndex } = this;
    this.nextIndex = Infinity;
    if (frame.index !== nextIndex) {
      this.toneMap.reset();
      await reader.seek(frame.index, nextIndex);
    }

    const viewport = this.viewports.forFrame(frame);
    const { projection } = viewport;
    const { scale } = projection;
    lattice.place(viewport, findWorldEnds(this.plan, viewport.view));
    const codes =
      viewport.squareSide > 1
        ? undefined
        : await reader.readCodes(frame, viewport, frame.generation);
    const world = await reader.worldAt(frame.generation);
    if (codes) this.resampleCells(codes.bytes, scale);
    else await this.resampleDensity(world, viewport);
    const curve = this.toneMap.nextCurve(1 / scale, () => coverage.measureMean());
    coverage.colour(curve, (y) => lattice.linesInRow(y), this.hues, picture.bytes);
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

  private resampleCells(codes: Uint8Array, scale: number): void {
    const { lattice, hues } = this;
    const squares = { codes, values: listBrightnesses(scale, this.blends.fadeBrightness) };
    lattice.resampleCoverage(squares, this.coverage);
    if (hues) lattice.resampleHues(squares, (cell) => hueOfCode(codes[cell]!), hues);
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
    if (hues) lattice.resampleHues(squares, await this.reader.readHues(world, density), hues);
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
}
