// Draws a frame's layers as pixels.
import { areaOf } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import { DEAD } from "../colours/palette.js";
import type { Film, Frame, Layer, PixelLayer, TileLayer } from "./film.js";
import { OverlayPainter } from "./overlay.js";

/** Draws whole frames, for an encoder that needs every pixel. */
export class Painter {
  private picture: Raster | undefined;
  /** For each layer that has an overlay, by its place in a frame. */
  private readonly overlays: OverlayPainter[] = [];

  constructor(private readonly film: Pick<Film, "size" | "palette">) {}

  /** Gives a palette index for each pixel. They are valid until the next frame is painted. */
  paint({ layers }: Pick<Frame, "layers">): Uint8Array {
    const { size, palette } = this.film;
    const [first] = layers;
    // A contact sheet is one layer, and can be too large to copy.
    const isWhole = first?.kind === "pixels" && areaOf(first.box) === areaOf(size);
    if (isWhole && !first.overlay) return first.pixels;

    const picture = (this.picture ??= emptyRaster(size));
    picture.bytes.fill(palette.background);
    for (const [at, layer] of layers.entries()) {
      if (layer.overlay)
        paintPixels({ box: layer.box, pixels: this.paintOverlaid(layer, at) }, picture);
      else if (layer.kind === "tiles") paintTiles(layer, palette.lines, picture);
      else paintPixels(layer, picture);
    }
    return picture.bytes;
  }

  private paintOverlaid(layer: Layer, at: number): Uint8Array {
    const { palette } = this.film;
    const { box, overlay } = layer;
    const painter = (this.overlays[at] ??= new OverlayPainter(box, palette));
    return painter.paint(overlay!, (bytes) => {
      if (layer.kind === "pixels") bytes.set(layer.pixels);
      else paintTiles({ ...layer, box: { ...box, x: 0, y: 0 } }, palette.lines, { ...box, bytes });
    });
  }
}

export function paintPixels(
  { box, pixels }: Pick<PixelLayer, "box" | "pixels">,
  { width, bytes }: Raster,
): void {
  for (let y = 0; y < box.height; y++) {
    bytes.set(pixels.subarray(y * box.width, (y + 1) * box.width), (box.y + y) * width + box.x);
  }
}

/** Each row of tiles is drawn once, as one row of pixels, which is then copied to all its rows. */
export function paintTiles(layer: TileLayer, lineColour: number, { width, bytes }: Raster): void {
  const { box, tiles, tileSide, line, scroll } = layer;
  // The row is one tile longer than the layer, to hold the part that scrolling brings in.
  const emptyRow = new Uint8Array((tiles.width + 1) * tileSide + 1).fill(DEAD);
  for (let x = 0; line && x < emptyRow.length; x += tileSide) emptyRow[x] = lineColour;
  const row = new Uint8Array(emptyRow.length);
  const visible = row.subarray(scroll.x, scroll.x + box.width);

  for (let y = 0, drawnRow = -1; y < box.height; y++) {
    const start = (box.y + y) * width + box.x;
    // The border stays put while the lines inside it scroll.
    if (line && (y === 0 || y === box.height - 1 || (y + scroll.y) % tileSide === 0)) {
      bytes.fill(lineColour, start, start + box.width);
      continue;
    }
    const tileRow = Math.floor((y + scroll.y) / tileSide);
    if (tileRow !== drawnRow) {
      drawnRow = tileRow;
      row.set(emptyRow);
      const colours = tiles.bytes.subarray(tileRow * tiles.width, (tileRow + 1) * tiles.width);
      paintRow(colours, tileSide, line, row);
      if (line) visible[0] = visible[box.width - 1] = lineColour;
    }
    bytes.set(visible, start);
  }
}

function paintRow(colours: Uint8Array, tileSide: number, line: number, row: Uint8Array): void {
  for (let column = 0; column < colours.length; column++) {
    const colour = colours[column]!;
    if (colour === DEAD) continue;
    for (let x = column * tileSide + line; x < (column + 1) * tileSide; x++) row[x] = colour;
  }
}
