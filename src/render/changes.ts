import { type Box, boxBetween, union } from "../core/geometry.js";
import { emptyGrid, type Grid } from "../core/raster.js";
import type { Frame, Scene } from "./film.js";
import type { Lettering } from "./label.js";
import { LabelChange } from "./label-changes.js";

/** Takes a row of pixels as `length / 2` pairs of a colour and a count, `times` over. */
export type RowSink = (runs: Int32Array, length: number, times: number) => void;

/**
 * What differs from one frame to the next, as runs of pixels in which `clear` means unchanged.
 * The cost follows the changed tiles, never the picture's area. Not for scrolling scenes.
 */
export class Changes {
  private readonly shown: Grid;
  private readonly runs: Int32Array;
  /** The indices of the tiles that changed, ascending, are the first `count` of these. */
  private changed = new Int32Array(1024);
  private count = 0;
  private label: Lettering | undefined;
  private labelChange: LabelChange | undefined;

  constructor(
    private readonly scene: Scene,
    first: Frame,
  ) {
    this.shown = emptyGrid(first.tiles);
    this.shown.cells.set(first.tiles.cells);
    this.label = first.label;
    this.runs = new Int32Array(2 * (scene.layout.width + 2));
  }

  /** Moves on to the next frame, and returns the box of the pixels that change. */
  advance({ tiles, label }: Frame): Box | undefined {
    const before = this.label;
    this.label = label;
    this.labelChange = before && label && new LabelChange(before, label, this.scene.layout.width);
    this.findChangedTiles(tiles);
    return union(this.labelChange?.box, this.boxOfTileChanges());
  }

  /** Reports every row of `box`: the one that `advance` gave, or any if it gave none. */
  scan(box: Box, sink: RowSink): void {
    const { cell, line, board } = this.scene.layout;
    const { width } = this.shown;
    const bottom = box.y + box.height;
    let y = box.y;
    // The label lies above the board, so its changes start at the top of the box.
    for (let rows = this.labelChange?.box?.height ?? 0; rows > 0; rows--, y++) {
      sink(this.runs, this.labelChange!.row(box, y, this.scene.palette.clear, this.runs), 1);
    }
    for (let first = 0; first < this.count;) {
      const row = Math.floor(this.changed[first]! / width);
      let end = first + 1;
      while (end < this.count && this.changed[end]! < (row + 1) * width) end++;
      const top = board.y + row * cell + line;
      this.skipRows(box, top - y, sink);
      sink(this.runs, this.tileRow(box, row * width, first, end), cell - line);
      y = top + cell - line;
      first = end;
    }
    this.skipRows(box, bottom - y, sink);
  }

  /** Compares four tiles at a time. */
  private findChangedTiles({ cells }: Grid): void {
    const next = new Int32Array(cells.buffer);
    const shown = new Int32Array(this.shown.cells.buffer);
    const shownCells = new Uint8Array(shown.buffer);
    const nextCells = new Uint8Array(next.buffer);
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
        // Written always and kept only when it differs, since that branch would be a coin toss.
        changed[count] = at;
        count += ((nextCells[at]! ^ shownCells[at]!) + 0xff) >> 8;
      }
      shown[word] = next[word]!;
    }
    this.count = count;
  }

  private boxOfTileChanges(): Box | undefined {
    const { changed, count } = this;
    if (count === 0) return undefined;
    const { width } = this.shown;
    let left = width;
    let right = 0;
    let rowStart = 0;
    for (let at = 0; at < count; at++) {
      while (changed[at]! >= rowStart + width) rowStart += width;
      left = Math.min(left, changed[at]! - rowStart);
      right = Math.max(right, changed[at]! - rowStart + 1);
    }
    const { cell, line, board } = this.scene.layout;
    const top = Math.floor(changed[0]! / width);
    const bottom = rowStart / width + 1;
    const { x, y } = board;
    return boxBetween(
      x + left * cell + line,
      y + top * cell + line,
      x + right * cell,
      y + bottom * cell,
    );
  }

  private tileRow(box: Box, rowStart: number, first: number, end: number): number {
    const { runs, changed } = this;
    const { cell, line, board } = this.scene.layout;
    const { clear } = this.scene.palette;
    const { cells } = this.shown;
    let length = 0;
    let x = box.x;
    for (let at = first; at < end; at++) {
      const left = board.x + (changed[at]! - rowStart) * cell + line;
      if (left > x) {
        runs[length++] = clear;
        runs[length++] = left - x;
      }
      runs[length++] = cells[changed[at]!]!;
      runs[length++] = cell - line;
      x = left + cell - line;
    }
    if (x < box.x + box.width) {
      runs[length++] = clear;
      runs[length++] = box.x + box.width - x;
    }
    return length;
  }

  private skipRows(box: Box, rows: number, sink: RowSink): void {
    if (rows <= 0) return;
    this.runs[0] = this.scene.palette.clear;
    this.runs[1] = rows * box.width;
    sink(this.runs, 2, 1);
  }
}
