import { areaOf, type Box, isSameBox } from "../../core/geometry.js";
import { copyShared } from "../../core/raster.js";
import type { Ageing } from "../colours/shades.js";

/** Colours live cells by their age. It must see every generation that can make one look young. */
export class Ages {
  /** For each cell in view, and 0 for one that is not alive. */
  private ages = new Uint8Array(0);
  private box: Box = { x: 0, y: 0, width: 0, height: 0 };
  private latest = -Infinity;

  constructor(private readonly ageing: Ageing) {}

  /** The earliest generation, not seen yet, that can tell a cell at this one from the oldest. */
  firstNeededFor(generation: number): number {
    const lookBack = this.ageing.colours.length - 1;
    return Math.min(generation, Math.max(this.latest + 1, generation - lookBack));
  }

  /** Takes in one generation's states, or the same one's again, and colours the tiles of state 1. */
  colour(generation: number, box: Box, states: Uint8Array, tiles: Uint8Array): void {
    const { colours, firstAge } = this.ageing;
    const oldest = colours.length;
    const passed = generation - this.latest;
    this.moveTo(box, oldest);
    // A cell whose past was not seen counts as old.
    if (passed > 1) this.ages.fill(oldest);
    if (generation === 0) this.ages.fill(firstAge);
    this.latest = generation;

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
    copyShared(this.ages, this.box, ages, box);
    [this.ages, this.box] = [ages, box];
  }
}
