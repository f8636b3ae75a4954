// Draws a layer's samples on the canvas. Each cell adds its light to the pixels that it covers, so
// cells may lie anywhere among the pixels and be of any size, and from afar many share one.
import { clamp } from "../../core/arithmetic.js";
import { added, type Box, moved, type Point, scaled, type Size } from "../../core/geometry.js";
import { MAX_BLENDED } from "../../plan/time/shutter.js";
import {
  BRIGHTNESSES,
  COLOUR_BYTES,
  GRADIENT,
  GRADIENT_STEPS,
  HUES,
  WEIGHTS,
} from "../../wasm/assembly/canvas-layout.js";
import type { Addresses } from "../../wasm/instance.js";
import { hueOfCode, listBrightnesses } from "../cells/codes.js";
import type { ToneMap } from "../cells/tone-map.js";
import type { BlendTable } from "../colours/blend-table.js";
import type { Rgb } from "../colours/colour.js";
import type { CellSamples, Counts, Generations } from "../film/cell-samples.js";
import { CIRCLE_SHARE, SHAPED_SCALE, SHAPELESS_SCALE, type TileShape } from "../film/shapes.js";
import type { Canvas } from "./canvas.js";

/** Edges that move are this soft, from 0 to 1, so that they do not seem to ripple. */
const MOVING_SOFTNESS = 0.4;
/**
 * A plain mean of many generations would make what is active dim beside what is still. So a cell
 * that is seldom alive is brightened, by up to this many times again, as the blend gets wider.
 */
const MAX_LIFT = 1.8;
/** Where distant cells that give off light are densest, they are this share of the way to white. */
const MAX_WHITENING = 0.65;
/** They also get this many times the gain. */
const LIGHT_EXPOSURE = 1.8;

/** Draws the row whose first square has this index, and has its middle at this pixel. */
type DrawRow = (start: number, middle: Point) => void;

export class CellPainter {
  /** The addresses of one row of squares. Its codes have a row for each generation. */
  private readonly addresses: Record<"codes" | "counts", number>;
  private readonly rowBytes: number;
  private gradientOf: BlendTable | undefined;

  constructor(
    { width, height }: Size,
    private readonly tile: TileShape,
    private readonly givesLight: boolean,
    layout: Addresses,
  ) {
    // A square is over a quarter of a pixel wide, and slanting rows start further and further out.
    this.rowBytes = 4 * (width + height) + 64;
    this.addresses = {
      codes: layout.take(MAX_BLENDED * this.rowBytes),
      counts: layout.take(8 * this.rowBytes),
    };
  }

  /** `corner` is the layer's, and `toneMap` follows that layer from frame to frame. */
  paint(samples: CellSamples, corner: Point, toneMap: ToneMap, canvas: Canvas): void {
    const clip = moved(samples.clip, corner);
    const softness = chooseSoftness(samples);
    canvas.kernels.setClip(clip.x, clip.y, clip.x + clip.width, clip.y + clip.height);
    this.setColours(samples, canvas);
    this.setShape(samples, softness, canvas);
    this.drawRows(samples, corner, canvas);
    // A soft filter spreads a cell as if the pixels were larger.
    const cellsPerPixel = (1 + softness) / samples.scale;
    if (cellsPerPixel > 1) this.brighten(clip, cellsPerPixel, samples.hasHues, toneMap, canvas);
  }

  private brighten(
    box: Box,
    cellsPerPixel: number,
    hasHues: boolean,
    toneMap: ToneMap,
    canvas: Canvas,
  ): void {
    const { kernels } = canvas;
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    const exposure = this.givesLight ? LIGHT_EXPOSURE : 1;
    const { floor, gain, cells } = toneMap.nextCurve(cellsPerPixel, () =>
      kernels.measureMean(box.x, box.y, right, bottom),
    );
    // From afar a sparse area takes the colours of a trail, as it does without any effects.
    const gradientShare = hasHues ? 0 : Math.min(1, cellsPerPixel - 1);
    const whitening = this.givesLight ? MAX_WHITENING * gradientShare : 0;
    for (let y = box.y; y < bottom; y++)
      kernels.toneRow(box.x, right, y, floor, exposure * gain, cells, gradientShare, whitening);
  }

  private setColours({ blends, scale }: CellSamples, { floats }: Canvas): void {
    const dead = blends.colourOf(0, 0);
    const store = (address: number, colour: Rgb, alpha: number) =>
      floats.set([...colour.map((value, channel) => value - dead[channel]!), alpha], address / 4);
    if (blends !== this.gradientOf) {
      this.gradientOf = blends;
      for (let at = 0; at <= GRADIENT_STEPS + 1; at++) {
        const brightness = Math.min(1, at / GRADIENT_STEPS);
        store(GRADIENT + COLOUR_BYTES * at, blends.colourOf(0, brightness), brightness);
      }
    }
    for (const [code, brightness] of listBrightnesses(scale, blends.fadeBrightness).entries()) {
      const hue = hueOfCode(code);
      floats[BRIGHTNESSES / 4 + code] = hue === 0 ? brightness : 0;
      if (hue > 0 && hue < blends.hues)
        store(HUES + COLOUR_BYTES * code, blends.colourOf(hue, 1), 1);
    }
  }

  private setShape(samples: CellSamples, softness: number, { kernels }: Canvas): void {
    const { step, rowStep, scale, lineStrength } = samples;
    const isRound = this.tile === "round";
    const isBox = !isRound && rowStep.x === 0;
    const width = step - lineStrength;
    kernels.setShape(
      step,
      width,
      rowStep.y - lineStrength,
      softness,
      isBox ? 0 : shapeShareAt(scale),
      (isRound ? CIRCLE_SHARE * width : width) / 2,
      Number(isRound),
    );
  }

  private drawRows(samples: CellSamples, corner: Point, canvas: Canvas): void {
    const { contents, size, first, rowStep, scale } = samples;
    const { width: columns } = size;
    if (columns > this.rowBytes) throw new Error("a row has more squares than there is room for");
    const drawRow =
      "counts" in contents
        ? this.startCounts(contents, columns, canvas)
        : this.startGenerations(contents, columns, scale, canvas);
    for (let row = 0; row < size.height; row++)
      drawRow(row * columns, added(added(corner, first), scaled(rowStep, row)));
  }

  private startCounts(contents: Counts, columns: number, { kernels, bytes }: Canvas): DrawRow {
    const { counts, codes, cellsPerSquare } = contents;
    const { addresses } = this;
    const countsRow = new Float64Array(bytes.buffer, addresses.counts, columns);
    bytes.fill(1, addresses.codes, addresses.codes + columns);
    return (start, { x, y }) => {
      countsRow.set(counts.subarray(start, start + columns));
      if (codes) bytes.set(codes.subarray(start, start + columns), addresses.codes);
      kernels.drawCounts(addresses.counts, addresses.codes, cellsPerSquare, columns, x, y);
    };
  }

  private startGenerations(
    { parts, isTransition, width }: Generations,
    columns: number,
    scale: number,
    { kernels, bytes, floats }: Canvas,
  ): DrawRow {
    const { rowBytes, addresses } = this;
    for (const [at, { weight }] of parts.entries()) floats[WEIGHTS / 4 + at] = weight;
    // At half a pixel to a cell the view changes to counts, which are not brightened in this way.
    // So the lift fades out before then, or a zoom would show a jump.
    const lift = Math.min(MAX_LIFT, (width - 1) / 2) * clamp(scale - 0.5, 0, 1);
    const blend = [parts.length, Number(isTransition), lift];
    return (start, { x, y }) => {
      for (const [at, { codes }] of parts.entries())
        bytes.set(codes.subarray(start, start + columns), addresses.codes + at * rowBytes);
      kernels.drawCodes(addresses.codes, rowBytes, ...blend, columns, x, y);
    };
  }
}

/**
 * Cells that keep to whole pixels are sharp. The smaller the others are, the softer they must be.
 */
function chooseSoftness({ scale, rowStep, isStationary }: CellSamples): number {
  if (isStationary && Number.isInteger(scale) && rowStep.x === 0) return 0;
  return Math.max(isStationary ? 0 : MOVING_SOFTNESS, 1 - shapeShareAt(scale));
}

function shapeShareAt(scale: number): number {
  return clamp((scale - SHAPELESS_SCALE) / (SHAPED_SCALE - SHAPELESS_SCALE), 0, 1);
}
