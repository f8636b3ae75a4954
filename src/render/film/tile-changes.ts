import { type Box, boxBetween } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import type { TileLayer } from "./film.js";
import { type LayerChanges, NO_ROW } from "./layer-changes.js";
import type { RowRuns } from "./row-runs.js";

export class TileChanges implements LayerChanges<TileLayer> {
  top = NO_ROW;
  bottom = NO_ROW;
  private readonly shown: Raster;
  /** The first `count` of these are the indices of the tiles that changed, in order. */
  private changed = new Int32Array(1024);
  private count = 0;
  /** How many of them lie above `top`, and the index of the first tile in that row. */
  private taken = 0;
  private rowStart = 0;

  constructor(private readonly first: TileLayer) {
    this.shown = emptyRaster(first.tiles);
    this.shown.bytes.set(first.tiles.bytes);
  }

  advance({ tiles }: TileLayer): Box | undefined {
    this.findChanged(tiles);
    this.moveTo(0);
    return this.count > 0 ? this.boxOfChanged() : undefined;
  }

  take(rows: number, runs: RowRuns): void {
    const { changed, count, rowStart } = this;
    const { box, tileSide, line } = this.first;
    const { width, bytes } = this.shown;
    let at = this.taken;
    for (const rowEnd = rowStart + width; at < count && changed[at]! < rowEnd; at++) {
      const x = box.x + (changed[at]! - rowStart) * tileSide + line;
      runs.add(x, tileSide - line, bytes[changed[at]!]!);
    }
    this.top += rows;
    if (this.top === this.bottom) this.moveTo(at);
  }

  private moveTo(taken: number): void {
    this.taken = taken;
    this.top = NO_ROW;
    if (taken === this.count) return;
    const { box, tileSide, line, tiles } = this.first;
    const row = Math.floor(this.changed[taken]! / tiles.width);
    this.rowStart = row * tiles.width;
    this.top = box.y + row * tileSide + line;
    this.bottom = this.top + tileSide - line;
  }

  /** Compares four tiles at a time. */
  private findChanged({ bytes }: Raster): void {
    const next = new Int32Array(bytes.buffer);
    const shown = new Int32Array(this.shown.bytes.buffer);
    const shownTiles = new Uint8Array(shown.buffer);
    const nextTiles = new Uint8Array(next.buffer);
    let { changed } = this;
    let count = 0;
    for (let word = 0; word < next.length; word++) {
      if (next[word] === shown[word]) continue;
      if (count + 4 > changed.length) {
        this.changed = new Int32Array(2 * changed.length);
        this.changed.set(changed);
        changed = this.changed;
      }
      for (let at = 4 * word; at < 4 * word + 4; at++) {
        // The index is always written, and counted only if the tile differs. That saves a branch
        // that the processor could not predict.
        changed[count] = at;
        count += ((nextTiles[at]! ^ shownTiles[at]!) + 0xff) >> 8;
      }
      shown[word] = next[word]!;
    }
    this.count = count;
  }

  private boxOfChanged(): Box {
    const { changed, count } = this;
    const { width } = this.shown;
    let left = width;
    let right = 0;
    let rowStart = 0;
    for (let at = 0; at < count; at++) {
      while (changed[at]! >= rowStart + width) rowStart += width;
      left = Math.min(left, changed[at]! - rowStart);
      right = Math.max(right, changed[at]! - rowStart + 1);
    }
    const { box, tileSide, line } = this.first;
    const top = Math.floor(changed[0]! / width);
    const bottom = rowStart / width + 1;
    return boxBetween(
      box.x + left * tileSide + line,
      box.y + top * tileSide + line,
      box.x + right * tileSide,
      box.y + bottom * tileSide,
    );
  }
}
