// A page says where everything goes in a picture, in pixels. This file lays out the page of a
// single run, and comparison.ts lays out several panels side by side.
//
//     +--------------+
//     | label        |
//     |   +------+   |
//     |   |cells |   |    The cells and the label are placed by layout.ts or pixel-layout.ts.
//     |   +------+   |
//     |   captions   |    These three are the footer. It is added below the cells, or if the
//     |    legend    |    picture's size is exact, it is taken out of that size first.
//     |    chart     |
//     +--------------+
import { type Box, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import type { Font } from "../../font/font.js";
import { isStationary } from "../../plan/model/camera.js";
import type { Note } from "../../plan/model/note.js";
import { type Plan, viewSizeOf } from "../../plan/model/plan.js";
import type { ColourOptions } from "../colours/scheme.js";
import type { Effects } from "../film/cell-samples.js";
import type { TextBand } from "../film/typeface.js";
import { type Captions, measureCaptionBand } from "./caption-band.js";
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
  /** It is present under --smooth, --glow or --tile. The cells are then drawn in true colour. */
  effects?: Effects;
  /** The label's template, or undefined for no label. */
  label: string | undefined;
  font: Font;
  notes: Note[];
  hasAxes: boolean;
  hasNames: boolean;
  /** Whether the frames will lie side by side on a contact sheet, where a fade would look wrong. */
  isSheet: boolean;
  /** Only a film of titled panels side by side has this. */
  comparison?: Comparison;
}

export interface Comparison {
  panels: number;
  columns: number | undefined;
  labelRole: LabelRole;
}

/** What is shown under the cells. */
export interface Footer {
  hasLegend: boolean;
  hasChart: boolean;
  captions?: Captions;
}

export interface Page {
  size: Size;
  /** This is undefined if the cells are drawn as pixels, and not as tiles. */
  tiles?: { tileSide: number; line: number };
  panels: { cells: Box; title?: TextBand; captions?: Box; chart?: ChartPlace }[];
  label?: TextBand;
  /** The font size that the label has, or would have. Other text is sized from it. */
  labelSize: number;
  legend?: Box;
  /**
   * Thin boxes in the lines' colour, which show the edge of cells that draw no border themselves.
   */
  borders: Box[];
}

export interface ChartPlace {
  box: Box;
  /** The plot keeps to these two edges if it can. Both are measured from the left of `box`. */
  left: number;
  right: number;
  /** Text starts at least this far from the left of `box`. */
  inset: number;
  /** The font size of the picture's label, from which the chart's own is worked out. */
  labelSize: number;
}

// An em here is the font size of the picture's label.
const LEGEND_HEIGHT_EMS = 2;
const CHART_HEIGHT_EMS = 9;
const MIN_CHART_HEIGHT_EMS = 5.6;
/** A picture with a footer is widened to this, unless its size is exact. */
const MIN_FOOTER_WIDTH_EMS = 17;
/** A chart that cannot be widened is refused if it would be narrower than this. */
const MIN_CHART_WIDTH_EMS = 9;
/** Where the height is limited, a chart shrinks toward its minimum to stay within this share. */
const MAX_CHART_SHARE = 0.3;

/** Returns the options for laying out the cells and the label. An exact size loses the footer. */
export function resolveLayoutOptions({ layout, label, footer }: FilmOptions): LayoutOptions {
  const options = { ...layout, hasLabel: label !== undefined };
  const { exactSize } = layout;
  if (!exactSize || !hasFooter(footer)) return options;
  const { fontSize } = placeLabelOn(exactSize);
  checkChartWidth(footer, fontSize, exactSize.width);
  const { captions, legendHeight, chartHeight } = measureFooter(footer, fontSize, exactSize);
  const height = exactSize.height - captions.height - legendHeight - chartHeight;
  if (height <= 0) throw noRoomError("cells", "or leave out --chart and --legend");
  return { ...options, exactSize: { ...exactSize, height }, sizeWithFooter: exactSize };
}

/**
 * Whether a free camera's picture takes its size from --cell. It does if no size was asked for, and
 * the camera is stationary with a view that need not be shown exactly.
 */
export function isSizedByTiles({ camera }: Plan, layout: FilmOptions["layout"]): boolean {
  const { tileSide, exactSize, longerSide } = layout;
  const hasOwnScale = camera.kind !== "free" || camera.isExact || !isStationary(camera);
  return tileSide !== undefined && !exactSize && !longerSide && !hasOwnScale;
}

export function layOutSinglePage(plan: Plan, options: FilmOptions): Page {
  const { footer, layout } = options;
  const { exactSize } = layout;
  // The body is the picture without its footer.
  const { body, box, tiles, label } = layOutBody(plan, resolveLayoutOptions(options));
  const { fontSize: labelSize, inset } =
    label ?? (exactSize ? placeLabelOn(exactSize) : placeLabel(longerSideOf(body)));
  const minWidth = minFooterWidth(footer, labelSize);
  const width = exactSize?.width ?? Math.max(body.width, minWidth);
  const bounds = exactSize ?? { width, height: Infinity };
  const { captions, legendHeight, chartHeight } = measureFooter(footer, labelSize, bounds);
  const cells = { ...box, x: box.x + ((width - body.width) >> 1) };

  // The footer starts right under the cells, and a little of the body's bottom margin follows it.
  const footerTop = cells.y + cells.height;
  const legendTop = footerTop + captions.height;
  const footerHeight = captions.height + legendHeight + chartHeight;
  const height = hasFooter(footer)
    ? footerTop + footerHeight + Math.min(body.height - footerTop, inset)
    : body.height;
  const size = exactSize ?? { width, height };
  checkPictureSize(size, TOO_LARGE_REMEDY);

  // A free camera's view has no border, so the footer's top row is a line that divides the two.
  const divider = hasFooter(footer) && plan.camera.kind === "free" && layout.hasLines ? 1 : 0;
  const footerBox = (y: number, rows: number): Box => {
    const taken = y === footerTop ? divider : 0;
    return { x: 0, y: y + taken, width, height: rows - taken };
  };

  // The plot lines up with the cells, unless they are so narrow that its text would have no room.
  const left = Math.min(cells.x, Math.max(0, (width - minWidth) >> 1));
  const linesUp = left === cells.x && left >= inset;
  const right = linesUp ? cells.x + cells.width : width - Math.max(left, inset);
  const chart = chartHeight
    ? { left, right, inset, labelSize, box: footerBox(legendTop + legendHeight, chartHeight) }
    : undefined;
  return {
    size,
    tiles,
    panels: [{ cells, chart, captions: footer.captions && footerBox(footerTop, captions.height) }],
    label: label && { ...label, x: 0, y: 0, width },
    labelSize,
    legend: legendHeight ? footerBox(legendTop, legendHeight) : undefined,
    borders: divider ? [{ ...cells, y: footerTop, height: divider }] : [],
  };
}

/** The cells are tiles, unless the camera is free or there is less than a pixel for each cell. */
function layOutBody(plan: Plan, options: LayoutOptions) {
  const view = viewSizeOf(plan);
  const tileLayout = plan.camera.kind === "free" ? undefined : layOutTiles(view, options);
  if (tileLayout) {
    const { size, tileBox, label, tileSide, line } = tileLayout;
    return { body: size, box: tileBox, label, tiles: { tileSide, line } };
  }
  const { size, viewport, label } = isSizedByTiles(plan, options)
    ? layOutPixelsAtScale(view, options.tileSide!, options)
    : choosePixelLayout(view, options);
  return { body: size, box: viewport, label, tiles: undefined };
}

function hasFooter({ hasLegend, hasChart, captions }: Footer): boolean {
  return hasLegend || hasChart || captions !== undefined;
}

/**
 * A part that is not shown has a height of 0. `bounds` is the room that it shares with the cells.
 */
export function measureFooter(
  { hasLegend, hasChart, captions }: Footer,
  labelSize: number,
  bounds: Size,
): { captions: Size; legendHeight: number; chartHeight: number } {
  const chartHeight = Math.max(
    MIN_CHART_HEIGHT_EMS * labelSize,
    Math.min(CHART_HEIGHT_EMS * labelSize, MAX_CHART_SHARE * bounds.height),
  );
  return {
    captions: captions ? measureCaptionBand(captions, labelSize, bounds) : { width: 0, height: 0 },
    legendHeight: hasLegend ? LEGEND_HEIGHT_EMS * labelSize : 0,
    chartHeight: hasChart ? Math.round(chartHeight) : 0,
  };
}

/** Returns the width to which a picture is widened for its footer, if it can be widened. */
export function minFooterWidth(footer: Footer, labelSize: number): number {
  return hasFooter(footer) ? MIN_FOOTER_WIDTH_EMS * labelSize : 0;
}

/** Refuses a chart in a picture or a panel that is too narrow for it and cannot be widened. */
export function checkChartWidth({ hasChart }: Footer, labelSize: number, width: number): void {
  if (hasChart && width < MIN_CHART_WIDTH_EMS * labelSize)
    throw noRoomError("a chart", "or leave out --chart");
}
