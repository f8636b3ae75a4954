// Lays out a picture whose cells are drawn as pixels, at any scale. The cells fill the viewport,
// which is all that the label and the margin leave.
import { LifeError } from "../../core/errors.js";
import type { Box, Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import type { TextPlace } from "../film/typeface.js";
import { DEFAULT_SIDE, type LayoutOptions, placeLabelOn, TOO_LARGE_REMEDY } from "./layout.js";

/** Where the viewport and the label go in a picture, in pixels. */
export interface PixelLayout {
  size: Size;
  viewport: Box;
  label?: TextPlace;
}

/**
 * The shapes, as width over height, that a picture may have if its size is not exact. The first is
 * used for a view that could have any shape.
 */
const PICTURE_ASPECTS = [1, 4 / 3, 16 / 9, 9 / 16];

/** Lists the shapes, as width over height, that the viewport can have under these options. */
export function listViewportAspects(options: LayoutOptions): number[] {
  return listLayouts(options).map(({ viewport }) => viewport.width / viewport.height);
}

/** Chooses the layout whose viewport is nearest in shape to the view, which is in cells. */
export function choosePixelLayout(view: Size, options: LayoutOptions): PixelLayout {
  const mismatch = ({ viewport }: PixelLayout) =>
    Math.abs(viewport.width / viewport.height - view.width / view.height);
  return listLayouts(options).reduce((best, each) =>
    mismatch(each) < mismatch(best) ? each : best,
  );
}

/** Makes the picture just large enough to show the view at `tileSide` pixels to a cell. */
export function layOutPixelsAtScale(
  view: Size,
  tileSide: number,
  options: LayoutOptions,
): PixelLayout {
  const { margin = 0, hasLabel } = options;
  const width = Math.round(view.width * tileSide);
  const height = Math.round(view.height * tileSide);
  const label = hasLabel ? placeLabelOn({ width, height }) : undefined;
  const top = Math.max(margin, label?.height ?? 0);
  const size = { width: width + 2 * margin, height: top + height + margin };
  checkPictureSize(size, TOO_LARGE_REMEDY);
  return { size, viewport: { x: margin, y: top, width, height }, label };
}

/** Lists the layouts that leave some room for cells, and throws if there are none. */
function listLayouts(options: LayoutOptions): PixelLayout[] {
  const { exactSize, longerSide = DEFAULT_SIDE, margin = 0, hasLabel } = options;
  // The shorter side is rounded to an even length, which video needs.
  const sideOf = (ratio: number) =>
    ratio >= 1 ? longerSide : 2 * Math.round((longerSide * ratio) / 2);
  const sizes = exactSize
    ? [exactSize]
    : PICTURE_ASPECTS.map((aspect) => ({ width: sideOf(aspect), height: sideOf(1 / aspect) }));
  const layouts = sizes
    .map((size) => {
      const label = hasLabel ? placeLabelOn(options.sizeWithFooter ?? size) : undefined;
      const top = Math.max(margin, label?.height ?? 0);
      const width = size.width - 2 * margin;
      const height = size.height - top - margin;
      return { size, viewport: { x: margin, y: top, width, height }, label };
    })
    .filter(({ viewport }) => viewport.width > 0 && viewport.height > 0);
  if (layouts.length > 0) return layouts;
  throw noRoomError("cells", "a smaller --margin, or --no-label");
}

export function noRoomError(part: string, otherRemedy: string): LifeError {
  const problem = `the picture has no room left for ${part}`;
  return new LifeError("usage", problem, `Use a larger --size, ${otherRemedy}.`);
}
