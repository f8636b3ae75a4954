import { type Box, boxBetween, moved } from "../core/geometry.js";
import type { PixelLayer } from "./film.js";
import { ALL_ROWS, type LayerChanges, type RowRuns } from "./row-runs.js";

export class PixelChanges implements LayerChanges<PixelLayer> {
  private readonly box: Box;
  private before: Uint8Array;
  private shown: Uint8Array;
  private changed: Box | undefined;

  constructor({ box, pixels }: PixelLayer) {
    this.box = box;
    this.before = new Uint8Array(pixels.length);
    this.shown = new Uint8Array(pixels);
  }

  advance({ pixels, mayDiffer }: PixelLayer): Box | undefined {
    const { before: spare, shown, box } = this;
    spare.set(pixels);
    this.before = shown;
    this.shown = spare;
    const differences = mayDiffer && boxOfDifferences(shown, pixels, box.width, mayDiffer);
    return (this.changed = differences && moved(differences, box));
  }

  addRow(y: number, runs: RowRuns): number {
    const { changed, before, shown, box } = this;
    if (!changed || y >= changed.y + changed.height) return ALL_ROWS;
    if (y < changed.y) return changed.y - y;
    const start = (y - box.y) * box.width - box.x;
    for (let x = changed.x, end = x + changed.width; x < end; x++) {
      if (shown[start + x] !== before[start + x]) runs.add(x, 1, shown[start + x]!);
    }
    return 1;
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
