// The layout of a picture that is drawn through a lens. Its cells fill all that the label leaves.
import { LifeError } from "../../core/errors.js";
import type { Box, Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import type { TextPlace } from "../film/typeface.js";
import { DEFAULT_SIDE, type LayoutOptions, placeLabelOn, TOO_LARGE_REMEDY } from "./layout.js";

/** In pixels. */
export interface PixelLayout {
  size: Size;
  viewport: Box;
  label?: TextPlace;
}

/** Width over height. The first is for a view that could have any shape. */
const SHAPES = [1, 4 / 3, 16 / 9, 9 / 16];

/** The shapes that a viewport can have under these options. */
export function listViewportAspects(options: LayoutOptions): number[] {
  return canvasesOf(options).map(({ viewport }) => viewport.width / viewport.height);
}

/** The canvas whose viewport is most like a view, which is in cells. */
export function choosePixelLayout(view: Size, options: LayoutOptions): PixelLayout {
  const misfit = ({ viewport }: PixelLayout) =>
    Math.abs(viewport.width / viewport.height - view.width / view.height);
  return canvasesOf(options).reduce((best, each) => (misfit(each) < misfit(best) ? each : best));
}

/** The canvas that shows a view at a given size of tile. */
export function layOutPixelsAtScale(
  view: Size,
  tileSide: number,
  options: LayoutOptions,
): PixelLayout {
  const { margin = 0, hasLabel } = options;
  const [width, height] = [Math.round(view.width * tileSide), Math.round(view.height * tileSide)];
  const label = hasLabel ? placeLabelOn({ width, height }) : undefined;
  const top = Math.max(margin, label?.height ?? 0);
  const size = { width: width + 2 * margin, height: top + height + margin };
  checkPictureSize(size, TOO_LARGE_REMEDY);
  return { size, viewport: { x: margin, y: top, width, height }, label };
}

function canvasesOf(options: LayoutOptions): PixelLayout[] {
  const { exactSize: canvas, longerSide = DEFAULT_SIDE, margin = 0, hasLabel } = options;
  // Video wants even sides.
  const sideOf = (part: number) =>
    part >= 1 ? longerSide : 2 * Math.round((longerSide * part) / 2);
  const sizes = canvas
    ? [canvas]
    : SHAPES.map((shape) => ({ width: sideOf(shape), height: sideOf(1 / shape) }));
  const canvases = sizes
    .map((size) => {
      const label = hasLabel ? placeLabelOn(options.sizeWithFooter ?? size) : undefined;
      const top = Math.max(margin, label?.height ?? 0);
      const [width, height] = [size.width - 2 * margin, size.height - top - margin];
      return { size, viewport: { x: margin, y: top, width, height }, label };
    })
    .filter(({ viewport }) => viewport.width > 0 && viewport.height > 0);
  if (canvases.length > 0) return canvases;
  throw noRoomError("cells", "a smaller --margin, or --no-label");
}

export function noRoomError(part: string, otherRemedy: string): LifeError {
  const problem = `the picture has no room left for ${part}`;
  return new LifeError("usage", problem, `Use a larger --size, ${otherRemedy}.`);
}
