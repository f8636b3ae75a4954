// Turns a pixel's coverage, the share of it that is alive, into its brightness: 0 for the dead
// colour and 1 for the live one.
//
// While a cell is at least as large as a pixel, the brightness is just the coverage. From further
// out even a busy pattern covers only a few percent, and would fade away. So two things lift it:
//
//   brightness
//     1 |      ___..---''        The gain bends the curve up, more as the view widens.
//       |  _.-'
//       | /                      Any cell at all gives its pixel a minimum, so that a lone
//   0.4 |/                       glider can still be seen.
//       |
//     0 +----------------- coverage
//
// Both set in gradually, so that a zoom shows no jump. The gain is capped by the picture's mean
// coverage, or a dense soup would be one flat colour. Like a camera's automatic exposure, that cap
// follows the picture slowly, and it is the only part of a frame that depends on the frames before.
import { clamp } from "../../core/arithmetic.js";
import { geometricMix } from "../../core/powers.js";

/** The brightness that a pixel gets for having any cell. */
const MIN_BRIGHTNESS = 0.4;
/** A cell may be shared among four pixels, so from afar up to this many parts count as a whole. */
const MAX_SPREAD = 2.5;
/**
 * The gain grows by this for each further cell across a pixel, which keeps a thin line as strong.
 */
const GAIN_PER_CELL = 2.5;
/**
 * The cap is this over the mean coverage of the lit pixels. A mean pixel is then 0.6 of the way up.
 */
const CAP_TIMES_MEAN = 1.5;
/** The cap stays as it is until it is off by this factor. */
const CAP_TOLERANCE = 1.3;
/** It then moves this share of the way in each frame. */
const CAP_EASING = 0.1;

/**
 * For a coverage c, the brightness is
 * `floor * min(1, c * cells) + (1 - floor) * min(1, c * (1 + gain) / (1 + c * gain))`.
 */
export interface ToneCurve {
  floor: number;
  /** How many cells a fully covered pixel counts as. */
  cells: number;
  gain: number;
}

export class ToneMap {
  private gainCap: number | undefined;

  /** Forgets the earlier frames, so that the next one is exposed as if it were the first. */
  reset(): void {
    this.gainCap = undefined;
  }

  /** Chooses the next frame's curve. `measureMean` gives the mean coverage of its lit pixels. */
  nextCurve(cellsPerPixel: number, measureMean: () => number): ToneCurve {
    const across = Math.max(1, cellsPerPixel);
    const cells = across * across * clamp((across + 1) / 2, 1, MAX_SPREAD);
    const gain = GAIN_PER_CELL * (across - 1);
    const mean = gain > 0 ? measureMean() : 0;
    if (mean === 0) return { floor: MIN_BRIGHTNESS, cells, gain };
    const wanted = CAP_TIMES_MEAN / mean;
    this.gainCap ??= wanted;
    if (Math.max(wanted / this.gainCap, this.gainCap / wanted) > CAP_TOLERANCE)
      this.gainCap = geometricMix(this.gainCap, wanted, CAP_EASING);
    return { floor: MIN_BRIGHTNESS, cells, gain: Math.min(gain, this.gainCap) };
  }
}
