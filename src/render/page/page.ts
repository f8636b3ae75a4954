import { type Box, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import { isStationary } from "../../plan/model/camera.js";
import { type Plan, viewSizeOf } from "../../plan/model/plan.js";
import type { ColourOptions } from "../colours/scheme.js";
import type { TextBand } from "../film/typeface.js";
import type { LabelRole } from "./label-text.js";
import {
  type LayoutOptions,
  layOutTiles,
  placeLabel,
  placeLabelOn,
  TOO_LARGE_REMEDY,
} from "./layout.js";
import { choosePixelLayout, layOutPixelsAtScale, noRoomError } from "./pixel-layout.js";

export interface FilmOptions {
  layout: Omit<LayoutOptions, "hasLabel">;
  footer: Footer;
  colours: ColourOptions;
  /** A template, or undefined for no label. */
  label: string | undefined;
  /** For titled panels side by side. */
  comparison?: Comparison;
}

export interface Comparison {
  panels: number;
  columns: number | undefined;
  labelRole: LabelRole;
}

// Where everything goes in a picture, in pixels.

export interface Page {
  size: Size;
  /** Without it, the cells are drawn through a lens. */
  tiles?: { tileSide: number; line: number };
  panels: { cells: Box; title?: TextBand; chart?: ChartPlace }[];
  label?: TextBand;
  legend?: { box: Box; labelSize: number };
  /** Thin boxes in the lines' colour, which show where cells with no border of their own end. */
  borders: Box[];
}

/** For the cells and the label. An exact size has the bands taken off it. */
export function resolveLayoutOptions({ layout, label, footer: bands }: FilmOptions): LayoutOptions {
  const options = { ...layout, hasLabel: label !== undefined };
  const { exactSize: canvas } = layout;
  if (!canvas || !(bands.hasLegend || bands.hasChart)) return options;
  const { fontSize } = placeLabelOn(canvas);
  const { legend, chart } = measureFooter(bands, fontSize, canvas.height);
  checkChartWidth(bands, fontSize, canvas.width);
  const height = canvas.height - legend - chart;
  if (height <= 0) throw noRoomError("cells", "or leave out --chart and --legend");
  return { ...options, exactSize: { ...canvas, height }, sizeWithFooter: canvas };
}

/** The cells are tiles as large as were asked for, and the picture is made to hold them. */
export function isSizedByTiles({ camera }: Plan, layout: FilmOptions["layout"]): boolean {
  const { tileSide, exactSize: canvas, longerSide } = layout;
  const hasOwnScale = camera.kind !== "free" || camera.isExact || !isStationary(camera);
  return tileSide !== undefined && !canvas && !longerSide && !hasOwnScale;
}

/** Of one run. The bands are added under a picture whose size is not exact. */
export function layOutSinglePage(plan: Plan, options: FilmOptions): Page {
  const { footer: bands, layout } = options;
  const { exactSize: canvas } = layout;
  const { size: bare, box, tiles, label } = cellsOf(plan, resolveLayoutOptions(options));
  const { fontSize: labelSize, inset } =
    label ?? (canvas ? placeLabelOn(canvas) : placeLabel(longerSideOf(bare)));
  const { legend, chart } = measureFooter(bands, labelSize, canvas?.height);
  const width = canvas?.width ?? Math.max(bare.width, minFooterWidth(bands, labelSize));
  const cells = { ...box, x: box.x + ((width - bare.width) >> 1) };
  const top = cells.y + cells.height;
  const below = legend + chart > 0 ? legend + chart + Math.min(bare.height - top, inset) : 0;
  const size = canvas ?? { width, height: below > 0 ? top + below : bare.height };
  checkPictureSize(size, TOO_LARGE_REMEDY);

  // A view that runs off the picture's sides gets a line between it and the bands.
  const line = below > 0 && plan.camera.kind === "free" && layout.hasLines ? 1 : 0;
  const bandAt = (y: number, height: number) => {
    const taken = y === top ? line : 0;
    return { x: 0, y: y + taken, width, height: height - taken };
  };
  // Under a narrow board, a plot as wide as it would have no room for its words.
  const margin = Math.min(cells.x, Math.max(0, (width - minFooterWidth(bands, labelSize)) >> 1));
  const plot = { left: margin, right: width - Math.max(margin, inset), inset, labelSize };
  if (margin === cells.x && margin >= inset) plot.right = cells.x + cells.width;
  return {
    size,
    tiles,
    panels: [{ cells, chart: chart ? { ...plot, box: bandAt(top + legend, chart) } : undefined }],
    label: label && { ...label, x: 0, y: 0, width },
    legend: legend ? { box: bandAt(top, legend), labelSize } : undefined,
    borders: line ? [{ ...cells, y: top, height: line }] : [],
  };
}

function cellsOf(plan: Plan, options: LayoutOptions) {
  const view = viewSizeOf(plan);
  const layout = plan.camera.kind === "free" ? undefined : layOutTiles(view, options);
  if (layout) {
    const { size, tileBox, label, tileSide, line } = layout;
    return { size, box: tileBox, label, tiles: { tileSide, line } };
  }
  const { size, viewport, label } = isSizedByTiles(plan, options)
    ? layOutPixelsAtScale(view, options.tileSide!, options)
    : choosePixelLayout(view, options);
  return { size, box: viewport, label, tiles: undefined };
}

// The room that a legend and a chart take under the cells.

export interface Footer {
  hasLegend: boolean;
  hasChart: boolean;
}

export interface ChartPlace {
  box: Box;
  /** From the box's left: the edges that the plot keeps to if it can, and where words may start. */
  left: number;
  right: number;
  inset: number;
  /** Of the picture's label. The chart's type goes by it. */
  labelSize: number;
}

/** In sizes of the label's type. */
const [LEGEND_HEIGHT, CHART_HEIGHT, MIN_CHART_HEIGHT] = [2, 9, 5.6];
const [MIN_WIDTH, NARROWEST_CHART] = [17, 9];
/** Of a picture of an exact size. */
const CHART_SHARE = 0.3;

/** With a `room`, the chart is lower if it would take too much of that height. */
export function measureFooter({ hasLegend, hasChart }: Footer, labelSize: number, room = Infinity) {
  const chart = Math.max(
    MIN_CHART_HEIGHT * labelSize,
    Math.min(CHART_HEIGHT * labelSize, CHART_SHARE * room),
  );
  return {
    legend: hasLegend ? LEGEND_HEIGHT * labelSize : 0,
    chart: hasChart ? Math.round(chart) : 0,
  };
}

/** Of a picture that may be widened for them. */
export function minFooterWidth({ hasLegend, hasChart }: Footer, labelSize: number): number {
  return hasLegend || hasChart ? MIN_WIDTH * labelSize : 0;
}

/** For a picture that may not. */
export function checkChartWidth({ hasChart }: Footer, labelSize: number, width: number): void {
  if (hasChart && width < NARROWEST_CHART * labelSize)
    throw noRoomError("a chart", "or leave out --chart");
}
