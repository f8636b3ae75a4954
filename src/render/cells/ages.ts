import { areaOf, type Box, isSameBox } from "../../core/geometry.js";
import { copyOverlap } from "../../core/raster.js";
import type { AgeColours } from "../colours/shades.js";

/** Colours live cells by their age. It must see every generation that can make one look young. */
export class Ages {
  /** For each cell in view, and 0 for one that is not alive. */
  private ages = new Uint8Array(0);
  private box: Box = { x: 0, y: 0, width: 0, height: 0 };

  constructor(private readonly ageing: AgeColours) {}

  /** Colours the tiles of state 1. `passed` counts the generations since the last call. */
  colour(
    generation: number,
    passed: number,
    box: Box,
    states: Uint8Array,
    tiles: Uint8Array,
  ): void {
    const { colours, firstAge } = this.ageing;
    const oldest = colours.length;
    this.moveTo(box, oldest);
    // A cell whose past was not seen counts as old.
    if (passed > 1) this.ages.fill(oldest);
    if (generation === 0) this.ages.fill(firstAge);

    const { ages } = this;
    const step = passed === 1 ? 1 : 0;
    for (let at = 0; at < states.length; at++) {
      if (states[at] !== 1) ages[at] = 0;
      else tiles[at] = colours[(ages[at] = Math.min(oldest, ages[at]! + step)) - 1]!;
    }
  }

  private moveTo(box: Box, unknown: number): void {
    if (isSameBox(box, this.box)) return;
    const ages = new Uint8Array(areaOf(box)).fill(unknown);
    copyOverlap(this.ages, this.box, ages, box);
    [this.ages, this.box] = [ages, box];
  }
}
