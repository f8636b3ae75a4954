// The page of a comparison: the label, rows of titled panels at one scale, and the legend.
import { clamp } from "../../core/arithmetic.js";
import { borderOf, type Box, largestOf, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import { type Plan, viewSizeOf } from "../../plan/model/plan.js";
import type { TextPlace } from "../film/typeface.js";
import {
  DEFAULT_SIDE,
  lineWidthAt,
  placeLabel,
  tileRowLength,
  TOO_LARGE_REMEDY,
} from "./layout.js";
import {
  checkChartWidth,
  type FilmOptions,
  isSizedByTiles,
  measureFooter,
  minFooterWidth,
  type Page,
} from "./page.js";
import { noRoomError } from "./pixel-layout.js";

/** By default a panel is as large as a run's picture, with up to this many across. */
const MAX_AT_FULL_SIZE = 3;
/** In sizes of the type: the usual gap, and the least width that leaves a title some words. */
const [GAP, MIN_WIDTH] = [1.2, 7];

/** What is known before the patterns are planned. */
interface Grid {
  columns: number;
  rows: number;
  /** What the picture must fit. */
  bounds: Size;
  text: TextPlace;
  gap: number;
  /** Heights, or 0 for what is not there. */
  head: number;
  chart: number;
  legend: number;
  /** The most that a panel's cells may take. */
  room: Size;
}

/** The most pixels that a panel's cells may take. */
export function measurePanelRoom(options: FilmOptions): Size {
  return gridOf(options).room;
}

export function layOutComparison(plans: Plan[], options: FilmOptions): Page {
  const { layout, footer: bands } = options;
  const { columns, rows, bounds, text, gap, head, chart, legend, room } = gridOf(options);
  const { sizes, tiles } = sizesOf(plans, room, layout);
  const labelSize = text.fontSize;
  const least = Math.max(MIN_WIDTH * labelSize, chart && minFooterWidth(bands, labelSize));
  const slot = largestOf([...sizes, { width: Math.min(least, room.width), height: 0 }]);
  const pitch = { width: slot.width + gap, height: text.height + slot.height + chart + gap / 2 };
  const tight = {
    width: Math.max(
      columns * pitch.width + gap,
      legend && Math.min(bounds.width, minFooterWidth(bands, labelSize)),
    ),
    height: head + rows * pitch.height + legend + gap,
  };
  const size = layout.exactSize ?? padded(tight, layout.longerSide);
  checkPictureSize(size, TOO_LARGE_REMEDY);
  const left = (size.width - columns * pitch.width + gap) >> 1;
  const top = (size.height - tight.height + gap) >> 1;

  const panels = sizes.map((each, at) => {
    const x = left + (at % columns) * pitch.width;
    const y = top + head + Math.floor(at / columns) * pitch.height;
    const cells = { x, y: y + text.height, ...each };
    // The last row of the title is left for a border, and the chart's dot needs some of the gap.
    const title = { ...text, inset: 0, x, y, width: slot.width, height: text.height - 1 };
    const box = { x, y: cells.y + slot.height + 1, width: slot.width + gap / 2, height: chart - 1 };
    const plot = { box, left: 0, right: slot.width, inset: 0, labelSize };
    return { cells, title, chart: chart ? plot : undefined };
  });
  const hasOwnBorder = tiles ? tiles.line > 0 : plans[0]!.camera.kind !== "free";
  const band = (y: number, height: number): Box => ({ x: 0, y, width: size.width, height });
  return {
    size,
    tiles,
    panels,
    label: head ? { ...text, inset: 0, x: left, y: top, width: size.width - 2 * left } : undefined,
    legend: legend
      ? { box: band(top + head + rows * pitch.height - gap / 2 + 1, legend), labelSize }
      : undefined,
    borders: layout.hasLines && !hasOwnBorder ? panels.flatMap(({ cells }) => borderOf(cells)) : [],
  };
}

function gridOf({ layout, footer: bands, label, comparison }: FilmOptions): Grid {
  const { exactSize: canvas, longerSide, margin } = layout;
  const { panels, labelRole } = comparison!;
  const columns = Math.min(panels, comparison!.columns ?? columnsFor(panels, canvas));
  const rows = Math.ceil(panels / columns);
  const across = Math.max(columns, rows);
  const side = longerSide ?? DEFAULT_SIDE * Math.min(across, MAX_AT_FULL_SIZE);
  const bounds = canvas ?? { width: side, height: side };

  // The type is as large as in a run's picture, unless the panels are much larger or smaller.
  const panelSide = Math.min(bounds.width / columns, bounds.height / rows);
  const usualSide = Math.min(DEFAULT_SIDE, longerSideOf(bounds));
  const text = placeLabel(clamp(usualSide, panelSide, 2.5 * panelSide));
  // It is even, and has room for two borders.
  const gap = 2 * Math.max(1, Math.round((margin ?? GAP * text.fontSize) / 2));
  const head = label !== undefined && labelRole === "heading" ? text.height : 0;
  const { chart, legend } = measureFooter(bands, text.fontSize, bounds.height / rows);
  const room = {
    width: Math.floor((bounds.width - gap) / columns) - gap,
    height:
      Math.floor((bounds.height - head - legend - gap) / rows) - text.height - chart - gap / 2,
  };
  if (Math.min(room.width, room.height) < 1)
    throw noRoomError("the panels", "other --columns, or fewer patterns");
  checkChartWidth(bands, text.fontSize, room.width);
  return { columns, rows, bounds, text, gap, head, chart, legend, room };
}

function columnsFor(panels: number, canvas: Size | undefined): number {
  if (!canvas) return panels <= MAX_AT_FULL_SIZE ? panels : Math.ceil(Math.sqrt(panels));
  const sideIn = (columns: number) =>
    Math.min(canvas.width / columns, canvas.height / Math.ceil(panels / columns));
  const choices = Array.from({ length: panels }, (_, at) => at + 1);
  return choices.reduce((best, columns) => (sideIn(columns) > sideIn(best) ? columns : best));
}

/** Of each panel's cells, in pixels. */
function sizesOf(
  plans: Plan[],
  room: Size,
  layout: FilmOptions["layout"],
): { sizes: Size[]; tiles?: Page["tiles"] } {
  const views = plans.map(viewSizeOf);
  const largest = largestOf(views);
  const fitting = Math.min(room.width / largest.width, room.height / largest.height);
  if (plans[0]!.camera.kind !== "free" && (fitting >= 1 || !layout.exactSize)) {
    const sizeAt = ({ width, height }: Size, tileSide: number) => ({
      width: tileRowLength(width, tileSide, layout),
      height: tileRowLength(height, tileSide, layout),
    });
    let most = Math.max(1, Math.floor(fitting));
    const { width, height } = sizeAt(largest, most);
    if (most > 1 && (width > room.width || height > room.height)) most--;
    const tileSide = Math.min(layout.tileSide ?? most, layout.exactSize ? most : Infinity);
    const tiles = { tileSide, line: lineWidthAt(tileSide, layout) };
    return { sizes: views.map((view) => sizeAt(view, tileSide)), tiles };
  }
  const scale = isSizedByTiles(plans[0]!, layout) ? layout.tileSide! : fitting;
  const pixelsOf = (cells: number) => Math.max(1, Math.round(cells * scale));
  return {
    sizes: views.map(({ width, height }) => ({ width: pixelsOf(width), height: pixelsOf(height) })),
  };
}

/** Its longer side is made up to the one that was asked for. */
function padded({ width, height }: Size, longerSide = 0): Size {
  return width >= height
    ? { width: Math.max(width, longerSide), height }
    : { width, height: Math.max(height, longerSide) };
}
