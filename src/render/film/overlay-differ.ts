// Finds what an overlay adds to the changes that tile-differ.ts finds in one layer.
// wasm/assembly/overlay-tiles.ts says how.
import { areaOf, type Box, boxBetween, moved, type Size } from "../../core/geometry.js";
import { BLEND_TABLE_BYTES } from "../../wasm/assembly/overlay-layout.js";
import { STRIPE_HEADER_BYTES } from "../../wasm/assembly/picture-layout.js";
import { Addresses } from "../../wasm/instance.js";
import type { Palette } from "../colours/palette.js";
import type { TileLayer } from "./film.js";
import { OverlayPainter } from "./overlay.js";
import type { PixelRuns } from "./patch.js";

/** The exports of wasm/assembly/overlay-tiles.ts. */
interface Kernels {
  setUpTiles(
    columns: number,
    rows: number,
    side: number,
    line: number,
    lineColour: number,
    shownWords: number,
    flags: number,
    tileWords: number,
    dirty: number,
  ): void;
  classifyTiles(left: number, top: number, right: number, bottom: number): void;
  findDirtyTiles(shown: number, next: number, marked: number, box: number): number;
  splice(
    stripes: number,
    end: number,
    x: number,
    y: number,
    transparent: number,
    into: number,
  ): number;
}

export type OverlaidTiles = Pick<TileLayer, "box" | "tiles" | "tileSide" | "line" | "overlay">;

export class OverlayDiffer {
  /** The colour of each tile, as the kernel that compares tiles is to see it. */
  readonly tiles: Uint8Array;
  /** The part of the picture in which `splice` has pixels to write, if there is one. */
  dirtyBox: Box | undefined;
  private readonly painter: OverlayPainter<Kernels>;
  private readonly addresses: Record<
    "shown" | "next" | "marked" | "box" | "stripes" | "spliced",
    number
  >;
  private readonly box: Box;

  /** `size` is the whole picture's. The first frame is written whole, so it is only taken note of. */
  constructor(
    first: OverlaidTiles,
    size: Size,
    private readonly palette: Palette,
  ) {
    const { box, tiles, tileSide, line } = first;
    const count = areaOf(tiles);
    const stripesBytes = size.height * (STRIPE_HEADER_BYTES + 4 * size.width);
    const layout = new Addresses(BLEND_TABLE_BYTES);
    const shownWords = layout.take(4 * areaOf(box));
    const flags = layout.take(count);
    const tileWords = layout.take(4 * count);
    const dirty = layout.take(4 * count);
    this.addresses = {
      shown: layout.take(count),
      next: layout.take(count),
      marked: layout.take(count),
      box: layout.take(16),
      stripes: layout.take(stripesBytes),
      spliced: layout.take(stripesBytes),
    };
    this.box = box;
    this.painter = new OverlayPainter(box, palette, layout);
    const { kernels, bytes, addresses } = this.painter;
    kernels.setUpTiles(
      tiles.width,
      tiles.height,
      tileSide,
      line,
      palette.lines,
      shownWords,
      flags,
      tileWords,
      dirty,
    );
    this.tiles = bytes.subarray(this.addresses.marked, this.addresses.marked + count);
    this.advance(first);
    bytes.copyWithin(shownWords, addresses.words, addresses.words + 4 * areaOf(box));
  }

  /** Moves on to the next frame, and brings `tiles` and `dirtyBox` up to date. */
  advance({ tiles, overlay }: OverlaidTiles): void {
    const { painter, addresses } = this;
    const { kernels, bytes } = painter;
    for (const { x, y, width, height } of painter.update(overlay!))
      kernels.classifyTiles(x, y, x + width, y + height);
    [addresses.shown, addresses.next] = [addresses.next, addresses.shown];
    bytes.set(tiles.bytes, addresses.next);
    this.dirtyBox = undefined;
    if (
      kernels.findDirtyTiles(addresses.shown, addresses.next, addresses.marked, addresses.box) === 0
    )
      return;
    const [left, top, right, bottom] = new Int32Array(bytes.buffer, addresses.box, 4);
    this.dirtyBox = moved(boxBetween(left!, top!, right!, bottom!), this.box);
  }

  /** Writes the dirty tiles over the frame's runs, whose box must hold `dirtyBox`. */
  splice(runs: PixelRuns): PixelRuns {
    if (!this.dirtyBox) return runs;
    const { kernels, bytes } = this.painter;
    const { stripes, spliced } = this.addresses;
    bytes.set(runs.stripes, stripes);
    const x = runs.box.x - this.box.x;
    const y = runs.box.y - this.box.y;
    const end = stripes + runs.stripes.length;
    const splicedEnd = kernels.splice(stripes, end, x, y, this.palette.transparent, spliced);
    return { box: runs.box, stripes: bytes.subarray(spliced, splicedEnd) };
  }
}
