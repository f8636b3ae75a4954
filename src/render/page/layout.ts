import { type Box, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSide, checkPictureSize } from "../../core/limits.js";
import type { TextPlace } from "../film/typeface.js";

/** In pixels. What is left out follows from the rest. */
export interface LayoutOptions {
  /** The picture's exact size, in place of its longer side. */
  exactSize?: Size;
  longerSide?: number;
  tileSide?: number;
  margin?: number;
  hasLines: boolean;
  hasLabel: boolean;
  /** The picture's exact size, if `canvas` is only the part of it above a legend or a chart. */
  sizeWithFooter?: Size;
}

/** Where everything goes in a picture, in pixels. */
export interface TileLayout {
  size: Size;
  tileSide: number;
  line: number;
  tileBox: Box;
  /** The label has the picture's top `height` rows to itself. */
  label?: TextPlace;
}

export const DEFAULT_SIDE = 480;
/** When the tile's side is given and the margin is not, the tiles take this much of the picture. */
const TILES_SHARE = 0.9;
/** Smaller tiles have no lines. */
const LINES_FROM = 4;
const SMALLEST_FONT = 10;

export const TOO_LARGE_REMEDY = "Use a smaller --cell, --size, --margin or --grid.";

/** Refuses, before any work is done, options that are over the limit whatever is in view. */
export function checkLayoutOptions(options: Omit<LayoutOptions, "hasLabel">): void {
  const { exactSize: canvas, longerSide = 0, tileSide, margin } = options;
  if (canvas) checkPictureSize(canvas, TOO_LARGE_REMEDY);
  // With a tile's side and a margin both given, the longer side may have no effect.
  const counts = tileSide === undefined || margin === undefined;
  checkPictureSide(Math.max(counts ? longerSide : 0, tileSide ?? 0, margin ?? 0), TOO_LARGE_REMEDY);
}

/** `view` is in cells. Undefined if the canvas has less than a pixel for each. */
export function layOutTiles(view: Size, options: LayoutOptions): TileLayout | undefined {
  if (options.exactSize) return layoutOn(options.exactSize, view, options);
  const layout = layOutTilesUnchecked(view, options);
  checkPictureSize(layout.size, TOO_LARGE_REMEDY);
  return layout;
}

export function layOutTilesUnchecked(view: Size, options: LayoutOptions): TileLayout {
  const { hasLabel } = options;
  const side = options.longerSide ?? DEFAULT_SIDE;
  const tileSide = options.tileSide ?? largestTileSide(view, side, options);
  const width = tileRowLength(view.width, tileSide, options);
  const height = tileRowLength(view.height, tileSide, options);
  const longer = Math.max(width, height);

  // The picture is either padded out to the longer side, or is just the tiles and their margin.
  const isPadded = wantsPadding(options) && longer <= side;
  const margin = options.margin ?? marginAt(longer / TILES_SHARE, hasLabel);
  const spare = isPadded ? side - longer : 2 * margin;
  const label = hasLabel ? placeLabel(longer + spare) : undefined;
  const left = Math.floor(spare / 2);
  const top = Math.max(left, label?.height ?? 0);
  const bottom = isPadded ? Math.max(0, Math.min(spare - left, side - height - top)) : spare - left;
  return {
    size: { width: width + spare, height: top + height + bottom },
    tileSide,
    line: lineWidthAt(tileSide, options),
    tileBox: { x: left, y: top, width, height },
    label,
  };
}

/** The tiles are centred, and as large as fits or as was asked, whichever is smaller. */
function layoutOn(size: Size, view: Size, options: LayoutOptions): TileLayout | undefined {
  const label = options.hasLabel ? placeLabelOn(options.sizeWithFooter ?? size) : undefined;
  const least =
    options.margin ?? (options.tileSide ? 0 : Math.round(Math.min(size.width, size.height) / 60));
  const above = Math.max(least, label?.height ?? 0);
  const below = options.margin ?? (options.tileSide ? 0 : options.sizeWithFooter ? least : above);
  let tileSide = Math.min(options.tileSide ?? Infinity, Math.floor(size.width / view.width));
  for (; tileSide > 0; tileSide--) {
    const width = tileRowLength(view.width, tileSide, options);
    const height = tileRowLength(view.height, tileSide, options);
    if (width + 2 * least > size.width || above + height + below > size.height) continue;
    const [x, y] = [(size.width - width) >> 1, Math.max(above, (size.height - height) >> 1)];
    return {
      size,
      tileSide,
      line: lineWidthAt(tileSide, options),
      tileBox: { x, y, width, height },
      label,
    };
  }
  return undefined;
}

function wantsPadding({ longerSide, tileSide, margin }: LayoutOptions): boolean {
  if (margin !== undefined) return longerSide !== undefined && tileSide === undefined;
  return longerSide !== undefined || tileSide === undefined;
}

function largestTileSide(view: Size, side: number, options: LayoutOptions): number {
  const band = options.hasLabel ? placeLabel(side).height : 0;
  const minMargin = options.margin ?? Math.round(side / 60);
  const above = Math.max(minMargin, band);
  // Unless the margin is given, as much is left below as above, to keep the tiles centred.
  const below = options.margin ?? above;
  const fits = (tileSide: number) =>
    tileRowLength(view.width, tileSide, options) + 2 * minMargin <= side &&
    tileRowLength(view.height, tileSide, options) + above + below <= side;
  let tileSide = Math.max(1, Math.floor(side / longerSideOf(view)));
  while (tileSide > 1 && !fits(tileSide)) tileSide--;
  return tileSide;
}

export function lineWidthAt(
  tileSide: number,
  { hasLines }: Pick<LayoutOptions, "hasLines">,
): number {
  return hasLines && tileSide >= LINES_FROM ? 1 : 0;
}

/** Of a row of tiles, with the line that closes it. */
export function tileRowLength(
  tiles: number,
  tileSide: number,
  options: Pick<LayoutOptions, "hasLines">,
): number {
  return tiles * tileSide + lineWidthAt(tileSide, options);
}

/**
 * The margin of a picture of about this side, when it is not padded: near the height of the label's
 * band.
 */
function marginAt(side: number, hasLabel: boolean): number {
  const band = placeLabel(side).height;
  return hasLabel ? band : Math.min(band, Math.round(side / 20));
}

/** In proportion to the original post's animation: 14 px type, 8 px from the corner of 480. */
export function placeLabel(side: number): TextPlace {
  const fontSize = Math.max(SMALLEST_FONT, Math.round((side * 14) / DEFAULT_SIDE));
  const scaled = (pixels: number) => Math.round((pixels * fontSize) / 14);
  return { fontSize, inset: scaled(8), baseline: scaled(17), height: scaled(23) };
}

/** As on a square picture of the same area. */
export function placeLabelOn({ width, height }: Size): TextPlace {
  return placeLabel(Math.sqrt(width * height));
}
