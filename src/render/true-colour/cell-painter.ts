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
import type { CellSamples } from "../film/cell-samples.js";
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
    const { contents, size, first, rowStep } = samples;
    const { kernels, bytes, floats } = canvas;
    const { rowBytes, addresses } = this;
    const { width: columns } = size;
    if (columns > rowBytes) throw new Error("a row has more squares than there is room for");
    const countsRow = new Float64Array(bytes.buffer, addresses.counts, columns);
    if ("counts" in contents) bytes.fill(1, addresses.codes, addresses.codes + columns);
    else for (const [at, { weight }] of contents.parts.entries()) floats[WEIGHTS / 4 + at] = weight;

    for (let row = 0; row < size.height; row++) {
      const { x, y } = added(added(corner, first), scaled(rowStep, row));
      const [start, end] = [row * columns, (row + 1) * columns];
      if ("counts" in contents) {
        countsRow.set(contents.counts.subarray(start, end));
        if (contents.codes) bytes.set(contents.codes.subarray(start, end), addresses.codes);
        kernels.drawCounts(
          addresses.counts,
          addresses.codes,
          contents.cellsPerSquare,
          columns,
          x,
          y,
        );
      } else {
        const { parts, isTransition, width } = contents;
        // Counts have no lift, so it fades out as the view nears them.
        const lift = Math.min(MAX_LIFT, (width - 1) / 2) * clamp(samples.scale - 0.5, 0, 1);
        for (const [at, { codes }] of parts.entries())
          bytes.set(codes.subarray(start, end), addresses.codes + at * rowBytes);
        kernels.drawCodes(
          addresses.codes,
          rowBytes,
          parts.length,
          Number(isTransition),
          lift,
          columns,
          x,
          y,
        );
      }
    }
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
