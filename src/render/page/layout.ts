// Lays out a picture whose cells are drawn as tiles, each a whole number of pixels wide.
//
//     +-----------------+
//     | label           |    The label has the top rows to itself. The top margin is
//     |   +--+--+--+    |    enlarged if it is too small for them.
//     |   |  |  |  |    |
//     |   +--+--+--+    |    A tile's side includes the line at its left and its top.
//     |   |  |  |  |    |    One more line closes the right and the bottom.
//     |   +--+--+--+    |
//     +-----------------+
//
// The user may give the picture's size, the tiles' side, the margin, or any mix of them. Whatever
// is left out is worked out from the rest.
import { type Box, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSide, checkPictureSize } from "../../core/limits.js";
import type { TextPlace } from "../film/typeface.js";

/** Every length is in pixels. */
export interface LayoutOptions {
  /** The picture's exact size. It is given in place of `longerSide`. */
  exactSize?: Size;
  longerSide?: number;
  tileSide?: number;
  margin?: number;
  hasLines: boolean;
  hasLabel: boolean;
  /** Whether tiles that fill an exact size, with no margin, can do without their closing line. */
  mayCutLastLine?: boolean;
  /** The whole picture's size, if `exactSize` is only the part above a legend or a chart. */
  sizeWithFooter?: Size;
}

/** Where the tiles and the label go in a picture, in pixels. */
export interface TileLayout {
  size: Size;
  tileSide: number;
  /** The width of the lines between the tiles, which is 0 or 1. */
  line: number;
  tileBox: Box;
  /** The label has the picture's top `label.height` rows to itself. */
  label?: TextPlace;
}

export const DEFAULT_SIDE = 480;
/** The label's font size in a picture of the default size. */
const DEFAULT_FONT_SIZE = 14;
const MIN_FONT_SIZE = 10;
/** When the tile's side is given and the margin is not, the tiles take this much of the picture. */
const TILES_SHARE = 0.9;
/** Smaller tiles have no lines. */
const MIN_TILE_SIDE_FOR_LINES = 4;

export const TOO_LARGE_REMEDY = "Use a smaller --cell, --size, --margin or --grid.";

/** Refuses, before any work is done, options that are over the limit whatever is in view. */
export function checkLayoutOptions(options: Omit<LayoutOptions, "hasLabel">): void {
  const { exactSize, longerSide = 0, tileSide, margin } = options;
  if (exactSize) checkPictureSize(exactSize, TOO_LARGE_REMEDY);
  // With a tile's side and a margin both given, the longer side may have no effect.
  const usesLongerSide = tileSide === undefined || margin === undefined;
  const minSide = Math.max(usesLongerSide ? longerSide : 0, tileSide ?? 0, margin ?? 0);
  checkPictureSide(minSide, TOO_LARGE_REMEDY);
}

/** `view` is in cells. The result is undefined if an exact size has less than a pixel for each. */
export function layOutTiles(view: Size, options: LayoutOptions): TileLayout | undefined {
  if (options.exactSize) return layOutAtExactSize(options.exactSize, view, options);
  const layout = layOutTilesUnchecked(view, options);
  checkPictureSize(layout.size, TOO_LARGE_REMEDY);
  return layout;
}

/** Lays out a picture that has no exact size, and does not check it against the picture limit. */
export function layOutTilesUnchecked(view: Size, options: LayoutOptions): TileLayout {
  const { hasLabel } = options;
  const side = options.longerSide ?? DEFAULT_SIDE;
  const tileSide = options.tileSide ?? findLargestTileSide(view, side, options);
  const width = tileRowLength(view.width, tileSide, options);
  const height = tileRowLength(view.height, tileSide, options);
  const longer = Math.max(width, height);

  // The picture is either padded out to the longer side, or is just the tiles and their margin.
  const isPadded = wantsPadding(options) && longer <= side;
  const margin = options.margin ?? defaultMargin(longer / TILES_SHARE, hasLabel);
  const spare = isPadded ? side - longer : 2 * margin;
  const label = hasLabel ? placeLabel(longer + spare) : undefined;
  const left = Math.floor(spare / 2);
  const top = Math.max(left, label?.height ?? 0);
  // In a padded picture, any extra rows that the label takes come out of the bottom margin.
  const bottom = isPadded ? Math.max(0, Math.min(spare - left, side - height - top)) : spare - left;
  return {
    size: { width: width + spare, height: top + height + bottom },
    tileSide,
    line: lineWidthAt(tileSide, options),
    tileBox: { x: left, y: top, width, height },
    label,
  };
}

/** Centres the tiles. They are as large as fits, but no larger than was asked for. */
function layOutAtExactSize(size: Size, view: Size, options: LayoutOptions): TileLayout | undefined {
  const label = options.hasLabel ? placeLabelOn(options.sizeWithFooter ?? size) : undefined;
  // A tile's side that was asked for comes before any margin that was not.
  const minMargin =
    options.margin ?? (options.tileSide ? 0 : minMarginAt(Math.min(size.width, size.height)));
  const above = Math.max(minMargin, label?.height ?? 0);
  // As much is left below the tiles as above, to keep them centred, unless a footer follows them.
  const usualBelow = options.sizeWithFooter ? minMargin : above;
  const below = options.margin ?? (options.tileSide ? 0 : usualBelow);
  const cut = (length: number, room: number) =>
    options.mayCutLastLine && lineWidthAt(tileSide, options) > 0 && length === room + 1
      ? room
      : length;
  let tileSide = Math.min(options.tileSide ?? Infinity, Math.floor(size.width / view.width));
  for (; tileSide > 0; tileSide--) {
    const width = cut(tileRowLength(view.width, tileSide, options), size.width);
    const height = cut(tileRowLength(view.height, tileSide, options), size.height - above);
    if (width + 2 * minMargin > size.width || above + height + below > size.height) continue;
    const x = (size.width - width) >> 1;
    const y = Math.max(above, (size.height - height) >> 1);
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

/**
 * Whether the picture is padded out to its longer side. A side that was asked for is kept unless
 * the tile's side and the margin are both given. The default side is kept only if neither is.
 */
function wantsPadding({ longerSide, tileSide, margin }: LayoutOptions): boolean {
  if (margin !== undefined) return longerSide !== undefined && tileSide === undefined;
  return longerSide !== undefined || tileSide === undefined;
}

/** Finds the largest tiles with which the view fits a square of this side, or else returns 1. */
function findLargestTileSide(view: Size, side: number, options: LayoutOptions): number {
  const labelHeight = options.hasLabel ? placeLabel(side).height : 0;
  const minMargin = options.margin ?? minMarginAt(side);
  const above = Math.max(minMargin, labelHeight);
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
  return hasLines && tileSide >= MIN_TILE_SIDE_FOR_LINES ? 1 : 0;
}

/** Returns the length in pixels of a row or a column of tiles, with the line that closes it. */
export function tileRowLength(
  tiles: number,
  tileSide: number,
  options: Pick<LayoutOptions, "hasLines">,
): number {
  return tiles * tileSide + lineWidthAt(tileSide, options);
}

/** Tiles that are fitted to a picture of this side leave at least this margin, by default. */
function minMarginAt(side: number): number {
  return Math.round(side / 60);
}

/** An unpadded picture of about this side gets a margin that is near the label's height. */
function defaultMargin(side: number, hasLabel: boolean): number {
  const labelHeight = placeLabel(side).height;
  return hasLabel ? labelHeight : Math.min(labelHeight, Math.round(side / 20));
}

/**
 * Sizes the label for a picture of this side. It keeps the proportions of the original post's
 * animation, which has 14 px text, 8 px from the corner of a picture 480 px wide.
 */
export function placeLabel(side: number): TextPlace {
  const fontSize = Math.max(MIN_FONT_SIZE, Math.round((side * DEFAULT_FONT_SIZE) / DEFAULT_SIDE));
  const scaled = (pixels: number) => Math.round((pixels * fontSize) / DEFAULT_FONT_SIZE);
  return { fontSize, inset: scaled(8), baseline: scaled(17), height: scaled(23) };
}

/** Sizes the label as for a square picture of the same area. */
export function placeLabelOn({ width, height }: Size): TextPlace {
  return placeLabel(Math.sqrt(width * height));
}
