// From the share of a pixel that is alive to its heat, which runs from 0 for the dead colour to 1 for
// the live one.
//
// While a cell is at least a pixel, heat is just that share. Further out a busy pattern is only a few
// percent alive, and would fade away. So the curve bends up as the view widens, and any cell at all
// gives a pixel some heat. Both set in gradually, so a zoom shows no jump.
import { clamp } from "../../core/arithmetic.js";
import { geometricMix } from "../../core/powers.js";

/** The heat of a pixel for having any cell. */
const PRESENCE = 0.4;
/** A cell may be shared among four pixels, so from afar a part of one counts as a whole. */
const MAX_SPREAD = 2.5;
/** The gain grows by this for each further cell across a pixel, which keeps a line as strong. */
const GAIN = 2.5;
/** It stops at this, over the mean share of the lit pixels. Such a pixel is then 0.6 of the way up. */
const STOP = 1.5;
/** The stop follows the picture only once it is off by this factor, and by this share a frame. */
const [TOLERANCE, EASING] = [1.3, 0.1];

/** A share's heat is `presence` of min(1, share * cells), and the rest of min(1, share * (1 + gain) / (1 + share * gain)). */
export interface Curve {
  presence: number;
  /** From a pixel's share to its cells. */
  cells: number;
  gain: number;
}

export class Tone {
  private stop: number | undefined;

  /** For the next frame. `meanShare` is that of its lit pixels. */
  curveFor(cellsPerPixel: number, meanShare: () => number): Curve {
    const across = Math.max(1, cellsPerPixel);
    const cells = across * across * clamp((across + 1) / 2, 1, MAX_SPREAD);
    const gain = GAIN * (across - 1);
    const mean = gain > 0 ? meanShare() : 0;
    if (mean === 0) return { presence: PRESENCE, cells, gain };
    const wanted = STOP / mean;
    this.stop ??= wanted;
    if (Math.max(wanted / this.stop, this.stop / wanted) > TOLERANCE)
      this.stop = geometricMix(this.stop, wanted, EASING);
    return { presence: PRESENCE, cells, gain: Math.min(gain, this.stop) };
  }
}
