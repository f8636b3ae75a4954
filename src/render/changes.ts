import { type Box, union } from "../core/geometry.js";
import type { Film, Frame, Layer } from "./film.js";
import { PixelChanges } from "./pixel-changes.js";
import { type LayerChanges, RowRuns } from "./row-runs.js";
import { TileChanges } from "./tile-changes.js";

/** Takes `length / 2` pairs of a colour and a count of pixels, `times` over. */
export type RunsSink = (pairs: Int32Array, length: number, times: number) => void;

/**
 * What differs from one frame to the next, for an encoder that writes only that. It gives runs of
 * pixels in which the palette's `clear` means unchanged, so it does not suit a film that scrolls or
 * can turn clear. Its cost follows what has changed, and not the picture's area.
 */
export class Changes {
  private readonly layers: LayerChanges<Layer>[];
  private readonly runs: RowRuns;

  constructor({ size, palette }: Pick<Film, "size" | "palette">, first: Frame) {
    this.layers = first.layers.map((layer) =>
      layer.kind === "tiles" ? new TileChanges(layer) : new PixelChanges(layer),
    );
    this.runs = new RowRuns(size.width, palette.clear);
  }

  /** Moves on to the next frame, and returns the box of the pixels that change. */
  advance({ layers }: Frame): Box | undefined {
    let box: Box | undefined;
    for (let at = 0; at < layers.length; at++)
      box = union(box, this.layers[at]!.advance(layers[at]!));
    return box;
  }

  /** Reports every pixel of `box` in reading order. It must hold the box that `advance` gave. */
  scan(box: Box, sink: RunsSink): void {
    const { runs, layers } = this;
    const bottom = box.y + box.height;
    for (let y = box.y; y < bottom;) {
      let rows = bottom - y;
      runs.begin(box.x);
      for (let at = 0; at < layers.length; at++) rows = Math.min(rows, layers[at]!.addRow(y, runs));
      // Rows with no change are one long run.
      const isUnchanged = runs.length === 0;
      runs.skipTo(box.x + box.width * (isUnchanged ? rows : 1));
      sink(runs.pairs, runs.length, isUnchanged ? 1 : rows);
      y += rows;
    }
  }
}
