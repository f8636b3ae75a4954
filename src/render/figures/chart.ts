// A chart of the population over the whole run, with a cursor that moves with the tick.
//
//          population              86
//      100 -----------|---------------
//                  ___o . .                 Behind the cursor the curve is solid, and the area
//       50 -------/###|---- . . . . .       under it is filled. Ahead of it the curve is pale.
//          ______/####|
//        0 -----------|---------------
//     tick 1                50
//
// The whole chart is drawn twice at the start: once as it looks ahead of the cursor, and once as it
// looks behind. A frame copies its left part from one and the rest from the other, and then only
// the cursor and the current population need drawing.
import { clamp } from "../../core/arithmetic.js";
import { type Box, boxBetween, type Point } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import { withCommas } from "../../core/text.js";
import type { Font } from "../../font/font.js";
import type { PopulationHistory } from "../../plan/model/plan.js";
import { mix } from "../colours/colour.js";
import type { AntialiasingRamp, PaletteBuilder } from "../colours/palette.js";
import { contrastOf } from "../colours/scheme.js";
import type { PixelLayer } from "../film/film.js";
import type { Figure, Mark } from "../film/shapes.js";
import type { ChartPlace } from "../page/page.js";
import { abbreviate, type Axis, buildPopulationAxis, buildTickAxis } from "./axes.js";
import { paintMarks, rasteriseMarks } from "./marks.js";
import { figureFontSizeOf, TextWriter } from "./text.js";

/** If the live colour differs from the background by less luma, the curve is drawn in the ink. */
const MIN_CURVE_CONTRAST = 48;
/** The population's axis has at most this many gaps between its notches. */
const MAX_POPULATION_GAPS = 4;

export class Chart {
  private readonly writer: TextWriter;
  private readonly colours: ChartColours;
  /** The chart's font size. Most other lengths are multiples of it. */
  private readonly em: number;
  /** The thickness of the axes, the grid and the cursor. */
  private readonly hairline: number;
  /** The area that the curve is drawn in, measured from the chart's top left. */
  private readonly plot: Box;
  private readonly tickAxis: Axis;
  private readonly populationAxis: Axis;
  private readonly title: string;
  /** `ahead` is drawn over the whole chart, and `behind` is added to it left of the cursor. */
  private readonly marks: { ahead: Mark[]; behind: Mark[] };
  private readonly rasters: { ahead: Raster; behind: Raster; frame: Raster };

  /** The scale is chosen to hold `allHistories`, so that charts side by side can be compared. */
  constructor(
    private readonly history: PopulationHistory,
    allHistories: PopulationHistory[],
    private readonly place: ChartPlace,
    font: Font,
    builder: PaletteBuilder,
  ) {
    const { box } = place;
    const em = figureFontSizeOf(place.labelSize);
    this.em = em;
    this.hairline = Math.max(1, Math.round(em / 14));
    this.colours = addChartColours(builder);
    this.writer = new TextWriter(font, box, em, this.colours.text);

    // The plot's height decides the population's numbers, and their width decides its left edge.
    const top = Math.round(2.7 * em);
    const bottom = box.height - Math.round(1.9 * em);
    const axis = buildPopulationAxis(
      allHistories.map(({ populations }) => [...populations.values()]),
      clamp(Math.floor((bottom - top) / (1.5 * em)), 1, MAX_POPULATION_GAPS),
    );
    this.populationAxis = axis;
    this.title = axis.isLog ? "population, log scale" : "population";
    const textsAtLeft = ["tick", ...axis.notches.map(({ text }) => text)];
    const textWidth = Math.max(...textsAtLeft.map((text) => this.writer.widthOf(text)));
    const left = Math.max(place.left, textWidth + this.padding + place.inset);
    const right = Math.min(place.right, box.width - this.padding);
    this.plot = boxBetween(left, top, Math.max(left + 1, right), bottom);

    const widthPerNotch = this.writer.widthOf(withCommas(history.last + 1)) + 2.5 * em;
    const tickGaps = Math.max(1, this.plot.width / widthPerNotch);
    this.tickAxis = buildTickAxis(history.first + 1, history.last + 1, tickGaps);

    this.marks = this.buildFixedMarks();
    const { ahead, behind } = this.marks;
    const { background } = builder.palette;
    this.rasters = {
      ahead: rasteriseMarks(box, background, ahead),
      behind: rasteriseMarks(box, background, [...ahead, ...behind]),
      frame: emptyRaster(box),
    };
  }

  /** The layer's pixels are valid only until the next call. */
  draw(generation: number): PixelLayer {
    const { box } = this.place;
    const { ahead, behind, frame } = this.rasters;
    const point = this.pointOf(generation);
    const upTo = Math.floor(point.x);
    frame.bytes.set(ahead.bytes);
    for (let row = 0; row < frame.bytes.length; row += box.width)
      frame.bytes.set(behind.bytes.subarray(row, row + upTo), row);
    const moving = this.buildCursor(point, this.history.populations.get(generation)!);
    paintMarks(moving, frame);

    const fixed = [{ marks: this.marks.ahead }, { marks: this.marks.behind, upTo }];
    const figure: Figure = { kind: "figure", fixed, moving };
    return { kind: "pixels", box, pixels: frame.bytes, shapes: () => figure };
  }

  /** The space that is kept free on each side of the plot. */
  private get padding(): number {
    return Math.round(this.em * 0.6);
  }

  private get titleBaseline(): number {
    return this.plot.y - Math.round(0.8 * this.em);
  }

  /**
   * Builds the cursor's line and dot, and the population beside the title. That number is written
   * in full if it fits, or else abbreviated, or else left out.
   */
  private buildCursor(point: Point, population: number): Mark[] {
    const { plot, colours, writer, em, hairline } = this;
    const x = Math.round(point.x - hairline / 2);
    const marks: Mark[] = [
      { kind: "box", box: { ...plot, x, width: hairline }, colour: colours.axis },
      { kind: "line", points: [point], thickness: 0.6 * em, ramp: colours.curve },
    ];
    const room = plot.width - writer.widthOf(this.title) - em / 2;
    const texts = Number.isSafeInteger(population)
      ? [withCommas(population), abbreviate(population)]
      : [abbreviate(population)];
    const text = texts.find((each) => writer.widthOf(each) <= room);
    if (!text) return marks;
    const start = plot.x + plot.width - writer.widthOf(text);
    return [...marks, writer.write(text, start, this.titleBaseline, colours.population)];
  }

  private buildFixedMarks(): Chart["marks"] {
    const { plot, colours, writer, em, hairline, populationAxis } = this;
    const base = plot.y + plot.height;
    const writeAtLeft = (text: string, baseline: number) =>
      writer.write(text, plot.x - this.padding - writer.widthOf(text), baseline);
    const levels = populationAxis.notches.map(({ value, text }) => ({
      text,
      y: Math.round(base - plot.height * populationAxis.fractionOf(value)),
    }));
    const gridLines = levels.map(({ y }): Mark => {
      const colour = y === base ? colours.axis : colours.grid;
      return { kind: "box", box: { ...plot, y, height: hairline }, colour };
    });
    const generations = [...this.history.populations.keys()];
    const points = keepExtremes(generations.map((generation) => this.pointOf(generation)));
    const thickness = 0.14 * em;
    const curve = (ramp: AntialiasingRamp): Mark => ({
      kind: "line",
      points,
      thickness,
      ramp,
    });
    const area: Mark[] =
      colours.area === undefined ? [] : [{ kind: "area", points, base, colour: colours.area }];
    const tickBaseline = base + Math.round(1.4 * em);
    return {
      ahead: [
        writer.write(this.title, plot.x, this.titleBaseline),
        ...levels.map(({ y, text }) => writeAtLeft(text, writer.baselineCentredOn(y))),
        writeAtLeft("tick", tickBaseline),
        ...this.buildTickNotches(tickBaseline),
        ...gridLines,
        curve(colours.paleCurve),
      ],
      // The area covers the grid, so the grid is drawn again.
      behind: [...area, ...gridLines, curve(colours.curve)],
    };
  }

  /** A notch is left out if its number would come within an em of the number before it. */
  private buildTickNotches(baseline: number): Mark[] {
    const { plot, writer, em, hairline, place } = this;
    const maxEnd = Math.min(place.box.width - place.inset / 2, place.right + 2 * place.inset);
    let minStart = -Infinity;
    return this.tickAxis.notches.flatMap(({ value, text }): Mark[] => {
      const middle = this.xOf(value);
      const width = writer.widthOf(text);
      const start = Math.max(plot.x - 0.2 * em, Math.min(middle - width / 2, maxEnd - width));
      if (start < minStart) return [];
      minStart = start + width + em;
      const x = Math.round(middle - hairline / 2);
      const box = { x, y: plot.y + plot.height, width: hairline, height: Math.round(0.35 * em) };
      return [{ kind: "box", box, colour: this.colours.axis }, writer.write(text, start, baseline)];
    });
  }

  private xOf(tick: number): number {
    const { plot, hairline } = this;
    return plot.x + hairline / 2 + (plot.width - hairline) * this.tickAxis.fractionOf(tick);
  }

  private pointOf(generation: number): Point {
    const { plot, hairline } = this;
    const fraction = this.populationAxis.fractionOf(this.history.populations.get(generation)!);
    return { x: this.xOf(generation + 1), y: plot.y + hairline / 2 + plot.height * (1 - fraction) };
  }
}

type ChartColours = ReturnType<typeof addChartColours>;

function addChartColours(builder: PaletteBuilder) {
  const { alive, ink, background } = builder.scheme;
  const curve = contrastOf(alive, background) < MIN_CURVE_CONTRAST ? ink : alive;
  return {
    curve: builder.addRamp(curve),
    paleCurve: builder.addRamp(mix(background, curve, 0.35)),
    area: builder.hasTransparentBackground ? undefined : builder.addTint(curve, 0.12),
    grid: builder.addTint(ink, 0.13),
    axis: builder.addTint(ink, 0.42),
    text: builder.addMutedRamp(),
    population: builder.addRamp(),
  };
}

/** Keeps the highest and the lowest point in each column of pixels, since no others would show. */
function keepExtremes(points: Point[]): Point[] {
  const columns = new Map<number, Point[]>();
  for (const point of points) {
    const column = Math.floor(point.x);
    const [high = point, low = point] = columns.get(column) ?? [];
    columns.set(column, [point.y < high.y ? point : high, point.y > low.y ? point : low]);
  }
  return [...new Set([...columns.values()].flat())].sort((a, b) => a.x - b.x);
}
