import { areaOf, type Box } from "../core/geometry.js";
import { DEAD } from "./palette.js";

/**
 * Makes cells glow for a while after they die. It must see every generation that can leave a glow.
 */
export class Trail {
  /** For each cell in view, how many more generations it glows. */
  private glow: Uint16Array;
  private next = 0;

  /** `fades` has a colour for each generation of the glow. */
  constructor(
    private box: Box,
    private readonly fades: number[],
  ) {
    this.glow = new Uint16Array(areaOf(box));
  }

  /** The earliest generation, not seen yet, whose cells can still glow at this one. */
  firstNeededFor(generation: number): number {
    return Math.max(this.next, generation - this.fades.length);
  }

  /**
   * Takes in one generation's states, and colours its tiles: a live cell by its state, a dead one
   * by its glow.
   */
  colour(
    generation: number,
    box: Box,
    states: Uint8Array,
    colourOfState: Uint8Array,
    tiles: Uint8Array,
  ): void {
    if (generation === this.next) this.moveTo(box);
    else this.glow.fill(0);
    [this.next, this.box] = [generation + 1, box];

    const { glow, fades } = this;
    for (let at = 0; at < states.length; at++) {
      if (states[at] !== 0) {
        tiles[at] = colourOfState[states[at]!]!;
        glow[at] = fades.length;
      } else tiles[at] = glow[at]! > 0 ? fades[fades.length - glow[at]!--]! : DEAD;
    }
  }

  /** The glow stays where it is in the world while the view moves on. */
  private moveTo({ x, y, width, height }: Box): void {
    const [dx, dy] = [x - this.box.x, y - this.box.y];
    if (dx === 0 && dy === 0) return;
    const shifted = new Uint16Array(this.glow.length);
    for (let row = Math.max(0, -dy); row < Math.min(height, height - dy); row++) {
      const start = (row + dy) * width;
      const kept = this.glow.subarray(start + Math.max(0, dx), start + Math.min(width, width + dx));
      shifted.set(kept, row * width + Math.max(0, -dx));
    }
    this.glow = shifted;
  }
}
