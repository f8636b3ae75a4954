// Draws a world at any scale, as pixels. Close up a cell is a tile with lines. Further out the lines
// fade, and then a pixel stands for many cells and is shaded by their density.
import { Tally } from "../../cells/tally.js";
import { clamped } from "../../core/arithmetic.js";
import {
  type Box,
  boxBetween,
  isSameBox,
  moved,
  type Point,
  type Size,
} from "../../core/geometry.js";
import { copyShared, emptyRaster, type Raster } from "../../core/raster.js";
import { isStanding } from "../../plan/camera.js";
import type { PlanContext } from "../../plan/context.js";
import type { Plan, Shot } from "../../plan/plan.js";
import { Simulation } from "../../plan/simulation.js";
import { type Blends, BLENDS_A_HUE, HEATS, LINE_STRENGTHS } from "../colours/blends.js";
import type { ColourOptions } from "../colours/scheme.js";
import { oldestIn, type Shade, SHADES } from "../colours/shades.js";
import { type Mosaic, mosaicOfPixels } from "../film/shapes.js";
import { codesOf, heatsOfCodes, hueOfCode } from "./codes.js";
import { type Edges, edgesOf, Exposure } from "./exposure.js";
import { Hues } from "./hues.js";
import { lineStrengthAt, Ruling } from "./ruling.js";
import { Shading } from "./shading.js";
import { type Sight, Sights } from "./sight.js";
import { Tone } from "./tone.js";

export interface LensOptions extends Pick<ColourOptions, "trail" | "shade"> {
  hasLines: boolean;
  /** In pixels. It replaces the scale that the view would give. */
  tileSide?: number;
}

/** From this scale, the cells of a view that stands still have sharp edges, and may differ by a pixel. */
const SHARP_FROM = 3;
/** In pixels beyond the picture. */
const OUT_OF_SIGHT = 2;

/** Where something ends, along each axis on which it does. */
interface Ends {
  x?: number[];
  y?: number[];
}

/** What a shade needs besides. */
interface Tinting {
  shade: Shade;
  hues: Hues;
  /** The same world, a generation behind. It runs only for views from afar. */
  lagging: () => Simulation;
}

export class Lens {
  readonly simulation: Simulation;
  private readonly sights: Sights;
  private readonly shading: Shading;
  private readonly exposure: Exposure;
  private readonly tinting: Tinting | undefined;
  private readonly picture: Raster;
  private readonly columns: Ruling;
  private readonly rows: Ruling;
  private readonly tone = new Tone();
  private tally: Tally | undefined;
  private tallyBefore: Tally | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly size: Size,
    private readonly blends: Blends,
    private readonly options: LensOptions,
    context: PlanContext,
  ) {
    this.simulation = new Simulation(plan, context);
    this.sights = new Sights(plan, size, options.tileSide);
    this.shading = new Shading(this.simulation, codesOf(options, plan.pattern.rule.states));
    this.exposure = new Exposure(size);
    let lagging: Simulation | undefined;
    this.tinting = options.shade && {
      shade: SHADES[options.shade],
      hues: new Hues(size),
      lagging: () => (lagging ??= new Simulation({ ...plan, watchesEdges: false }, context)),
    };
    this.picture = emptyRaster(size);
    this.columns = new Ruling(size.width);
    this.rows = new Ruling(size.height);
  }

  /** It cannot go back. What it gives is valid until the next call. */
  async at(shot: Shot): Promise<{ raster: Raster; shapes: () => Mosaic }> {
    const { plan, options } = this;
    const sight = this.sights.of(shot);
    const { view, seen, scale, side, grid } = sight;
    const snaps = isStanding(plan.camera) && (scale >= SHARP_FROM || Number.isInteger(scale));
    const { anchor } = plan.pattern.cells;
    const edgesAlong = (axis: keyof Point, count: number): Edges =>
      edgesOf(count, (anchor[axis] - seen[axis] + grid[axis] * side) * scale, side * scale, snaps);
    const [xs, ys] = [edgesAlong("x", grid.width), edgesAlong("y", grid.height)];

    const codes = side === 1 ? await this.codesIn(shot, moved(grid, anchor)) : undefined;
    if (codes) this.exposeCells(codes.bytes, scale, xs, ys);
    else await this.exposeSquares(shot.generation, sight, xs, ys);

    const { x, y } = this.endsOfWorld(view);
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

  private async codesIn(shot: Shot, box: Box): Promise<Raster> {
    const { tinting, sights, shading } = this;
    if (!tinting) return (await shading.at(shot.generation, () => box)).tiles;
    // A cell must be watched for a while before it comes into view, or its age would not be known.
    const watched = sights.cellsFrom(shot, shot.generation + oldestIn(tinting.shade));
    const { tiles } = await shading.at(shot.generation, () => watched);
    if (isSameBox(watched, box)) return tiles;
    const codes = emptyRaster(box);
    copyShared(tiles.bytes, watched, codes.bytes, box);
    return codes;
  }

  private exposeCells(codes: Uint8Array, scale: number, xs: Edges, ys: Edges): void {
    const heats = heatsOfCodes(scale, this.blends.glowHeat);
    this.exposure.take(codes, heats, xs, ys);
    const heatAt = (at: number) => heats[codes[at]!]!;
    this.tinting?.hues.take(codes, heatAt, (at) => hueOfCode(codes[at]!), xs, ys);
  }

  /** From afar no cell has an age. A square is young if its count has just changed, and else old. */
  private async exposeSquares(generation: number, { side, grid }: Sight, xs: Edges, ys: Edges) {
    const tallyOf = async (simulation: Simulation, at: number, old: Tally | undefined) => {
      const tally = new Tally(this.plan.pattern.cells.anchor, side, grid, old?.counts.buffer);
      (await simulation.worldAt(at)).tally(tally);
      return tally;
    };
    const { counts } = (this.tally = await tallyOf(this.simulation, generation, this.tally));
    this.exposure.take(counts, 1 / (side * side), xs, ys);
    if (!this.tinting) return;

    const { shade, hues, lagging } = this.tinting;
    this.tallyBefore = await tallyOf(lagging(), Math.max(0, generation - 1), this.tallyBefore);
    const before = this.tallyBefore.counts;
    const isNew = generation === 0 && shade.firstAge === 1;
    const hueAt = (at: number) => (isNew || counts[at] !== before[at] ? 1 : shade.classes.length);
    hues.take(counts, (at) => counts[at]!, hueAt, xs, ys);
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
    const { indices, glowHeat } = this.blends;
    const colours = heatsOfCodes(scale, glowHeat).map(
      (heat, code) => indices[hueOfCode(code) * BLENDS_A_HUE + Math.round(heat * (HEATS - 1))]!,
    );
    const tiles = { ...codes, bytes: codes.bytes.map((code) => colours[code]!) };
    return { kind: "mosaic", tiles, corner, side: scale, lineStrength, world, hasBorder };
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

  private develop(): void {
    const { tone } = this;
    const { width, height, bytes } = this.picture;
    const { means } = this.exposure;
    const { indices } = this.blends;
    const hues = this.tinting?.hues.ofPixels;
    const [columns, rows] = [this.columns.marks, this.rows.marks];
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const mean = means[at]!;
        const heat = mean === 0 ? 0 : (tone.heatOf(mean) * (HEATS - 1) + 0.5) | 0;
        const mark = Math.max(columns[x]!, rows[y]!);
        const blend = (hues ? hues[at]! * BLENDS_A_HUE : 0) + mark * HEATS + heat;
        bytes[at] = mark === LINE_STRENGTHS ? this.blends.outside : indices[blend]!;
      }
    }
  }
}
