import type { Box } from "../../core/geometry.js";
import {
  advanceOf,
  CAP_HEIGHT,
  outlineOf,
  scaleForCapitals,
  toDrawableCharacters,
} from "../../font/outlines.js";
import { rasteriseOutline } from "../../font/rasterise.js";
import type { AntialiasingRamp } from "../colours/palette.js";

const ELLIPSIS = "…";
/** A pen position is rounded to this fraction of a pixel. */
const SUBPIXELS = 4;

/** Where a line of text stands in a band of `height` rows, in pixels. */
export interface TextPlace {
  fontSize: number;
  inset: number;
  baseline: number;
  height: number;
}

/** Where that band is in a picture. */
export type TextBand = TextPlace & Box;

/** One character at one place in the line. */
export interface Glyph {
  /** A path in the font's units, and the pen's place in pixels. */
  outline: string;
  x: number;
  /** Each inked pixel's index in the band, and its shade from 1 up. */
  dots: number[];
  shades: number[];
}

/** Sets one line of text across a band. Each glyph is worked out once. */
export class Typeface {
  private readonly glyphs = new Map<string, Glyph>();
  private readonly coverages = new Map<string, Float64Array>();
  /** From the font's units to pixels. */
  readonly scale: number;
  private readonly inset: number;
  /** The width between the insets. */
  private readonly room: number;

  constructor(
    private readonly place: TextPlace,
    private readonly width: number,
    private readonly shades: number,
  ) {
    // With capitals a whole number of pixels high, their tops are as sharp as their feet.
    this.scale = scaleForCapitals(Math.round(place.fontSize * CAP_HEIGHT));
    this.inset = Math.min(place.inset, Math.floor(width / 12));
    this.room = width - 2 * this.inset;
  }

  /** Cut with an ellipsis if it is too long. */
  typeset(text: string): Glyph[] {
    return this.setFrom(this.inset, this.cut(toDrawableCharacters(text)));
  }

  fits(text: string): boolean {
    return this.measure(text) <= this.room;
  }

  /** What lies outside the band is lost. */
  typesetAt(x: number, text: string): Glyph[] {
    return this.setFrom(Math.max(0, Math.round(x)), toDrawableCharacters(text));
  }

  measure(text: string): number {
    return toDrawableCharacters(text).reduce(
      (width, character) => width + this.advance(character),
      0,
    );
  }

  private setFrom(pen: number, characters: string[]): Glyph[] {
    return characters.map((character) => {
      const x = Math.round(pen * SUBPIXELS) / SUBPIXELS;
      pen += this.advance(character);
      const key = character + x * SUBPIXELS;
      if (!this.glyphs.has(key)) this.glyphs.set(key, this.glyphAt(character, x));
      return this.glyphs.get(key)!;
    });
  }

  private cut(characters: string[]): string[] {
    const { room } = this;
    const roomBeforeEllipsis = room - this.advance(ELLIPSIS);
    for (let at = 0, used = 0, kept = -1; at < characters.length; at++) {
      if (used <= roomBeforeEllipsis) kept = at;
      used += this.advance(characters[at]!);
      if (used > room) return kept < 0 ? [] : [...characters.slice(0, kept), ELLIPSIS];
    }
    return characters;
  }

  /** Digits advance by whole pixels, so that each looks the same wherever it stands. */
  private advance(character: string): number {
    const advance = advanceOf(character) * this.scale;
    return character >= "0" && character <= "9" ? Math.round(advance) : advance;
  }

  private glyphAt(character: string, pen: number): Glyph {
    const { fontSize, baseline, height } = this.place;
    const overhang = Math.ceil(fontSize / 4);
    const size = { width: Math.ceil(this.advance(character)) + 2 * overhang + 1, height };
    const origin = { x: overhang + (pen % 1), y: baseline };
    const key = character + origin.x;
    const outline = outlineOf(character);
    const coverage = this.coverages.get(key) ?? rasteriseOutline(outline, this.scale, origin, size);
    this.coverages.set(key, coverage);

    const glyph: Glyph = { outline, x: pen, dots: [], shades: [] };
    this.ink(glyph, coverage, size.width, Math.floor(pen) - overhang);
    return glyph;
  }

  /** Apart from the rest, since Node does not exit until V8 has optimised any function with a busy loop. */
  private ink(
    { dots, shades }: Glyph,
    coverage: Float64Array,
    columns: number,
    left: number,
  ): void {
    const faintest = 0.5 / this.shades;
    for (let at = 0, end = columns * this.place.height; at < end; at++) {
      if (coverage[at]! < faintest) continue;
      const x = left + (at % columns);
      if (x < 0 || x >= this.width) continue;
      dots.push(Math.floor(at / columns) * this.width + x);
      shades.push(Math.round(coverage[at]! * this.shades));
    }
  }
}

export function drawGlyph(
  { dots, shades }: Glyph,
  inks: AntialiasingRamp,
  pixels: Uint8Array,
): void {
  for (let dot = 0; dot < dots.length; dot++) {
    // Where two glyphs share a pixel, a faint edge does not wipe out the other's stroke.
    const isFree = pixels[dots[dot]!] === inks[0] || 2 * shades[dot]! > inks.length;
    if (isFree) pixels[dots[dot]!] = inks[shades[dot]!]!;
  }
}
