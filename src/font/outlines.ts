// Inter Regular (SIL Open Font License, see OFL.txt), as outlines that .build/font.js extracts.
// With a font library, every run would have to load it and parse the font.
import font from "./glyphs.json" with { type: "json" };

/** Each is an advance width followed by a path. */
const GLYPHS: Record<string, string | undefined> = font.glyphs;
/** Digits and capitals are this high, in ems. */
export const CAP_HEIGHT = 0.727;

/** From the font's units to pixels, for capitals of this height. */
export function scaleForCapitals(height: number): number {
  return height / CAP_HEIGHT / font.unitsPerEm;
}

/** Each character itself, or its base letters, or a question mark. */
export function toDrawableCharacters(text: string): string[] {
  // Most labels are ASCII, and need not wait for Unicode's tables.
  if (/^[ -~]*$/.test(text)) return text.split("");
  return Array.from(text.normalize("NFC")).flatMap((character) => {
    if (GLYPHS[character]) return [character];
    const bases = Array.from(character.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""));
    return bases.map((base) => (GLYPHS[base] ? base : base === "\u2212" ? "-" : "?"));
  });
}

/** The characters that would be drawn as a question mark, each once. */
export function findMissingCharacters(text: string): string {
  if (/^[ -~]*$/.test(text)) return "";
  const visible = new Set(text.normalize("NFC").replace(/[\s?]/g, ""));
  return [...visible].filter((character) => toDrawableCharacters(character).includes("?")).join("");
}

/** Of a drawable character, in the font's units. */
export function advanceOf(character: string): number {
  return parseInt(GLYPHS[character]!);
}

/** An SVG path in the font's units, from the pen's place on the baseline. */
export function outlineOf(character: string): string {
  return GLYPHS[character]!.replace(/^\d+/, "");
}
