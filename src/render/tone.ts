// From the share of a pixel that is alive to its heat, which runs from 0 for the dead colour to 1 for
// the live one.
//
// While a cell is at least a pixel, heat is just that share. Further out a busy pattern is only a few
// percent alive, and would fade away. So the curve bends up as the view widens, and any cell at all
// gives a pixel some heat. Both set in gradually, so a zoom shows no jump.
import { clamped } from "../core/arithmetic.js";

/** The heat of a pixel for having any cell. */
const PRESENCE = 0.34;
/** How much the curve steepens for each further cell across a pixel, and at most. */
const GAIN = 2.5;
const MOST_GAIN = 24;
/** A cell may be shared among four pixels, so from afar a part of one counts as a whole. */
const MOST_SPREAD = 2.5;

export class Tone {
  private readonly gain: number;
  /** From a pixel's share to its cells. */
  private readonly cells: number;

  constructor(cellsAPixel: number) {
    const across = Math.max(1, cellsAPixel);
    this.gain = Math.min(MOST_GAIN, GAIN * (across - 1));
    this.cells = across * across * clamped((across + 1) / 2, 1, MOST_SPREAD);
  }

  heatOf(share: number): number {
    const { gain } = this;
    const bent = (share * (1 + gain)) / (1 + share * gain);
    return PRESENCE * Math.min(1, share * this.cells) + (1 - PRESENCE) * Math.min(1, bent);
  }
}
