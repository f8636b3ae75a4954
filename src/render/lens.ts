// Draws a world at any scale, as pixels. Close up a cell is a tile with lines. Further out the lines
// fade, and then a pixel stands for many cells and is shaded by their density.
import { Tally } from "../cells/tally.js";
import { clamped } from "../core/arithmetic.js";
import { type Box, boxBetween, moved, type Point, type Size } from "../core/geometry.js";
import { emptyRaster, type Raster } from "../core/raster.js";
import { isStanding } from "../plan/camera.js";
import type { PlanContext } from "../plan/context.js";
import type { Plan, Shot } from "../plan/plan.js";
import { Simulation } from "../plan/simulation.js";
import { type Edges, edgesOf, Exposure } from "./exposure.js";
import { type Blends, HEATS, LINE_STRENGTHS } from "./palette.js";
import { lineStrengthAt, Ruling } from "./ruling.js";
import { Shading } from "./shading.js";
import { type Mosaic, mosaicOfPixels } from "./shapes.js";
import { Tone } from "./tone.js";

export interface LensOptions {
  hasLines: boolean;
  /** In pixels. It replaces the scale that the view would give. */
  tileSide?: number;
  /** Generations over which a cell fades after it dies. */
  trail: number;
}

/** A view that stands still is drawn with whole pixels a cell, if the cells keep this much of their size. */
const LEAST_KEPT = 0.75;
/** From this scale, the cells of a view that stands still have sharp edges, and may differ by a pixel. */
const SHARP_FROM = 3;
/** Of the picture, for a board that is shrunk to fit. The rest is a thin margin. */
const BOARD_SHARE = 0.96;
/** A cell's code is its state while it is dead or alive, and else one of this many fades of each kind. */
const FADES = 64;
const [FIRST_DYING, FIRST_TRAIL] = [2, 2 + FADES];
/** In pixels beyond the picture. */
const OUT_OF_SIGHT = 2;

/** Where something ends, along each axis on which it does. */
interface Ends {
  x?: number[];
  y?: number[];
}

export class Lens {
  readonly simulation: Simulation;
  private readonly shading: Shading;
  private readonly exposure: Exposure;
  private readonly picture: Raster;
  private readonly columns: Ruling;
  private readonly rows: Ruling;
  private readonly tone = new Tone();
  private tally: Tally | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly size: Size,
    private readonly blends: Blends,
    private readonly options: LensOptions,
    context: PlanContext,
  ) {
    const dying = plan.pattern.rule.states - 2;
    const codes = (first: number, from: number, count: number) =>
      Array.from(
        { length: count },
        (_, at) => first + Math.floor(((from + at) * FADES) / (dying + options.trail)),
      );
    this.simulation = new Simulation(plan, context);
    this.shading = new Shading(this.simulation, {
      states: [0, 1, ...codes(FIRST_DYING, 0, dying)],
      trail: codes(FIRST_TRAIL, dying, options.trail),
    });
    this.exposure = new Exposure(size);
    this.picture = emptyRaster(size);
    this.columns = new Ruling(size.width);
    this.rows = new Ruling(size.height);
  }

  /** It cannot go back. What it gives is valid until the next call. */
  async at({ generation, view }: Shot): Promise<{ raster: Raster; shapes: () => Mosaic }> {
    const { plan, size, options } = this;
    const box = moved(view.box, view.scroll);
    const scale = this.scaleFor(box);
    const snaps = isStanding(plan.camera) && (scale >= SHARP_FROM || Number.isInteger(scale));
    const [width, height] = [size.width / scale, size.height / scale];
    const seen = {
      x: box.x + (box.width - width) / 2,
      y: box.y + (box.height - height) / 2,
      width,
      height,
    };

    // The largest squares that are no larger than a pixel.
    let side = 1;
    while (2 * side * scale <= 1) side *= 2;
    const { anchor } = plan.pattern.cells;
    const grid = Tally.gridOver(seen, anchor, side);
    const edgesAlong = (axis: keyof Point, count: number): Edges =>
      edgesOf(count, (anchor[axis] - seen[axis] + grid[axis] * side) * scale, side * scale, snaps);
    const [xs, ys] = [edgesAlong("x", grid.width), edgesAlong("y", grid.height)];

    let codes: Raster | undefined;
    if (side === 1) {
      codes = (await this.shading.at(generation, () => moved(grid, anchor))).tiles;
      this.exposure.take(codes.bytes, this.valuesOfCodes(scale), xs, ys);
    } else {
      this.tally = new Tally(anchor, side, grid, this.tally?.counts.buffer);
      (await this.simulation.worldAt(generation)).tally(this.tally);
      this.exposure.take(this.tally.counts, 1 / (side * side), xs, ys);
    }

    const { x, y } = this.endsOfWorld(box);
    const inPixels = (ends: number[] | undefined, start: number) =>
      ends?.map((end) => (end - start) * scale);
    const ends = { x: inPixels(x, seen.x), y: inPixels(y, seen.y) };
    this.columns.rule(xs, options.hasLines ? scale : 0, ends.x);
    this.rows.rule(ys, options.hasLines ? scale : 0, ends.y);
    this.tone.adapt(1 / scale, this.exposure.means);
    this.develop();
    const shapes = () => this.mosaicOf(codes, { x: xs[0]!, y: ys[0]! }, scale, ends);
    return { raster: this.picture, shapes };
  }

  /** Cells that are smaller than a pixel stay pixels, shaded by density. */
  private mosaicOf(codes: Raster | undefined, corner: Point, scale: number, ends: Ends): Mosaic {
    const { hasLines } = this.options;
    const lineStrength = hasLines ? lineStrengthAt(scale) : 0;
    // The border takes a pixel after the last tile, and one before the first if that has no line.
    const spanOf = ([start = -Infinity, end = Infinity]: number[] = [], length: number) =>
      [start - (hasLines && lineStrength === 0 ? 1 : 0), end + (hasLines ? 1 : 0)].map((edge) =>
        clamped(edge, -OUT_OF_SIGHT, length + OUT_OF_SIGHT),
      );
    const [across, down] = [spanOf(ends.x, this.size.width), spanOf(ends.y, this.size.height)];
    const world = boxBetween(across[0]!, down[0]!, across[1]!, down[1]!);
    const hasBorder = hasLines && (ends.x ?? ends.y) !== undefined;
    if (!codes || scale < 1) return { ...mosaicOfPixels(this.picture), world, hasBorder };
    const { indices } = this.blends;
    const colours = this.valuesOfCodes(scale).map(
      (heat) => indices[Math.round(heat * (HEATS - 1))]!,
    );
    const tiles = { ...codes, bytes: codes.bytes.map((code) => colours[code]!) };
    return { kind: "mosaic", tiles, corner, side: scale, lineStrength, world, hasBorder };
  }

  /** In pixels a cell. */
  private scaleFor(view: Box): number {
    const { camera } = this.plan;
    const { size, options } = this;
    const scale = Math.min(size.width / view.width, size.height / view.height);
    // The view has the picture's shape, but for rounding.
    const whole = Math.floor(scale + 1e-9);
    if (camera.kind !== "free") return scale * BOARD_SHARE;
    if (camera.isExact) return scale - whole < 1e-9 && whole > 0 ? whole : scale;
    return options.tileSide ?? (isStanding(camera) && whole >= LEAST_KEPT * scale ? whole : scale);
  }

  /** Of the board that is shown, or else of the world. */
  private endsOfWorld(view: Box): Ends {
    const { camera, topology } = this.plan;
    const endsOf = ({ x, y, width, height }: Box, bounded: Size) => ({
      x: bounded.width > 0 ? [x, x + width] : undefined,
      y: bounded.height > 0 ? [y, y + height] : undefined,
    });
    if (camera.kind !== "free") return endsOf(view, view);
    return topology.kind === "bounded" ? endsOf(topology.box, topology.grid) : {};
  }

  /**
   * A tally has no trail, and counts a dying cell as a live one. The fades turn into that as the cells
   * shrink from a pixel to half of one.
   */
  private valuesOfCodes(scale: number): Float64Array {
    const far = clamped(1 / scale - 1, 0, 1);
    const values = new Float64Array(FIRST_TRAIL + FADES);
    values[1] = 1;
    for (let fade = 0; fade < FADES; fade++) {
      const near = this.blends.glowHeat * (1 - fade / FADES) * (1 - far);
      values[FIRST_DYING + fade] = near + far;
      values[FIRST_TRAIL + fade] = near;
    }
    return values;
  }

  private develop(): void {
    const { tone } = this;
    const { width, height, bytes } = this.picture;
    const { means } = this.exposure;
    const { indices } = this.blends;
    const [columns, rows] = [this.columns.marks, this.rows.marks];
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const mean = means[at]!;
        const heat = mean === 0 ? 0 : (tone.heatOf(mean) * (HEATS - 1) + 0.5) | 0;
        const mark = Math.max(columns[x]!, rows[y]!);
        bytes[at] = mark === LINE_STRENGTHS ? this.blends.outside : indices[mark * HEATS + heat]!;
      }
    }
  }
}
