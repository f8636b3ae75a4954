import { areaOf, type Box, isSameBox } from "../../core/geometry.js";
import { copyOverlap } from "../../core/raster.js";
import { DEAD } from "../colours/palette.js";

/**
 * Makes cells glow for a while after they die. It must see every generation that can leave a glow.
 */
export class Trail {
  /** For each cell in view: one more than the generations for which it will still glow. */
  private glow = new Uint16Array(0);
  private box: Box = { x: 0, y: 0, width: 0, height: 0 };

  /** `fades` has a colour for each generation of the glow. */
  constructor(private readonly fades: number[]) {}

  /**
   * Colours a live cell by its state, and a dead one by its glow. `passed` counts the generations since
   * the last call.
   */
  colour(
    passed: number,
    box: Box,
    states: Uint8Array,
    colourOfState: Uint8Array,
    tiles: Uint8Array,
  ): void {
    this.moveTo(box);
    if (passed > 1) this.glow.fill(0);

    const { glow, fades } = this;
    const fading = passed === 0 ? 0 : 1;
    for (let at = 0; at < states.length; at++) {
      if (states[at] !== 0) {
        tiles[at] = colourOfState[states[at]!]!;
        glow[at] = fades.length + 1;
      } else if (glow[at]! > fading) tiles[at] = fades[fades.length - (glow[at]! -= fading)]!;
      else tiles[at] = glow[at] = DEAD;
    }
  }

  /** The glow stays where it is in the world while the view moves on. */
  private moveTo(box: Box): void {
    if (isSameBox(box, this.box)) return;
    const glow = new Uint16Array(areaOf(box));
    copyOverlap(this.glow, this.box, glow, box);
    [this.glow, this.box] = [glow, box];
  }
}
