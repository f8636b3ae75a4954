import type { Box, Size } from "../../core/geometry.js";
import { findMissingCharacters } from "../../font/outlines.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { PixelLayer } from "../film/film.js";
import type { TextLine } from "../film/shapes.js";
import { drawGlyph, type Glyph, type TextBand, Typeface } from "../film/typeface.js";

/** To fit, type shrinks to this share of its size at the least. Then the text is cut. */
const [MIN_SHARE, SMALLEST_TYPE] = [0.7, 9];

/** The largest type, up to the band's own, in which each of the texts fits. */
export function fitFontSize(texts: string[], band: TextBand): number {
  const least = Math.max(SMALLEST_TYPE, Math.round(MIN_SHARE * band.fontSize));
  for (let { fontSize } = band; ; fontSize--) {
    const typeface = new Typeface({ ...band, fontSize }, band.width, 1);
    if (fontSize <= least || texts.every((text) => typeface.measure(text) <= band.width))
      return fontSize;
  }
}

/** Draws a line of text, again for each frame. */
export class Label {
  private readonly typeface: Typeface;
  private readonly box: Box;
  private readonly pixels: Uint8Array;
  private glyphs: Glyph[] = [];
  private wasCut = false;
  private lackedLetters = false;

  constructor(
    private readonly place: TextBand,
    private readonly inks: AntialiasingRamp,
    /** It is told of the first text that is cut, and of the first with letters that the font lacks. */
    private readonly notify: PlanContext["notify"],
  ) {
    const { x, y, width, height } = place;
    this.typeface = new Typeface(place, width, inks.length - 1);
    this.box = { x, y, width, height };
    this.pixels = new Uint8Array(width * height);
  }

  draw(text: string): PixelLayer {
    const { inks, box, pixels } = this;
    this.check(text);
    this.glyphs = this.typeface.typeset(text);
    pixels.fill(inks[0]!);
    for (const glyph of this.glyphs) drawGlyph(glyph, inks, pixels);
    return { kind: "pixels", box, pixels, shapes: () => this.lettering() };
  }

  private check(text: string): void {
    if (!this.wasCut && !this.typeface.fits(text)) {
      this.wasCut = true;
      this.notify({ kind: "cut label", text });
    }
    const letters = this.lackedLetters ? "" : findMissingCharacters(text);
    if (letters) {
      this.lackedLetters = true;
      this.notify({ kind: "missing letters", letters });
    }
  }

  private lettering(): TextLine {
    const { glyphs: letters, typeface, place, inks } = this;
    const { baseline } = place;
    return { kind: "lettering", letters, scale: typeface.scale, baseline, inks };
  }
}

/** Of a figure's type, to the label's. */
const SMALL_TYPE = 11 / 14;
const MIN_FIGURE_FONT_SIZE = 9;

export function figureFontSizeOf(labelSize: number): number {
  return Math.max(MIN_FIGURE_FONT_SIZE, Math.round(labelSize * SMALL_TYPE));
}

/** Sets short texts anywhere in a figure. */
export class TextWriter {
  private readonly typefaces = new Map<number, Typeface>();

  constructor(
    private readonly figure: Size,
    private readonly fontSize: number,
    private readonly inks: AntialiasingRamp,
  ) {}

  widthOf(text: string): number {
    return Math.ceil(this.typefaceOn(0).measure(text));
  }

  /** The baseline that puts a digit's middle at `y`. */
  baselineCentredOn(y: number): number {
    return Math.round(y + 0.36 * this.fontSize);
  }

  write(text: string, x: number, baseline: number, inks = this.inks): TextLine {
    const typeface = this.typefaceOn(baseline);
    const { scale } = typeface;
    return { kind: "lettering", letters: typeface.typesetAt(x, text), scale, baseline, inks };
  }

  private typefaceOn(baseline: number): Typeface {
    const { figure, fontSize, typefaces } = this;
    const place = { fontSize, inset: 0, baseline, height: figure.height };
    if (!typefaces.has(baseline))
      typefaces.set(baseline, new Typeface(place, figure.width, this.inks.length - 1));
    return typefaces.get(baseline)!;
  }
}
