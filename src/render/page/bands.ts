// The room that a legend and a chart take under the cells.
import type { Box } from "../../core/geometry.js";
import { noRoomFor } from "./canvas.js";

export interface Bands {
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
const [LEGEND_HEIGHT, CHART_HEIGHT, LEAST_CHART_HEIGHT] = [2, 9, 5.6];
const [LEAST_WIDTH, NARROWEST_CHART] = [17, 9];
/** Of a picture of an exact size. */
const CHART_SHARE = 0.3;

/** With a `room`, the chart is lower if it would take too much of that height. */
export function heightsOf({ hasLegend, hasChart }: Bands, labelSize: number, room = Infinity) {
  const chart = Math.max(
    LEAST_CHART_HEIGHT * labelSize,
    Math.min(CHART_HEIGHT * labelSize, CHART_SHARE * room),
  );
  return {
    legend: hasLegend ? LEGEND_HEIGHT * labelSize : 0,
    chart: hasChart ? Math.round(chart) : 0,
  };
}

/** Of a picture that may be widened for them. */
export function leastWidthFor({ hasLegend, hasChart }: Bands, labelSize: number): number {
  return hasLegend || hasChart ? LEAST_WIDTH * labelSize : 0;
}

/** For a picture that may not. */
export function checkChartWidth({ hasChart }: Bands, labelSize: number, width: number): void {
  if (hasChart && width < NARROWEST_CHART * labelSize)
    throw noRoomFor("a chart", "or leave out --chart");
}
