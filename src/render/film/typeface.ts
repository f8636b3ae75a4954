// Sets a line of text in a font, and draws it as antialiased pixels.
import type { Box } from "../../core/geometry.js";
import { CAP_HEIGHT, type Font, scaleForCapitals } from "../../font/font.js";
import { rasteriseOutline } from "../../font/rasterise.js";
import type { AntialiasingRamp } from "../colours/palette.js";

const ELLIPSIS = "…";
/** A letter's place is rounded to one of this many steps in a pixel. */
const SUBPIXELS = 4;

/**
 * Where a line of text stands in a band: a strip of the picture `height` rows high. All are in
 * pixels.
 */
export interface TextPlace {
  fontSize: number;
  /** The margin at each end of the line. */
  inset: number;
  baseline: number;
  height: number;
}

/** The same, with the band's place in the picture. */
export type TextBand = TextPlace & Box;

/** One character at one place in the line. */
export interface Glyph {
  /** An SVG path, in the font's units. */
  outline: string;
  /** Where the character starts, in pixels. */
  x: number;
  /** The pixels that it covers, as indices into the band. */
  dots: number[];
  /** How much of each it covers, as a step of an antialiasing ramp from 1 up. */
  steps: number[];
}

/** Sets one line of text across a band. Each glyph is worked out once. */
export class Typeface {
  private readonly glyphs = new Map<string, Glyph>();
  private readonly coverages = new Map<string, Float64Array>();
  /** Pixels per unit of the font's outlines. */
  readonly scale: number;
  private readonly inset: number;
  /** The width between the insets. */
  private readonly room: number;

  /** `lastStep` is the highest step of the antialiasing ramp that the text will be drawn with. */
  constructor(
    private readonly font: Font,
    private readonly place: TextPlace,
    private readonly width: number,
    private readonly lastStep: number,
  ) {
    // With capitals a whole number of pixels high, their tops are as sharp as their feet.
    this.scale = scaleForCapitals(Math.round(place.fontSize * CAP_HEIGHT));
    this.inset = Math.min(place.inset, Math.floor(width / 12));
    this.room = width - 2 * this.inset;
  }

  /** Sets the text from the left margin. If it is too long, it is cut with an ellipsis. */
  typeset(text: string): Glyph[] {
    return this.placeGlyphs(this.inset, this.cutToFit(this.font.toDrawableCharacters(text)));
  }

  fits(text: string): boolean {
    return this.measure(text) <= this.room;
  }

  /** Sets the text from `x`. Whatever falls outside the band is not drawn. */
  typesetAt(x: number, text: string): Glyph[] {
    return this.placeGlyphs(Math.max(0, Math.round(x)), this.font.toDrawableCharacters(text));
  }

  measure(text: string): number {
    return this.font
      .toDrawableCharacters(text)
      .reduce((width, character) => width + this.advanceWidth(character), 0);
  }

  private placeGlyphs(pen: number, characters: string[]): Glyph[] {
    return characters.map((character) => {
      const x = Math.round(pen * SUBPIXELS) / SUBPIXELS;
      pen += this.advanceWidth(character);
      const key = character + x * SUBPIXELS;
      if (!this.glyphs.has(key)) this.glyphs.set(key, this.rasteriseGlyph(character, x));
      return this.glyphs.get(key)!;
    });
  }

  private cutToFit(characters: string[]): string[] {
    const { room } = this;
    const roomBeforeEllipsis = room - this.advanceWidth(ELLIPSIS);
    for (let at = 0, used = 0, kept = -1; at < characters.length; at++) {
      if (used <= roomBeforeEllipsis) kept = at;
      used += this.advanceWidth(characters[at]!);
      if (used > room) return kept < 0 ? [] : [...characters.slice(0, kept), ELLIPSIS];
    }
    return characters;
  }

  /** Digits advance by whole pixels, so that each looks the same wherever it stands. */
  private advanceWidth(character: string): number {
    const advance = this.font.advanceOf(character) * this.scale;
    return character >= "0" && character <= "9" ? Math.round(advance) : advance;
  }

  private rasteriseGlyph(character: string, pen: number): Glyph {
    const { fontSize, baseline, height } = this.place;
    const overhang = Math.ceil(fontSize / 4);
    const size = { width: Math.ceil(this.advanceWidth(character)) + 2 * overhang + 1, height };
    const origin = { x: overhang + (pen % 1), y: baseline };
    const key = character + origin.x;
    const outline = this.font.outlineOf(character);
    const coverage = this.coverages.get(key) ?? rasteriseOutline(outline, this.scale, origin, size);
    this.coverages.set(key, coverage);

    const glyph: Glyph = { outline, x: pen, dots: [], steps: [] };
    this.listCoveredPixels(glyph, coverage, size.width, Math.floor(pen) - overhang);
    return glyph;
  }

  /**
   * Lists the pixels that a glyph covers. This loop has a small function to itself because Node
   * does not exit until V8 has finished optimising a busy function, and a large one takes longer.
   */
  private listCoveredPixels(
    { dots, steps }: Glyph,
    coverage: Float64Array,
    columns: number,
    left: number,
  ): void {
    const faintest = 0.5 / this.lastStep;
    for (let at = 0, end = columns * this.place.height; at < end; at++) {
      if (coverage[at]! < faintest) continue;
      const x = left + (at % columns);
      if (x < 0 || x >= this.width) continue;
      dots.push(Math.floor(at / columns) * this.width + x);
      steps.push(Math.round(coverage[at]! * this.lastStep));
    }
  }
}

/** Draws a glyph on a band whose background is the ramp's first colour. */
export function drawGlyph(
  { dots, steps }: Glyph,
  ramp: AntialiasingRamp,
  pixels: Uint8Array,
): void {
  for (let dot = 0; dot < dots.length; dot++) {
    // Where two glyphs share a pixel, a faint edge does not wipe out the other's stroke.
    const isFree = pixels[dots[dot]!] === ramp[0] || 2 * steps[dot]! > ramp.length;
    if (isFree) pixels[dots[dot]!] = ramp[steps[dot]!]!;
  }
}
