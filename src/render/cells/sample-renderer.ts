// Prepares a frame's cells to be drawn in true colour, at any scale. Its layer's own pixels are
// only what lies behind the cells: the dead colour, the grid lines and the world's ends. The cells
// go with the layer as samples, from each of the generations that the frame blends.
import { DensityGrid } from "../../cells/density-grid.js";
import { Scratch } from "../../core/bytes.js";
import { added, areaOf, type Box, grown, moved, vectorBetween } from "../../core/geometry.js";
import { countNonZero, emptyRaster, type Raster } from "../../core/raster.js";
import { isStationary } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { FramePlan, Plan } from "../../plan/model/plan.js";
import { type Blend, blendAt } from "../../plan/time/shutter.js";
import { countExactPopulation } from "../../world/world.js";
import type { BlendTable } from "../colours/blend-table.js";
import type { CellSamples, Counts, Generations } from "../film/cell-samples.js";
import type { Projection } from "../film/projection.js";
import { pixelsAsTiles } from "../film/shapes.js";
import type { CellRenderer, RenderedCells } from "./cell-renderer.js";
import { codeOfHue } from "./codes.js";
import { Coverage } from "./coverage.js";
import { findWorldEnds, type Lattice, lineStrengthAt } from "./lattice.js";
import { createLattice, type PixelOptions } from "./pixel-renderer.js";
import { SquareReader } from "./square-reader.js";
import { type Viewport, Viewports } from "./viewport.js";

/**
 * Squares as large as a pixel beat against a regular pattern, such as a breeder's gliders, and make
 * moire. So they are halved, unless there would then be more than this many.
 */
const MAX_HALVED_SQUARES = 1 << 23;

export class SampleRenderer implements CellRenderer {
  private readonly viewports: Viewports;
  private readonly reader: SquareReader;
  private readonly lattice: Lattice;
  private readonly coverage: Coverage;
  private readonly ground: Raster;
  /** The projection that `ground` was drawn for. */
  private groundView: Projection | undefined;
  /** One for each part of a blend. */
  private readonly codes: Scratch[] = [];
  private total: DensityGrid | undefined;
  private part: DensityGrid | undefined;
  private population: number | bigint = 0;
  /** The frame that follows the last one read. It is Infinity while a frame is unfinished. */
  private nextIndex = 0;

  constructor(
    private readonly plan: Plan,
    private readonly box: Box,
    private readonly blends: BlendTable,
    private readonly options: PixelOptions & { tiles?: { tileSide: number; line: number } },
    context: PlanContext,
  ) {
    this.viewports = new Viewports(plan, box, options.tileSide, { tiles: options.tiles });
    this.reader = new SquareReader(plan, this.viewports, blends, options, context);
    this.lattice = createLattice(plan, box, options.hasLines, false);
    this.coverage = new Coverage(box, blends);
    this.ground = emptyRaster(box);
  }

  async render(frame: FramePlan): Promise<RenderedCells> {
    const { ground, nextIndex } = this;
    this.nextIndex = Infinity;
    if (frame.index !== nextIndex) await this.reader.seek(frame.index, nextIndex);

    const viewport = this.viewports.forFrame(frame);
    const blend = blendAt(this.plan, frame.index);
    this.drawGround(viewport);
    const isDistant = viewport.squareSide > 1;
    const read = isDistant && !this.reader.hasHues ? halveSquares(viewport) : viewport;
    const contents = await (isDistant
      ? this.readCounts(frame, read, blend)
      : this.readGenerations(frame, read, blend));
    this.nextIndex = frame.index + 1;

    const { population } = this;
    return {
      layer: {
        kind: "pixels",
        box: this.box,
        pixels: ground.bytes,
        shapes: () => pixelsAsTiles(ground),
        samples: this.placeSamples(read, contents),
      },
      projection: viewport.projection,
      population: () => population,
      hasCells: () =>
        "counts" in contents
          ? contents.counts.some(Boolean)
          : contents.parts.some(({ codes }) => codes.some(Boolean)),
    };
  }

  private drawGround(viewport: Viewport): void {
    const { lattice, plan } = this;
    if (this.groundView?.equals(viewport.projection)) return;
    this.groundView = viewport.projection;
    lattice.place(viewport, findWorldEnds(plan, viewport.view));
    this.coverage.colour(undefined, (y) => lattice.linesInRow(y), undefined, this.ground.bytes);
  }

  private async readGenerations(
    frame: FramePlan,
    viewport: Viewport,
    blend: Blend,
  ): Promise<Generations> {
    const read: Generations["parts"] = [];
    for (const [at, { generation, weight }] of blend.parts.entries()) {
      const { bytes } = await this.reader.readCodes(frame, viewport, generation);
      const codes = (this.codes[at] ??= new Scratch()).take(bytes.length);
      codes.set(bytes);
      read.push({ codes, weight });
      if (generation === frame.generation) await this.countPopulation(frame);
    }
    return { ...blend, parts: read };
  }

  private async readCounts(
    frame: FramePlan,
    viewport: Viewport,
    { parts }: Blend,
  ): Promise<Counts> {
    const { reader } = this;
    const { anchor } = this.plan.pattern.cells;
    const { squareSide, squares } = viewport;
    const total = new DensityGrid(anchor, squareSide, squares, this.total?.counts.buffer);
    this.total = total;
    const { counts } = total;
    const codes = reader.hasHues ? new Uint8Array(counts.length) : undefined;
    for (const { generation, weight } of parts) {
      const world = await reader.worldAt(generation);
      if (codes) {
        // A hue goes by the counts of one generation, so each is first counted alone.
        const part = new DensityGrid(anchor, squareSide, squares, this.part?.counts.buffer);
        this.part = part;
        world.countInto(part);
        const hueOf = await reader.readHues(world, part);
        for (let square = 0; square < counts.length; square++) {
          if (part.counts[square] === 0) continue;
          counts[square]! += weight * part.counts[square]!;
          codes[square] ||= codeOfHue(hueOf(square));
        }
      } else {
        total.weight = weight;
        world.countInto(total);
      }
      if (generation === frame.generation) await this.countPopulation(frame);
    }
    return { counts, cellsPerSquare: squareSide * squareSide, codes };
  }

  /** This cannot wait until a label asks for it, since the world will have moved on by then. */
  private async countPopulation({ generation, view }: FramePlan): Promise<void> {
    const world = await this.reader.worldAt(generation);
    if (!this.options.tiles) return void (this.population = countExactPopulation(world));
    const states = emptyRaster(view.box);
    world.paint(view.box, states);
    this.population = countNonZero(states);
  }

  private placeSamples(viewport: Viewport, contents: CellSamples["contents"]): CellSamples {
    const { plan, blends, options } = this;
    const { projection, squareSide, squares } = viewport;
    const { scale, isHexagonal } = projection;
    // Counting from the picture's corner keeps the numbers small, and so exact.
    const nearCorner = projection.movedBy(plan.pattern.cells.anchor).magnified(squareSide);
    const middle = { x: squares.x + 0.5, y: squares.y + 0.5 };
    const first = nearCorner.toPixel(middle);
    const lineStrength = options.hasLines ? lineStrengthAt(scale) : 0;
    // A square's line takes its first pixel, and a hexagon's lies across its edge.
    const shift = isHexagonal ? 0 : lineStrength / 2;
    const layer = { ...this.box, x: 0, y: 0 };
    const hasBorder = options.tiles?.line && plan.camera.kind === "tracking";
    return {
      size: squares,
      first: added(first, { x: shift, y: shift }),
      step: scale * squareSide,
      rowStep: vectorBetween(first, nearCorner.toPixel(added(middle, { x: 0, y: 1 }))),
      scale,
      isStationary: isStationary(plan.camera),
      lineStrength,
      clip: hasBorder ? grown(layer, -1) : layer,
      contents,
      blends,
      hasHues: this.reader.hasHues,
    };
  }
}

function halveSquares(viewport: Viewport): Viewport {
  const { x, y, width, height } = viewport.squares;
  const squares = moved({ x, y, width: 2 * width, height: 2 * height }, { x, y });
  return areaOf(squares) > MAX_HALVED_SQUARES
    ? viewport
    : { ...viewport, squareSide: viewport.squareSide / 2, squares };
}
