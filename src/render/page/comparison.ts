// Lays out the page of a comparison: a heading, rows of titled panels at one scale, and a legend.
//
//     heading
//     title       title
//     +-------+   +-----+      Every panel has a slot of the same size, which is that of
//     | cells |   |cells|      the largest. Smaller cells lie at the top left of their slot.
//     |       |   +-----+
//     +-------+
//     captions    captions
//     chart       chart
//           legend
//
// The options alone decide how much room a panel may have. The plans then decide the scale, and the
// picture shrinks to fit the panels unless its size was asked for.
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

/** By default each panel is as large as a single run's picture, with up to this many across. */
const MAX_PANELS_AT_FULL_SIZE = 3;
/** The gap between the panels if no margin is given. An em is the font size of the titles. */
const DEFAULT_GAP_EMS = 1.2;
/** A slot is widened to this if there is room, so that some of its title can be read. */
const MIN_SLOT_WIDTH_EMS = 7;

/** The part of the layout that is known before the patterns are planned. Lengths are in pixels. */
interface PanelGrid {
  columns: number;
  rows: number;
  /** The picture must fit in this size. */
  bounds: Size;
  /** The heading and the titles are all this size. */
  text: TextPlace;
  gap: number;
  // Each height is 0 if that part is not shown.
  headingHeight: number;
  captions: Size;
  chartHeight: number;
  legendHeight: number;
  /** The largest size that one panel's cells may have. */
  room: Size;
}

/** Returns the largest size, in pixels, that one panel's cells may have. */
export function measurePanelRoom(options: FilmOptions): Size {
  return planPanelGrid(options).room;
}

export function layOutComparison(plans: Plan[], options: FilmOptions): Page {
  const { layout, footer } = options;
  const grid = planPanelGrid(options);
  const { columns, rows, bounds, text, gap, room } = grid;
  const { headingHeight, captions, chartHeight, legendHeight } = grid;
  const { sizes, tiles } = scalePanels(plans, room, layout);
  const labelSize = text.fontSize;
  const footerWidth = minFooterWidth(footer, labelSize);
  const minSlotWidth = Math.max(
    MIN_SLOT_WIDTH_EMS * labelSize,
    chartHeight ? footerWidth : 0,
    captions.width,
  );
  const slot = largestOf([...sizes, { width: Math.min(minSlotWidth, room.width), height: 0 }]);
  const columnWidth = slot.width + gap;
  const rowHeight = text.height + slot.height + captions.height + chartHeight + gap / 2;

  const legendWidth = legendHeight ? Math.min(bounds.width, footerWidth) : 0;
  const content = {
    width: Math.max(columns * columnWidth + gap, legendWidth),
    height: headingHeight + rows * rowHeight + legendHeight + gap,
  };
  const size = layout.exactSize ?? padLongerSide(content, layout.longerSide);
  checkPictureSize(size, TOO_LARGE_REMEDY);
  const left = (size.width - columns * columnWidth + gap) >> 1;
  const top = (size.height - content.height + gap) >> 1;

  const panels = sizes.map((cellsSize, at) => {
    const x = left + (at % columns) * columnWidth;
    const y = top + headingHeight + Math.floor(at / columns) * rowHeight;
    const cells = { x, y: y + text.height, ...cellsSize };
    // One row above the cells and one below are left free for a border.
    const title = { ...text, inset: 0, x, y, width: slot.width, height: text.height - 1 };
    const footerTop = cells.y + slot.height + 1;
    const captionBox = { x, y: footerTop, width: slot.width, height: captions.height - 1 };
    const chartTop = footerTop + captions.height;
    // The dot at the end of the chart's curve needs some of the gap.
    const box = { x, y: chartTop, width: slot.width + gap / 2, height: chartHeight - 1 };
    const chart = { box, left: 0, right: slot.width, inset: 0, labelSize };
    return {
      cells,
      title,
      captions: footer.captions && captionBox,
      chart: chartHeight ? chart : undefined,
    };
  });

  const heading = { ...text, inset: 0, x: left, y: top, width: size.width - 2 * left };
  const legendTop = top + headingHeight + rows * rowHeight - gap / 2 + 1;
  const legendBox: Box = { x: 0, y: legendTop, width: size.width, height: legendHeight };
  const hasOwnBorder = tiles ? tiles.line > 0 : plans[0]!.camera.kind !== "free";
  return {
    size,
    tiles,
    panels,
    label: headingHeight ? heading : undefined,
    labelSize,
    legend: legendHeight ? legendBox : undefined,
    borders: layout.hasLines && !hasOwnBorder ? panels.flatMap(({ cells }) => borderOf(cells)) : [],
  };
}

function planPanelGrid({ layout, footer, label, comparison }: FilmOptions): PanelGrid {
  const { exactSize, longerSide, margin } = layout;
  const { panels, labelRole } = comparison!;
  const columns = Math.min(panels, comparison!.columns ?? chooseColumns(panels, exactSize));
  const rows = Math.ceil(panels / columns);
  const across = Math.max(columns, rows);
  const side = longerSide ?? DEFAULT_SIDE * Math.min(across, MAX_PANELS_AT_FULL_SIZE);
  const bounds = exactSize ?? { width: side, height: side };

  // The text is the size of a single run's label, unless the panels are much larger or smaller.
  const panelSide = Math.min(bounds.width / columns, bounds.height / rows);
  const usualSide = Math.min(DEFAULT_SIDE, longerSideOf(bounds));
  const text = placeLabel(clamp(usualSide, panelSide, 2.5 * panelSide));
  // The gap is even, so that it can be halved, and has room for the borders of two panels.
  const gap = 2 * Math.max(1, Math.round((margin ?? DEFAULT_GAP_EMS * text.fontSize) / 2));
  const headingHeight = label !== undefined && labelRole === "heading" ? text.height : 0;
  const width = Math.floor((bounds.width - gap) / columns) - gap;
  const share = { width, height: bounds.height / rows };
  const { captions, chartHeight, legendHeight } = measureFooter(footer, text.fontSize, share);
  const maxRowHeight = Math.floor((bounds.height - headingHeight - legendHeight - gap) / rows);
  const height = maxRowHeight - text.height - captions.height - chartHeight - gap / 2;
  const room = { width, height };
  if (Math.min(room.width, room.height) < 1)
    throw noRoomError("the panels", "other --columns, or fewer patterns");
  checkChartWidth(footer, text.fontSize, room.width);
  return {
    columns,
    rows,
    bounds,
    text,
    gap,
    headingHeight,
    captions,
    chartHeight,
    legendHeight,
    room,
  };
}

/**
 * A few panels go in one row, and more in a square. In a picture of an exact size, the number of
 * columns is the one that makes square panels largest.
 */
function chooseColumns(panels: number, exactSize: Size | undefined): number {
  if (!exactSize) return panels <= MAX_PANELS_AT_FULL_SIZE ? panels : Math.ceil(Math.sqrt(panels));
  const sideWith = (columns: number) =>
    Math.min(exactSize.width / columns, exactSize.height / Math.ceil(panels / columns));
  const choices = Array.from({ length: panels }, (_, at) => at + 1);
  return choices.reduce((best, columns) => (sideWith(columns) > sideWith(best) ? columns : best));
}

/**
 * Chooses one scale for all the panels, and returns the size of each one's cells in pixels. They
 * are drawn as tiles, unless the camera is free or an exact size has less than a pixel for each
 * cell.
 */
function scalePanels(
  plans: Plan[],
  room: Size,
  layout: FilmOptions["layout"],
): { sizes: Size[]; tiles?: Page["tiles"] } {
  const views = plans.map(viewSizeOf);
  const largest = largestOf(views);
  const maxScale = Math.min(room.width / largest.width, room.height / largest.height);
  if (plans[0]!.camera.kind !== "free" && (maxScale >= 1 || !layout.exactSize)) {
    const sizeAt = ({ width, height }: Size, tileSide: number) => ({
      width: tileRowLength(width, tileSide, layout),
      height: tileRowLength(height, tileSide, layout),
    });
    let maxTileSide = Math.max(1, Math.floor(maxScale));
    // The line that closes the tiles may be one pixel too many.
    const { width, height } = sizeAt(largest, maxTileSide);
    if (maxTileSide > 1 && (width > room.width || height > room.height)) maxTileSide--;
    const wanted = layout.tileSide ?? maxTileSide;
    const tileSide = layout.exactSize ? Math.min(wanted, maxTileSide) : wanted;
    const tiles = { tileSide, line: lineWidthAt(tileSide, layout) };
    return { sizes: views.map((view) => sizeAt(view, tileSide)), tiles };
  }
  const scale = isSizedByTiles(plans[0]!, layout) ? layout.tileSide! : maxScale;
  const toPixels = (cells: number) => Math.max(1, Math.round(cells * scale));
  return {
    sizes: views.map(({ width, height }) => ({ width: toPixels(width), height: toPixels(height) })),
  };
}

/** Makes a size's longer side up to the length that was asked for, if it falls short. */
function padLongerSide({ width, height }: Size, longerSide = 0): Size {
  return width >= height
    ? { width: Math.max(width, longerSide), height }
    : { width, height: Math.max(height, longerSide) };
}
