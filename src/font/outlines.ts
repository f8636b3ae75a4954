// Inter Regular (SIL Open Font License, see OFL.txt), as outlines that .build/font.js extracts.
// They are extracted in advance, so that no run has to load a font library and parse the font.
import font from "./glyphs.json" with { type: "json" };

/** Each character's entry is its advance width, followed at once by its SVG path. */
const GLYPHS: Record<string, string | undefined> = font.glyphs;
/** Digits and capitals are this high, in ems. */
export const CAP_HEIGHT = 0.727;
const PRINTABLE_ASCII = /^[ -~]*$/;
const MINUS_SIGN = "\u2212";

/** Returns the factor from the font's units to pixels that makes capitals this many pixels high. */
export function scaleForCapitals(height: number): number {
  return height / CAP_HEIGHT / font.unitsPerEm;
}

/**
 * Splits text into characters that the font has. One that the font lacks is replaced by its base
 * letters, without their accents, or failing that by a question mark.
 */
export function toDrawableCharacters(text: string): string[] {
  // Most labels are ASCII, and need not wait for Unicode's tables to load.
  if (PRINTABLE_ASCII.test(text)) return text.split("");
  return Array.from(text.normalize("NFC")).flatMap((character) => {
    if (GLYPHS[character]) return [character];
    const bases = Array.from(character.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""));
    return bases.map((base) => (GLYPHS[base] ? base : base === MINUS_SIGN ? "-" : "?"));
  });
}

/** Returns the characters that would be drawn as a question mark, each of them once. */
export function findMissingCharacters(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return "";
  const visible = new Set(text.normalize("NFC").replace(/[\s?]/g, ""));
  return [...visible].filter((character) => toDrawableCharacters(character).includes("?")).join("");
}

/** Returns how far the pen moves after a drawable character, in the font's units. */
export function advanceOf(character: string): number {
  return parseInt(GLYPHS[character]!);
}

/** Returns an SVG path in the font's units. Its origin is the pen's position on the baseline. */
export function outlineOf(character: string): string {
  return GLYPHS[character]!.replace(/^\d+/, "");
}
