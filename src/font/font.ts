// A font, as the outline and the width of each character.
//
// The built-in font is Inter Regular (SIL Open Font License, see OFL.txt). .build/font.js extracts
// its outlines in advance, so that no run has to load a font library and parse the font. The common
// characters are here. load-font.ts adds the rest of them, or a user's font, when a run needs it.
import common from "./glyphs.json" with { type: "json" };

/**
 * Gives a character's advance width, followed at once by its SVG path, or undefined if the font
 * lacks it. Both are whole numbers of the font's units, with y growing downward.
 */
export type GlyphSource = (character: string) => string | undefined;

export const UNITS_PER_EM = common.unitsPerEm;
/** Inter's digits and capitals are this high, in ems. */
export const CAP_HEIGHT = 0.727;
const COMMON_GLYPHS: Record<string, string | undefined> = common.glyphs;
const PRINTABLE_ASCII = /^[ -~]*$/;
const MINUS_SIGN = "\u2212";

/** Returns the factor from the font's units to pixels that makes capitals this many pixels high. */
export function scaleForCapitals(height: number): number {
  return height / CAP_HEIGHT / UNITS_PER_EM;
}

export class Font {
  /** The source must have all of printable ASCII. */
  constructor(readonly findGlyph: GlyphSource) {}

  /**
   * Splits text into characters that the font has. One that the font lacks is replaced by its base
   * letters, without their accents, or failing that by a question mark.
   */
  toDrawableCharacters(text: string): string[] {
    // Most labels are ASCII, and need not wait for Unicode's tables to load.
    if (PRINTABLE_ASCII.test(text)) return text.split("");
    return Array.from(text.normalize("NFC")).flatMap((character) => {
      if (this.findGlyph(character)) return [character];
      const bases = Array.from(character.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""));
      return bases.map((base) => (this.findGlyph(base) ? base : base === MINUS_SIGN ? "-" : "?"));
    });
  }

  /** Whether the text can be drawn as it is written, with nothing replaced. */
  hasAll(text: string): boolean {
    return PRINTABLE_ASCII.test(text) || Array.from(text.replace(/\s/g, "")).every(this.findGlyph);
  }

  /** Returns the characters that would be drawn as a question mark, each of them once. */
  findMissingCharacters(text: string): string {
    if (PRINTABLE_ASCII.test(text)) return "";
    const visible = new Set(text.normalize("NFC").replace(/[\s?]/g, ""));
    return [...visible].filter((each) => this.toDrawableCharacters(each).includes("?")).join("");
  }

  /** Returns how far the pen moves after a drawable character, in the font's units. */
  advanceOf(character: string): number {
    return parseInt(this.findGlyph(character)!);
  }

  /** Returns an SVG path in the font's units. Its origin is the pen's position on the baseline. */
  outlineOf(character: string): string {
    return this.findGlyph(character)!.replace(/^\d+/, "");
  }
}

export const COMMON_FONT = new Font((character) => COMMON_GLYPHS[character]);
