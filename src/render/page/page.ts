// Where everything goes in a picture, in pixels.
import { type Box, longerSideOf, type Size } from "../../core/geometry.js";
import { checkPictureSize } from "../../core/limits.js";
import { isStanding } from "../../plan/camera.js";
import { type Plan, viewSizeOf } from "../../plan/plan.js";
import type { TextBand } from "../film/typeface.js";
import { type ChartPlace, checkChartWidth, heightsOf, leastWidthFor } from "./bands.js";
import { canvasAround, canvasFor, noRoomFor } from "./canvas.js";
import type { FilmOptions } from "./film-options.js";
import { labelPlace, labelPlaceOn, layoutOf, type LayoutOptions, TOO_LARGE } from "./layout.js";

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
export function layoutOptionsOf({ layout, label, bands }: FilmOptions): LayoutOptions {
  const options = { ...layout, hasLabel: label !== undefined };
  const { canvas } = layout;
  if (!canvas || !(bands.hasLegend || bands.hasChart)) return options;
  const { fontSize } = labelPlaceOn(canvas);
  const { legend, chart } = heightsOf(bands, fontSize, canvas.height);
  checkChartWidth(bands, fontSize, canvas.width);
  const height = canvas.height - legend - chart;
  if (height <= 0) throw noRoomFor("cells", "or leave out --chart and --legend");
  return { ...options, canvas: { ...canvas, height }, wholeCanvas: canvas };
}

/** The cells are tiles as large as were asked for, and the picture is made to hold them. */
export function isSizedByTiles({ camera }: Plan, layout: FilmOptions["layout"]): boolean {
  const { tileSide, canvas, longerSide } = layout;
  const hasOwnScale = camera.kind !== "free" || camera.isExact || !isStanding(camera);
  return tileSide !== undefined && !canvas && !longerSide && !hasOwnScale;
}

/** Of one run. The bands are added under a picture whose size is not exact. */
export function pageOf(plan: Plan, options: FilmOptions): Page {
  const { bands, layout } = options;
  const { canvas } = layout;
  const { size: bare, box, tiles, label } = cellsOf(plan, layoutOptionsOf(options));
  const { fontSize: labelSize, inset } =
    label ?? (canvas ? labelPlaceOn(canvas) : labelPlace(longerSideOf(bare)));
  const { legend, chart } = heightsOf(bands, labelSize, canvas?.height);
  const width = canvas?.width ?? Math.max(bare.width, leastWidthFor(bands, labelSize));
  const cells = { ...box, x: box.x + ((width - bare.width) >> 1) };
  const top = cells.y + cells.height;
  const below = legend + chart > 0 ? legend + chart + Math.min(bare.height - top, inset) : 0;
  const size = canvas ?? { width, height: below > 0 ? top + below : bare.height };
  checkPictureSize(size, TOO_LARGE);

  // A view that runs off the picture's sides gets a line between it and the bands.
  const line = below > 0 && plan.camera.kind === "free" && layout.hasLines ? 1 : 0;
  const bandAt = (y: number, height: number) => {
    const taken = y === top ? line : 0;
    return { x: 0, y: y + taken, width, height: height - taken };
  };
  // Under a narrow board, a plot as wide as it would have no room for its words.
  const margin = Math.min(cells.x, Math.max(0, (width - leastWidthFor(bands, labelSize)) >> 1));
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
  const layout = plan.camera.kind === "free" ? undefined : layoutOf(view, options);
  if (layout) {
    const { size, tileBox, label, tileSide, line } = layout;
    return { size, box: tileBox, label, tiles: { tileSide, line } };
  }
  const { size, viewport, label } = isSizedByTiles(plan, options)
    ? canvasAround(view, options.tileSide!, options)
    : canvasFor(view, options);
  return { size, box: viewport, label, tiles: undefined };
}
