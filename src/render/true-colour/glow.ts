// The light that cells give off under --glow. It is the sum of several blurs of the cells, each
// twice as wide as the last, so it is bright beside a cell and still reaches far.
//
// A wide blur is slow to work out in full. So the picture is halved again and again, which blurs it
// more each time, and the levels are then added up from the smallest:
//
//   cells --> 1/2 --> 1/4 --> 1/8 --> ...       shrink
//              |       |       |                each level's weight
//   glow  <--  +  <--  +  <--  +  <-- ...       enlarge
//
// The weights follow the size of a cell smoothly, so the glow grows with the cells in a zoom.
import { clamp } from "../../core/arithmetic.js";
import { longerSideOf, type Size } from "../../core/geometry.js";
import { log2 } from "../../core/powers.js";
import { COLOUR_BYTES } from "../../wasm/assembly/canvas-layout.js";
import type { Addresses } from "../../wasm/instance.js";
import { lumaOf, mix, type Rgb, sampleGradient } from "../colours/colour.js";
import type { Scheme } from "../colours/scheme.js";
import type { Canvas } from "./canvas.js";

interface Look {
  /** The weights of blurs that are 1/4, 1/2, 1, 2, ... times as wide as a cell. */
  weights: number[];
  /** The glow never covers this share of a pixel, so the cells stand out even in a crowd. */
  limit: number;
  /** How far it falls below the cells, as a share of a cell. */
  drop: number;
}

const LIGHT: Look = { weights: [0.4, 1.1, 0.9, 0.7, 0.55, 0.4], limit: 0.62, drop: 0 };
const SHADOW: Look = { weights: [0.35, 0.5, 0.3, 0.15], limit: 0.55, drop: 0.2 };
/** The first weight is for a blur that is 2 to this power times as wide as a cell. */
const NARROWEST_OCTAVE = -2;
/**
 * A transparent picture gets only this many of the blurs. A wider glow would reach its sides, and
 * show as a box on the web page behind it.
 */
const TRANSPARENT_BLURS = 3;
/** Small cells glow as if they were this many pixels across, or this share of a large picture. */
const MIN_CELL_PIXELS = 4;
const MIN_CELL_SHARE = 1 / 300;

interface Level extends Size {
  address: number;
}

export class Glow {
  /** Cells that are darker than the dead ones cast a shadow. */
  readonly isShadow: boolean;
  private readonly levels: Level[] = [];
  private readonly addresses: Record<"zeros" | "row", number>;
  private readonly look: Look;

  constructor(
    private readonly size: Size,
    private readonly scheme: Scheme,
    hasTransparency: boolean,
    layout: Addresses,
  ) {
    let { width, height } = size;
    do {
      [width, height] = [Math.ceil(width / 2), Math.ceil(height / 2)];
      this.levels.push({ width, height, address: layout.take(COLOUR_BYTES * width * height) });
    } while (width > 1 || height > 1);
    const rowBytes = COLOUR_BYTES * (size.width + 6);
    this.addresses = { zeros: layout.take(rowBytes), row: layout.take(rowBytes) };
    this.isShadow = lumaOf(scheme.alive) < lumaOf(scheme.dead);
    const look = this.isShadow ? SHADOW : LIGHT;
    this.look = hasTransparency
      ? { ...look, weights: look.weights.slice(0, TRANSPARENT_BLURS) }
      : look;
  }

  /**
   * Blurs the cells that are on the canvas, whose scale is given in pixels per cell. The result
   * draws the rows of the glow in order, for `Canvas.compose`.
   */
  blur(canvas: Canvas, scale: number, hasHues: boolean): (y: number) => void {
    const { kernels } = canvas;
    const { look, size } = this;
    const { zeros, row } = this.addresses;
    const cell = Math.max(scale, MIN_CELL_PIXELS, MIN_CELL_SHARE * longerSideOf(size));
    // A level's place among the weights. The first level's blur is about two pixels wide.
    const placeOf = (level: number) => level + 1 - log2(cell) - NARROWEST_OCTAVE;
    const levels = this.levels.filter((_, at) => placeOf(at) < look.weights.length);

    let from: Level = { ...size, address: canvas.pixels };
    for (const level of levels) {
      const isCanvas = Number(level === levels[0]);
      kernels.shrink(from.address, from.width, from.height, isCanvas, zeros, row, level.address);
      from = level;
    }
    const parts = levels.map((_, at) => this.describeLevel(placeOf(at), hasHues));
    function addRow(at: number, y: number): number {
      const [level, wider] = [levels[at]!, levels[at + 1]];
      const address = level.address + COLOUR_BYTES * y * level.width;
      if (wider) kernels.enlargeRow(wider.address, wider.width, wider.height, (y + 0.5) / 2, row);
      kernels.addLevel(address, level.width, wider ? row : zeros, ...parts[at]!);
      return address;
    }
    for (let at = levels.length - 1; at > 0; at--)
      for (let y = 0; y < levels[at]!.height; y++) addRow(at, y);

    // The first level is large, so each of its rows is finished just before it is used, and is then
    // still in the processor's cache.
    const { address, width, height } = levels[0]!;
    let finished = 0;
    return (y) => {
      for (; finished < height && finished <= y / 2 + 1; finished++)
        kernels.limitGlow(addRow(0, finished), width, look.limit);
      kernels.enlargeRow(address, width, height, (y + 0.5 - look.drop * cell) / 2, canvas.glowRow);
    };
  }

  /** Gives what `addLevel` needs: the weight of a level's own colours, and then another colour. */
  private describeLevel(place: number, hasHues: boolean): number[] {
    const { weights } = this.look;
    const below = Math.floor(place);
    const [from = 0, to = 0] = [weights[below], weights[below + 1]];
    const weight = from + (to - from) * (place - below);
    const colour = this.chooseColour(place / weights.length, hasHues);
    if (!colour) return [weight, 0, 0, 0, 0];
    const { dead } = this.scheme;
    return [0, ...colour.map((value, channel) => weight * (value - dead[channel]!)), weight];
  }

  /** `reach` goes from 0 beside a cell to 1 far from it. Undefined means the cells' own colours. */
  private chooseColour(reach: number, hasHues: boolean): Rgb | undefined {
    const { alive, fade, hasOwnFade } = this.scheme;
    if (this.isShadow) return mix(alive, [0, 0, 0], 0.6);
    // Light cools as it spreads, through the first colours of the theme's fade.
    return hasOwnFade && !hasHues
      ? sampleGradient(fade.slice(0, 2), clamp(reach, 0, 1))
      : undefined;
  }
}
