import { type Box, moved } from "../../core/geometry.js";
import { boxOfDifferences } from "./differences.js";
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
