// Finds the options that fill the picture with a given box of cells. A board is the first choice,
// since it gives each cell a whole number of pixels and so is sharp. But for the same reason it may
// leave much of the picture empty. Then a camera is used, which can have any scale.
import { boxOf, originOf, type Pattern, toOffset } from "../../cells/pattern.js";
import { type Box, centredOn, longerSideOf, type Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { fitsIn } from "../../plan/board/placement.js";
import {
  DEFAULT_SIDE,
  type LayoutOptions,
  layOutTiles,
  layOutTilesUnchecked,
  type TileLayout,
} from "../../render/page/layout.js";
import { resolveLayoutOptions } from "../../render/page/page.js";
import { listViewportAspects } from "../../render/page/pixel-layout.js";
import type { Settings } from "../options/settings.js";
import { toFilmOptions } from "../options/stage-options.js";

/** A board is used only if it spans this share of the picture's width or height. */
const MIN_FILL_SHARE = 0.8;
/** A camera's view of a bounded grid is this many times as wide as the grid needs. */
const GRID_MARGIN_FACTOR = 1.04;

/** The picture's longer side, in pixels. */
export function pictureSideOf({ size = DEFAULT_SIDE }: Settings): number {
  return typeof size === "object" ? longerSideOf(size) : size;
}

/** `fitted` is the board that the loop gets by default. */
export function chooseLoopView(
  pattern: Pattern,
  fitted: Size,
  hasStream: boolean,
  settings: Settings,
): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  const layout = layOutIfFilling(fitted, options);
  // A board without lines has no visible edge, so a stream would seem to vanish in open space.
  if (!layout || (hasStream && layout.line === 0 && !settings.cell)) return { camera: "whole" };
  // A board of a given size is centred on the loop, and not on the loop together with its notes.
  if (!options.exactSize || !canChooseBoard(pattern, settings) || settings.notes?.length) return {};
  const grid = growToFill(fitted, layout, options);
  return fitsIn({ x: 0, y: 0, ...grid }, pattern) ? { grid } : { camera: "whole" };
}

/** Chooses a stationary view of a box on the plane. */
export function chooseBoxView(pattern: Pattern, box: Box, settings: Settings): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  const layout = layOutIfFilling(box, options);
  const board = layout && centredOn(box, growToFill(box, layout, options));
  if (!board || !canChooseBoard(pattern, settings) || !fitsIn(board, pattern)) {
    // The "whole" camera chooses the picture's shape, so it is better unless that shape is given.
    return options.exactSize && !settings.cell
      ? aimShot(pattern, box, 1, options)
      : { camera: "whole" };
  }

  const { x, y, ...grid } = board;
  const centred = centredOn(boxOf(pattern), grid);
  const origin = originOf(pattern);
  const offset = { r: y + grid.height - origin.y, c: origin.x - x + 1 };
  const isCentred = x === centred.x && y === centred.y;
  return isCentred ? { grid, edges: "open" } : { grid, edges: "open", offset };
}

/** Chooses a view of a grid that has edges on all sides. */
export function chooseGridView(pattern: Pattern, grid: Box, settings: Settings): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  return layOutIfFilling(grid, options) ? {} : aimShot(pattern, grid, GRID_MARGIN_FACTOR, options);
}

/** The user's own board stays. So does a soup's, because a soup takes its size from the board. */
function canChooseBoard({ isSoup }: Pattern, { grid, offset }: Settings): boolean {
  return !isSoup && !grid && !offset;
}

/** Makes the `--shot` that shows a box. */
function aimShot(
  pattern: Pattern,
  box: Box,
  marginFactor: number,
  options: LayoutOptions,
): Settings {
  const at = toOffset(pattern, {
    x: box.x + Math.floor((box.width - 1) / 2),
    y: box.y + Math.floor(box.height / 2),
  });
  // A shot is centred on a cell, which may be half a cell from the box's centre, so one is added.
  const across = Math.max(box.width + 1, (box.height + 1) * listViewportAspects(options)[0]!);
  return { shots: [{ at, width: Math.ceil(across * marginFactor) }] };
}

/** Lays out a board, or returns undefined if it would overflow the picture or not fill it. */
function layOutIfFilling(board: Size, options: LayoutOptions): TileLayout | undefined {
  const { exactSize, longerSide = DEFAULT_SIDE, tileSide, margin = 0 } = options;
  const layout = exactSize ? layOutTiles(board, options) : layOutTilesUnchecked(board, options);
  // If the user gave the size of a cell, the board is used however it fills the picture.
  if (!layout || tileSide) return layout;
  const { width, height } = exactSize ?? { width: longerSide, height: longerSide };
  const { tileBox, label, size } = layout;
  const usableWidth = width - 2 * margin;
  const usableHeight = height - Math.max(margin, label?.height ?? 0) - margin;
  const fills =
    Math.max(tileBox.width / usableWidth, tileBox.height / usableHeight) >= MIN_FILL_SHARE;
  return fills && size.width <= width && size.height <= height ? layout : undefined;
}

/** Adds cells evenly to a board's sides, while a picture of an exact size has room for them. */
function growToFill(
  { width, height }: Size,
  { tileSide }: TileLayout,
  options: LayoutOptions,
): Size {
  const grid = { width, height };
  if (!options.exactSize) return grid;
  for (const side of ["width", "height"] as const) {
    const hasRoom = () =>
      layOutTiles({ ...grid, [side]: grid[side] + 2 }, options)?.tileSide === tileSide;
    while (grid[side] + 2 <= LIMITS.boardSide && hasRoom()) grid[side] += 2;
  }
  return grid;
}
