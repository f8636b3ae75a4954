// The options that fill the picture with a given box of cells.
import { boxOf, originOf, type Pattern } from "../../cells/pattern.js";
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

/** A board is sharp, with whole pixels for a cell. It is used if it spans this much of the picture. */
const MIN_FILL = 0.8;
/** Around a grid that is seen through a camera. */
const GRID_MARGIN = 1.04;

export function pixelsOf({ size = DEFAULT_SIDE }: Settings): number {
  return typeof size === "object" ? longerSideOf(size) : size;
}

/** `fitted` is the loop's own board. `runsOut` means that a stream or a wake leaves it. */
export function viewOfLoop(
  pattern: Pattern,
  fitted: Size,
  runsOut: boolean,
  settings: Settings,
): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  const layout = fillingLayoutOf(fitted, options);
  // Without lines, a board has no edge to be seen, and ships would vanish in the open.
  if (!layout || (runsOut && layout.line === 0 && !settings.cell)) return { camera: "whole" };
  if (!options.exactSize || !canChooseBoard(pattern, settings)) return {};
  const grid = widened(fitted, layout, options);
  return fitsIn({ x: 0, y: 0, ...grid }, pattern) ? { grid } : { camera: "whole" };
}

/** A view of the plane that stands still. */
export function viewOfBox(pattern: Pattern, box: Box, settings: Settings): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  const layout = fillingLayoutOf(box, options);
  const board = layout && centredOn(box, widened(box, layout, options));
  if (!board || !canChooseBoard(pattern, settings) || !fitsIn(board, pattern))
    // Unless the picture's shape is given, this camera chooses it.
    return options.exactSize && !settings.cell
      ? shotOf(pattern, box, 1, options)
      : { camera: "whole" };

  const { x, y, ...grid } = board;
  const centred = centredOn(boxOf(pattern), grid);
  const origin = originOf(pattern);
  const offset = { r: y + grid.height - origin.y, c: origin.x - x + 1 };
  return { grid, edges: "open", ...((x !== centred.x || y !== centred.y) && { offset }) };
}

/** A world with edges all round. */
export function viewOfGrid(pattern: Pattern, grid: Box, settings: Settings): Settings {
  const options = resolveLayoutOptions(toFilmOptions(settings, false));
  return fillingLayoutOf(grid, options) ? {} : shotOf(pattern, grid, GRID_MARGIN, options);
}

/** A soup takes its size from the board. */
function canChooseBoard({ isSoup }: Pattern, { grid, offset }: Settings): boolean {
  return !isSoup && !grid && !offset;
}

function shotOf(pattern: Pattern, box: Box, margin: number, options: LayoutOptions): Settings {
  const origin = originOf(pattern);
  const at = {
    r: origin.y - box.y - Math.floor(box.height / 2),
    c: box.x - origin.x + Math.floor((box.width - 1) / 2),
  };
  // The middle of a shot is that of a cell, so it may be half a cell off.
  const across = Math.max(box.width + 1, (box.height + 1) * listViewportAspects(options)[0]!);
  return { shots: [{ at, width: Math.ceil(across * margin) }] };
}

function fillingLayoutOf(board: Size, options: LayoutOptions): TileLayout | undefined {
  const { exactSize: canvas, longerSide = DEFAULT_SIDE, tileSide, margin = 0 } = options;
  const layout = canvas ? layOutTiles(board, options) : layOutTilesUnchecked(board, options);
  if (!layout || tileSide) return layout;
  const { width, height } = canvas ?? { width: longerSide, height: longerSide };
  const { tileBox, label, size } = layout;
  const [across, down] = [
    width - 2 * margin,
    height - Math.max(margin, label?.height ?? 0) - margin,
  ];
  const fills = Math.max(tileBox.width / across, tileBox.height / down) >= MIN_FILL;
  return fills && size.width <= width && size.height <= height ? layout : undefined;
}

/** The board, with as many more cells on both sides as a picture of an exact size has room for. */
function widened({ width, height }: Size, { tileSide }: TileLayout, options: LayoutOptions): Size {
  const grid = { width, height };
  for (const side of options.exactSize ? (["width", "height"] as const) : []) {
    const hasRoom = () =>
      layOutTiles({ ...grid, [side]: grid[side] + 2 }, options)?.tileSide === tileSide;
    while (grid[side] + 2 <= LIMITS.boardSide && hasRoom()) grid[side] += 2;
  }
  return grid;
}
