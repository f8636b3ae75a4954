import { type Box, union } from "../../core/geometry.js";
import type { Film, Frame, Layer } from "./film.js";
import { type LayerChanges, NO_ROW } from "./layer-changes.js";
import { PixelChanges } from "./pixel-changes.js";
import { RowRuns } from "./row-runs.js";
import { TileChanges } from "./tile-changes.js";

/** Takes `length / 2` pairs of a colour and a count of pixels, `times` over. */
export type RunsSink = (pairs: Int32Array, length: number, times: number) => void;

/**
 * What differs from one frame to the next, for an encoder that writes only that. It gives runs of
 * pixels in which the palette's `clear` means unchanged. Its cost follows what has changed, and not
 * the picture's area.
 */
export class Changes {
  private readonly layers: LayerChanges<Layer>[];
  private readonly runs: RowRuns;
  /** A stripe is the next rows that have changes and are all alike. */
  private stripeTop = 0;
  private stripeRows = 0;

  /** Lines that scroll are not followed, and `clear` cannot mean both unchanged and transparent. */
  static suits({ hasStandingTiles, canTurnClear }: Film): boolean {
    return hasStandingTiles && !canTurnClear;
  }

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
    const { runs } = this;
    let y = box.y;
    while (this.findStripe()) {
      this.skipRows(this.stripeTop - y, box, sink);
      this.takeStripe(box);
      sink(runs.pairs, runs.length, this.stripeRows);
      y = this.stripeTop + this.stripeRows;
    }
    this.skipRows(box.y + box.height - y, box, sink);
  }

  private findStripe(): boolean {
    const { layers } = this;
    let top = NO_ROW;
    for (let at = 0; at < layers.length; at++) top = Math.min(top, layers[at]!.top);
    // The stripe ends where one layer's rows change, or another layer's changes begin.
    let bottom = NO_ROW;
    for (let at = 0; at < layers.length; at++) {
      const layer = layers[at]!;
      bottom = Math.min(bottom, layer.top === top ? layer.bottom : layer.top);
    }
    this.stripeTop = top;
    this.stripeRows = bottom - top;
    return top < NO_ROW;
  }

  private takeStripe(box: Box): void {
    const { runs, layers, stripeTop } = this;
    runs.begin(box.x);
    for (let at = 0; at < layers.length; at++) {
      if (layers[at]!.top === stripeTop) layers[at]!.take(this.stripeRows, runs);
    }
    runs.skipTo(box.x + box.width);
  }

  /** Rows with no change are one long run. */
  private skipRows(rows: number, box: Box, sink: RunsSink): void {
    if (rows === 0) return;
    const { runs } = this;
    runs.begin(0);
    runs.skipTo(rows * box.width);
    sink(runs.pairs, runs.length, 1);
  }
}
