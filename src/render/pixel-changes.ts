import { type Box, boxBetween, moved } from "../core/geometry.js";
import type { PixelLayer } from "./film.js";
import { type LayerChanges, NO_ROW } from "./layer-changes.js";
import type { RowRuns } from "./row-runs.js";

export class PixelChanges implements LayerChanges<PixelLayer> {
  top = NO_ROW;
  private readonly box: Box;
  private before: Uint8Array;
  private shown: Uint8Array;
  private changed: Box | undefined;

  constructor({ box, pixels }: PixelLayer) {
    this.box = box;
    this.before = new Uint8Array(pixels.length);
    this.shown = new Uint8Array(pixels);
  }

  get bottom(): number {
    return this.top + 1;
  }

  advance({ pixels, mayDiffer }: PixelLayer): Box | undefined {
    const { before: spare, shown, box } = this;
    spare.set(pixels);
    this.before = shown;
    this.shown = spare;
    const differences = mayDiffer && boxOfDifferences(shown, pixels, box.width, mayDiffer);
    this.changed = differences && moved(differences, box);
    this.top = this.changed?.y ?? NO_ROW;
    return this.changed;
  }

  take(_: number, runs: RowRuns): void {
    const { before, shown, box, top } = this;
    const { x: left, y, width, height } = this.changed!;
    const start = (top - box.y) * box.width - box.x;
    for (let x = left; x < left + width; x++) {
      if (shown[start + x] !== before[start + x]) runs.add(x, 1, shown[start + x]!);
    }
    this.top = top + 1 < y + height ? top + 1 : NO_ROW;
  }
}

function boxOfDifferences(
  a: Uint8Array,
  b: Uint8Array,
  width: number,
  within: Box,
): Box | undefined {
  let left = width;
  let right = 0;
  let top = -1;
  let bottom = 0;
  for (let y = within.y; y < within.y + within.height; y++) {
    for (let x = within.x, end = x + within.width; x < end; x++) {
      if (a[y * width + x] === b[y * width + x]) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (top < 0) top = y;
      bottom = y + 1;
    }
  }
  return top < 0 ? undefined : boxBetween(left, top, right, bottom);
}
