// The text in a picture. A `Label` is one line with a layer of its own, and a `TextWriter` makes
// the short texts inside a chart or a legend.
import type { Box, Size } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { PixelLayer } from "../film/film.js";
import type { TextLine } from "../film/shapes.js";
import { drawGlyph, type Glyph, type TextBand, Typeface } from "../film/typeface.js";

/** Neither a title that shrinks to fit nor a figure's usual text is smaller than this. */
const MIN_FONT_SIZE = 9;
/** A title that is too long may shrink to this share of its size. After that it is cut. */
const MIN_TITLE_SCALE = 0.7;
/** The font size of a chart or a legend, as a share of the label's. */
const FIGURE_FONT_SCALE = 11 / 14;

/** Finds the largest font size, up to the band's own, at which each of the texts fits the band. */
export function fitFontSize(font: Font, texts: string[], band: TextBand): number {
  const minSize = Math.max(MIN_FONT_SIZE, Math.round(MIN_TITLE_SCALE * band.fontSize));
  for (let { fontSize } = band; ; fontSize--) {
    const typeface = new Typeface(font, { ...band, fontSize }, band.width, 1);
    if (fontSize <= minSize || texts.every((text) => typeface.measure(text) <= band.width))
      return fontSize;
  }
}

/** Draws a line of text that may change in each frame: the picture's label, or a panel's title. */
export class Label {
  private readonly typeface: Typeface;
  private readonly box: Box;
  private readonly pixels: Uint8Array;
  private glyphs: Glyph[] = [];
  private hasReportedCut = false;
  private hasReportedMissing = false;

  constructor(
    private readonly font: Font,
    private readonly band: TextBand,
    private readonly ramp: AntialiasingRamp,
    private readonly notify: PlanContext["notify"],
  ) {
    const { x, y, width, height } = band;
    this.typeface = new Typeface(font, band, width, ramp.length - 1);
    this.box = { x, y, width, height };
    this.pixels = new Uint8Array(width * height);
  }

  /** The layer is valid only until the next call. */
  draw(text: string): PixelLayer {
    const { ramp, box, pixels } = this;
    this.reportProblems(text);
    this.glyphs = this.typeface.typeset(text);
    pixels.fill(ramp[0]!);
    for (const glyph of this.glyphs) drawGlyph(glyph, ramp, pixels);
    return { kind: "pixels", box, pixels, shapes: () => this.toTextLine() };
  }

  /** Reports the first text that is cut, and the first that has letters which the font lacks. */
  private reportProblems(text: string): void {
    if (!this.hasReportedCut && !this.typeface.fits(text)) {
      this.hasReportedCut = true;
      this.notify({ kind: "cut label", text });
    }
    const letters = this.hasReportedMissing ? "" : this.font.findMissingCharacters(text);
    if (letters) {
      this.hasReportedMissing = true;
      this.notify({ kind: "missing letters", letters });
    }
  }

  private toTextLine(): TextLine {
    const { glyphs, typeface, band, ramp } = this;
    const { baseline } = band;
    return { kind: "text", letters: glyphs, scale: typeface.scale, baseline, ramp };
  }
}

export function figureFontSizeOf(labelSize: number): number {
  return Math.max(MIN_FONT_SIZE, Math.round(labelSize * FIGURE_FONT_SCALE));
}

/** Turns short texts into marks, anywhere in a figure of a given size. */
export class TextWriter {
  /** A typeface sets text on only one baseline, so there is one for each baseline that is used. */
  private readonly typefaces = new Map<number, Typeface>();

  constructor(
    private readonly font: Font,
    private readonly figure: Size,
    private readonly fontSize: number,
    private readonly ramp: AntialiasingRamp,
  ) {}

  widthOf(text: string): number {
    return Math.ceil(this.typefaceOn(0).measure(text));
  }

  /** Returns the baseline that puts the middle of a digit at `y`. */
  baselineCentredOn(y: number): number {
    return Math.round(y + 0.36 * this.fontSize);
  }

  write(text: string, x: number, baseline: number, ramp = this.ramp): TextLine {
    const typeface = this.typefaceOn(baseline);
    const letters = typeface.typesetAt(x, text);
    return { kind: "text", letters, scale: typeface.scale, baseline, ramp };
  }

  private typefaceOn(baseline: number): Typeface {
    const { figure, fontSize, typefaces } = this;
    const place = { fontSize, inset: 0, baseline, height: figure.height };
    if (!typefaces.has(baseline))
      typefaces.set(baseline, new Typeface(this.font, place, figure.width, this.ramp.length - 1));
    return typefaces.get(baseline)!;
  }
}
