// The population over the whole run. The curve is pale ahead of a marker that moves with the tick.
import { clamp } from "../../core/arithmetic.js";
import { type Box, boxBetween, type Point } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import { withCommas } from "../../core/text.js";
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

/** In brightness. With less against the background, the curve takes the label's colour. */
const MIN_CONTRAST = 48;
const MAX_GAPS = 4;

export class Chart {
  private readonly writer: TextWriter;
  private readonly colours: ChartColours;
  /** The type's size. Other lengths go by it. */
  private readonly em: number;
  private readonly hairline: number;
  private readonly plot: Box;
  private readonly ticks: Axis;
  private readonly populations: Axis;
  private readonly title: string;
  /** All that stands still, and what is added to it behind the marker. */
  private readonly marks: { ahead: Mark[]; behind: Mark[] };
  private readonly rasters: { ahead: Raster; behind: Raster; frame: Raster };

  /** The scale holds `everyCensus`, so that charts side by side can be compared. */
  constructor(
    private readonly census: PopulationHistory,
    everyCensus: PopulationHistory[],
    private readonly place: ChartPlace,
    mixer: PaletteBuilder,
  ) {
    const { box } = place;
    const em = (this.em = figureFontSizeOf(place.labelSize));
    this.hairline = Math.max(1, Math.round(em / 14));
    this.colours = coloursOf(mixer);
    const writer = (this.writer = new TextWriter(box, em, this.colours.words));

    const [top, bottom] = [Math.round(2.7 * em), box.height - Math.round(1.9 * em)];
    const axis = buildPopulationAxis(
      everyCensus.map(({ populations }) => [...populations.values()]),
      clamp(Math.floor((bottom - top) / (1.5 * em)), 1, MAX_GAPS),
    );
    const widths = ["tick", ...axis.notches.map(({ text }) => text)].map((t) => writer.widthOf(t));
    const left = Math.max(place.left, Math.max(...widths) + Math.round(em * 0.6) + place.inset);
    const right = Math.min(place.right, box.width - Math.round(em * 0.6));
    this.plot = boxBetween(left, top, Math.max(left + 1, right), bottom);
    this.populations = axis;
    this.title = axis.isLog ? "population, log scale" : "population";
    const room = writer.widthOf(withCommas(census.last + 1)) + 2.5 * em;
    this.ticks = buildTickAxis(
      census.first + 1,
      census.last + 1,
      Math.max(1, this.plot.width / room),
    );

    const { ahead, behind } = (this.marks = this.fixedMarks());
    const { background } = mixer.palette;
    this.rasters = {
      ahead: rasteriseMarks(box, background, ahead),
      behind: rasteriseMarks(box, background, [...ahead, ...behind]),
      frame: emptyRaster(box),
    };
  }

  /** It is valid until the next call. */
  draw(generation: number): PixelLayer {
    const { box } = this.place;
    const { ahead, behind, frame } = this.rasters;
    const point = this.pointOf(generation);
    const upTo = Math.floor(point.x);
    frame.bytes.set(ahead.bytes);
    for (let row = 0; row < frame.bytes.length; row += box.width)
      frame.bytes.set(behind.bytes.subarray(row, row + upTo), row);
    const moving = this.marker(point, this.census.populations.get(generation)!);
    paintMarks(moving, frame);

    const fixed = [{ marks: this.marks.ahead }, { marks: this.marks.behind, upTo }];
    const figure: Figure = { kind: "figure", fixed, moving };
    return { kind: "pixels", box, pixels: frame.bytes, shapes: () => figure };
  }

  private marker(point: Point, population: number): Mark[] {
    const { plot, colours, writer, em, hairline } = this;
    const x = Math.round(point.x - hairline / 2);
    const marks: Mark[] = [
      { kind: "box", box: { ...plot, x, width: hairline }, colour: colours.axis },
      { kind: "line", points: [point], thickness: 0.6 * em, inks: colours.curve },
    ];
    const room = plot.width - writer.widthOf(this.title) - em / 2;
    const texts = [
      Number.isSafeInteger(population) && withCommas(population),
      abbreviate(population),
    ];
    const text = texts.find((each) => each && writer.widthOf(each) <= room);
    if (!text) return marks;
    const start = plot.x + plot.width - writer.widthOf(text);
    return [...marks, writer.write(text, start, this.titleBaseline, colours.count)];
  }

  private get titleBaseline(): number {
    return this.plot.y - Math.round(0.8 * this.em);
  }

  private fixedMarks(): Chart["marks"] {
    const { plot, colours, writer, em, hairline } = this;
    const base = plot.y + plot.height;
    const beside = (text: string, baseline: number) =>
      writer.write(text, plot.x - Math.round(em * 0.6) - writer.widthOf(text), baseline);
    const levels = this.populations.notches.map(({ value, text }) => ({
      text,
      y: Math.round(base - plot.height * this.populations.partOf(value)),
    }));
    const grid = levels.map(({ y }): Mark => {
      const colour = y === base ? colours.axis : colours.grid;
      return { kind: "box", box: { ...plot, y, height: hairline }, colour };
    });
    const points = thinned([...this.census.populations.keys()].map((each) => this.pointOf(each)));
    const curve = (inks: AntialiasingRamp): Mark => ({
      kind: "line",
      points,
      thickness: 0.14 * em,
      inks,
    });
    const area: Mark[] =
      colours.area === undefined ? [] : [{ kind: "area", points, base, colour: colours.area }];
    const tickBaseline = base + Math.round(1.4 * em);
    return {
      ahead: [
        writer.write(this.title, plot.x, this.titleBaseline),
        ...levels.map(({ y, text }) => beside(text, writer.baselineCentredOn(y))),
        beside("tick", tickBaseline),
        ...this.tickMarks(tickBaseline),
        ...grid,
        curve(colours.pale),
      ],
      behind: [...area, ...grid, curve(colours.curve)],
    };
  }

  /** A number that would touch the one before it is left out. */
  private tickMarks(baseline: number): Mark[] {
    const { plot, writer, em, hairline, place } = this;
    const end = Math.min(place.box.width - place.inset / 2, place.right + 2 * place.inset);
    let free = -Infinity;
    return this.ticks.notches.flatMap(({ value, text }): Mark[] => {
      const [middle, width] = [this.xOf(value), writer.widthOf(text)];
      const start = Math.max(plot.x - 0.2 * em, Math.min(middle - width / 2, end - width));
      if (start < free) return [];
      free = start + width + em;
      const x = Math.round(middle - hairline / 2);
      const box = { x, y: plot.y + plot.height, width: hairline, height: Math.round(0.35 * em) };
      return [{ kind: "box", box, colour: this.colours.axis }, writer.write(text, start, baseline)];
    });
  }

  private xOf(tick: number): number {
    const { plot, hairline } = this;
    return plot.x + hairline / 2 + (plot.width - hairline) * this.ticks.partOf(tick);
  }

  private pointOf(generation: number): Point {
    const { plot, hairline } = this;
    const part = this.populations.partOf(this.census.populations.get(generation)!);
    return { x: this.xOf(generation + 1), y: plot.y + hairline / 2 + plot.height * (1 - part) };
  }
}

type ChartColours = ReturnType<typeof coloursOf>;

function coloursOf(mixer: PaletteBuilder) {
  const { alive, ink, background } = mixer.scheme;
  const curve = contrastOf(alive, background) < MIN_CONTRAST ? ink : alive;
  return {
    curve: mixer.addRamp(curve),
    pale: mixer.addRamp(mix(background, curve, 0.35)),
    area: mixer.hasTransparentBackground ? undefined : mixer.addTint(curve, 0.12),
    grid: mixer.addTint(ink, 0.13),
    axis: mixer.addTint(ink, 0.42),
    words: mixer.addMutedRamp(),
    count: mixer.addRamp(),
  };
}

/** Of the points in each column of pixels, only the highest and the lowest show. */
function thinned(points: Point[]): Point[] {
  const columns = new Map<number, Point[]>();
  for (const point of points) {
    const [high = point, low = point] = columns.get(Math.floor(point.x)) ?? [];
    const extremes = [point.y < high.y ? point : high, point.y > low.y ? point : low];
    columns.set(Math.floor(point.x), extremes);
  }
  return [...new Set([...columns.values()].flat())].sort((a, b) => a.x - b.x);
}
