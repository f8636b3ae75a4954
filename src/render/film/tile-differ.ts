// Finds what changes from frame to frame by comparing tiles, so its cost follows the number of
// cells and not of pixels. It gives runs of pixels, in which the transparent index means
// "unchanged". pixel-differ.ts does the same for any film.
import code from "#wasm/changes";
import { areaOf, union } from "../../core/geometry.js";
import * as layout from "../../wasm/assembly/picture-layout.js";
import { Addresses, InstanceCache, type Memory } from "../../wasm/instance.js";
import type { Film, Frame, Layer } from "./film.js";
import { type OverlaidTiles, OverlayDiffer } from "./overlay-differ.js";
import { ONE_PIXEL, type PixelRuns, readDifferenceBox } from "./patch.js";

/** The exports of wasm/assembly/changes.ts. */
interface Kernels {
  memory: Memory;
  compare(layers: number): void;
  scan(
    layers: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    transparent: number,
    stripes: number,
  ): number;
}

const instances = new InstanceCache<Kernels>(code);

export class TileDiffer {
  private readonly kernels: Kernels;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly stripesAddress: number;
  private readonly transparent: number;
  /** For each layer that has an overlay, by its place in a frame. */
  private readonly overlays: (OverlayDiffer | undefined)[];

  /**
   * It cannot follow grid lines that scroll, and one index cannot mean both unchanged and
   * transparent.
   */
  static suits({ hasStationaryTiles, canTurnTransparent }: Film): boolean {
    return hasStationaryTiles && !canTurnTransparent;
  }

  constructor({ size, palette }: Pick<Film, "size" | "palette">, first: Frame) {
    const layers = first.layers.map(asTiles);
    this.overlays = layers.map((layer) => layer.overlay && new OverlayDiffer(layer, size, palette));
    const addresses = new Addresses(4 * recordIndexOf(layers.length));
    const rasters = layers.map(({ tiles }) => ({
      shown: addresses.take(areaOf(tiles)),
      next: addresses.take(areaOf(tiles)),
    }));
    this.stripesAddress = addresses.take(
      size.height * (layout.STRIPE_HEADER_BYTES + 4 * size.width),
    );
    this.transparent = palette.transparent;
    this.kernels = instances.acquire(addresses.end);
    this.bytes = new Uint8Array(this.kernels.memory.buffer);
    this.words = new Int32Array(this.kernels.memory.buffer);
    layers.forEach(({ box, tiles, tileSide, line }, index) => {
      const { shown, next } = rasters[index]!;
      const record = this.words.subarray(recordIndexOf(index));
      record[layout.SHOWN] = shown;
      record[layout.NEXT] = next;
      record[layout.COLUMNS] = tiles.width;
      record[layout.ROWS] = tiles.height;
      record[layout.X] = box.x + line;
      record[layout.Y] = box.y + line;
      record[layout.STEP] = tileSide;
      record[layout.FILLED_SIDE] = tileSide - line;
      this.bytes.set(this.overlays[index]?.tiles ?? tiles.bytes, shown);
    });
  }

  /**
   * Moves on to the next frame, and gives the runs of the box in which it differs from the last.
   */
  advance({ layers }: Frame): PixelRuns {
    const { kernels, bytes, words, stripesAddress } = this;
    const { overlays } = this;
    layers.map(asTiles).forEach((layer, index) => {
      const overlay = overlays[index];
      overlay?.advance(layer);
      bytes.set(overlay?.tiles ?? layer.tiles.bytes, words[recordIndexOf(index) + layout.NEXT]);
    });
    kernels.compare(layers.length);
    const changed = readDifferenceBox(words);
    const box =
      overlays.reduce((all, overlay) => union(all, overlay?.dirtyBox), changed) ?? ONE_PIXEL;
    const { x, y, width, height } = box;
    const end = kernels.scan(
      layers.length,
      x,
      y,
      x + width,
      y + height,
      this.transparent,
      stripesAddress,
    );
    const runs = { box, stripes: bytes.subarray(stripesAddress, end) };
    return overlays.reduce<PixelRuns>((all, overlay) => overlay?.splice(all) ?? all, runs);
  }

  /** After this, neither the differ nor its last runs may be used. */
  close(): void {
    instances.release(this.kernels);
  }
}

/** Gives the index of the word at which the kernel's record of a layer starts. */
function recordIndexOf(layer: number): number {
  return layout.LAYERS / 4 + layer * layout.LAYER_WORDS;
}

/** A layer of pixels is compared as tiles whose side is 1. */
function asTiles(layer: Layer): OverlaidTiles {
  if (layer.kind === "tiles") return layer;
  const { box, pixels, overlay } = layer;
  return {
    box,
    overlay,
    tiles: { width: box.width, height: box.height, bytes: pixels },
    tileSide: 1,
    line: 0,
  };
}
