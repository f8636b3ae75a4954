import code from "#wasm/changes";
import { areaOf } from "../../core/geometry.js";
import * as layout from "../../wasm/assembly/picture-layout.js";
import { Addresses, instanceOf, type Memory, memoryOf } from "../../wasm/instance.js";
import type { Film, Frame, Layer, TileLayer } from "./film.js";
import { ONE_PIXEL, type PixelRuns, readDifferenceBox } from "./patch.js";

/** See wasm/assembly/changes.ts. */
interface Kernels {
  memory: Memory;
  compare(layers: number): void;
  scan(
    layers: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    clear: number,
    stripes: number,
  ): number;
}

/** A memory for each small film would keep V8 collecting all through a batch, so one of this size is passed on. */
const SPARE_BYTES = 1 << 23;
let spare: Kernels | undefined;

/**
 * What differs from one frame to the next, for an encoder that writes only that. It gives runs of
 * pixels in which the palette's `clear` means unchanged. Its cost follows the tiles, and not the pixels.
 */
export class TileDiffer {
  private readonly kernels: Kernels;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly stripes: number;
  private readonly clear: number;
  private readonly isSmall: boolean;

  /** Lines that scroll are not followed, and `clear` cannot mean both unchanged and transparent. */
  static suits({
    hasStationaryTiles: hasStandingTiles,
    canTurnTransparent: canTurnClear,
  }: Film): boolean {
    return hasStandingTiles && !canTurnClear;
  }

  constructor({ size, palette }: Pick<Film, "size" | "palette">, first: Frame) {
    const layers = first.layers.map(asTiles);
    const all = new Addresses(4 * recordOf(layers.length));
    const places = layers.map(
      ({ tiles }) => [all.take(areaOf(tiles)), all.take(areaOf(tiles))] as const,
    );
    this.stripes = all.take(size.height * (layout.STRIPE_HEADER_BYTES + 4 * size.width));
    this.clear = palette.transparent;
    this.isSmall = all.end <= SPARE_BYTES;
    if (this.isSmall && spare) [this.kernels, spare] = [spare, undefined];
    else this.kernels = instanceOf<Kernels>(code, memoryOf(Math.max(all.end, SPARE_BYTES)));
    this.bytes = new Uint8Array(this.kernels.memory.buffer);
    this.words = new Int32Array(this.kernels.memory.buffer);
    layers.forEach(({ box, tiles, tileSide, line }, at) => {
      const record = this.words.subarray(recordOf(at));
      [record[layout.SHOWN], record[layout.NEXT]] = places[at]!;
      record[layout.COLUMNS] = tiles.width;
      record[layout.ROWS] = tiles.height;
      record[layout.X] = box.x + line;
      record[layout.Y] = box.y + line;
      record[layout.STEP] = tileSide;
      record[layout.FILLED_SIDE] = tileSide - line;
      this.bytes.set(tiles.bytes, record[layout.SHOWN]);
    });
  }

  /** Moves on to the next frame, and gives the box of the pixels that change. */
  advance({ layers }: Frame): PixelRuns {
    const { kernels, bytes, words, stripes } = this;
    layers.forEach((layer, at) =>
      bytes.set(asTiles(layer).tiles.bytes, words[recordOf(at) + layout.NEXT]),
    );
    kernels.compare(layers.length);
    const box = readDifferenceBox(words) ?? ONE_PIXEL;
    const { x, y, width, height } = box;
    const end = kernels.scan(layers.length, x, y, x + width, y + height, this.clear, stripes);
    return { box, stripes: bytes.subarray(stripes, end) };
  }

  /** After this, neither it nor its last runs may be used. */
  close(): void {
    if (this.isSmall) spare = this.kernels;
  }
}

function recordOf(layer: number): number {
  return layout.LAYERS / 4 + layer * layout.LAYER_WORDS;
}

/** A pixel is a tile with a side of 1. */
function asTiles(layer: Layer): Pick<TileLayer, "box" | "tiles" | "tileSide" | "line"> {
  if (layer.kind === "tiles") return layer;
  const { box, pixels: bytes } = layer;
  return { box, tiles: { width: box.width, height: box.height, bytes }, tileSide: 1, line: 0 };
}
