import type { Box, Size } from "../core/geometry.js";
import { checkPictureSide, checkPictureSize } from "../core/limits.js";
import type { Settings } from "../app/options/settings.js";

/** Where everything goes in a picture, in pixels. */
export interface Layout extends Size {
  cell: number;
  /** 1 with grid lines and 0 without. A line takes the first row and column of each cell. */
  line: number;
  /** The board, with the line that closes it at the right and the bottom. */
  board: Box;
  /** The label has the picture's top `height` rows to itself. */
  label?: LabelPlace;
}

export interface LabelPlace {
  fontSize: number;
  inset: number;
  baseline: number;
  height: number;
}

const DEFAULT_SIZE = 480;
/** Of a picture whose size follows from its board. */
const BOARD_SHARE = 0.9;
const LINES_FROM = 4;
const SMALLEST_FONT = 10;

const TOO_LARGE = "Use a smaller --cell, --size, --margin or --grid.";

/** Refuses, before any work is done, options that no board could keep within the limit. */
export function checkPictureOptions({ size = 0, cell, margin }: Settings): void {
  // With both of the others given, --size has no say.
  const sizeCounts = cell === undefined || margin === undefined;
  const side = Math.max(sizeCounts ? size : 0, cell ?? 0, margin ?? 0);
  checkPictureSide(side, TOO_LARGE);
}

export function layoutOf(cells: Size, settings: Settings, hasLabel: boolean): Layout {
  const layout = arranged(cells, settings, hasLabel);
  checkPictureSize(layout, TOO_LARGE);
  return layout;
}

export function oversizeWarning(
  layout: Layout,
  cells: Size,
  settings: Settings,
): string | undefined {
  const { size, cell, margin } = settings;
  const sideWith = (change: Settings) => {
    const { width, height } = arranged(
      cells,
      { ...settings, ...change },
      layout.label !== undefined,
    );
    return Math.max(width, height);
  };
  if (size === undefined || sideWith({}) <= size) return undefined;
  // The label and the margin grow with the size, so the size that is enough is approached in steps.
  let enough = size;
  while (sideWith({ size: enough }) > enough) enough = sideWith({ size: enough });

  const given = [cell && "--cell", margin && "--margin"].filter(Boolean);
  const isTheirDoing =
    given.length > 0 && sideWith({ cell: undefined, margin: margin && undefined }) <= size;
  const why = isTheirDoing ? "" : ", because a cell takes at least 1 px";
  const other = isTheirDoing ? `leave out ${given.join(" and ")}` : "a smaller --grid";
  return `the picture is ${layout.width}x${layout.height} px, larger than --size ${size}${why}; use --size ${enough}, or ${other}`;
}

function arranged(cells: Size, settings: Settings, hasLabel: boolean): Layout {
  const longest = Math.max(cells.width, cells.height);
  const lineAt = (cell: number) => (settings.lines !== false && cell >= LINES_FROM ? 1 : 0);
  const sideAt = (cell: number, count = longest) => count * cell + lineAt(cell);

  const size = settings.size ?? DEFAULT_SIZE;
  const band = hasLabel ? labelPlace(size).height : 0;
  const leastMargin = settings.margin ?? Math.round(size / 60);
  // Unless the margin is given, the label's band is matched below, to keep the board centred.
  const aboveAndBelow =
    Math.max(leastMargin, band) + (settings.margin ?? Math.max(leastMargin, band));
  const fits = (cell: number) =>
    sideAt(cell, cells.width) + 2 * leastMargin <= size &&
    sideAt(cell, cells.height) + aboveAndBelow <= size;
  let cell = settings.cell ?? Math.max(1, Math.floor(size / longest));
  while (!settings.cell && cell > 1 && !fits(cell)) cell--;

  const [width, height] = [sideAt(cell, cells.width), sideAt(cell, cells.height)];
  const isMarginExact = settings.margin !== undefined && (!settings.size || settings.cell);
  const keepsSize = !isMarginExact && (settings.size || !settings.cell) && sideAt(cell) <= size;
  const margin = settings.margin ?? marginAt(sideAt(cell) / BOARD_SHARE, hasLabel);
  const spare = keepsSize ? size - sideAt(cell) : 2 * margin;
  const label = hasLabel ? labelPlace(sideAt(cell) + spare) : undefined;
  const left = Math.floor(spare / 2);
  const top = Math.max(left, label?.height ?? 0);
  const bottom = keepsSize
    ? Math.max(0, Math.min(spare - left, size - height - top))
    : spare - left;

  const picture = { width: width + spare, height: top + height + bottom };
  return { ...picture, cell, line: lineAt(cell), board: { x: left, y: top, width, height }, label };
}

/** The margin around a board whose cell size is given: about the height of the label's band. */
function marginAt(size: number, hasLabel: boolean): number {
  const band = labelPlace(size).height;
  return hasLabel ? band : Math.min(band, Math.round(size / 20));
}

/** In proportion to the original's: 14 px type, 8 px from the corner of 480. */
function labelPlace(size: number): LabelPlace {
  const fontSize = Math.max(SMALLEST_FONT, Math.round((size * 14) / DEFAULT_SIZE));
  const scaled = (pixels: number) => Math.round((pixels * fontSize) / 14);
  return { fontSize, inset: scaled(8), baseline: scaled(17), height: scaled(23) };
}
