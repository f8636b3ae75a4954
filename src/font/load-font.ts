// Puts together the font that some texts need. A character comes from the first of these that has
// it: the user's font, Inter's common characters, and Inter's others.
import type { Font as FontFile, PathCommand } from "fontkit/core";
import { LifeError } from "../core/errors.js";
import type { System } from "../core/system.js";
import { COMMON_FONT, Font, type GlyphSource, UNITS_PER_EM } from "./font.js";

const SVG_COMMANDS = { moveTo: "M", lineTo: "L", quadraticCurveTo: "Q", bezierCurveTo: "C" };
/** Any one of these tables holds outlines. A font with none has only bitmaps, as of emoji. */
const OUTLINE_TABLES = ["glyf", "CFF ", "CFF2"];

/** `file` is the content of the user's font file, if there is one. */
export async function loadFont(
  texts: string[],
  file: Uint8Array | undefined,
  system: System,
): Promise<Font> {
  const usersGlyph = file && (await openFontFile(file));
  const font = usersGlyph
    ? new Font((character) => usersGlyph(character) ?? COMMON_FONT.findGlyph(character))
    : COMMON_FONT;
  if (texts.every((text) => font.hasAll(text))) return font;
  const others = await system.loadOtherGlyphs();
  return new Font((character) => font.findGlyph(character) ?? others[character]);
}

/** Of a collection, which is how most Chinese and Japanese fonts come, the first font is used. */
async function openFontFile(bytes: Uint8Array): Promise<GlyphSource> {
  // The rest of fontkit, such as its decompressors, would add much to the build for a browser.
  const { create, registerFormat } = await import("fontkit/core");
  registerFormat((await import("fontkit/formats/TTFFont")).TTFFont);
  registerFormat((await import("fontkit/formats/TrueTypeCollection")).TrueTypeCollection);
  const file = withFontErrors(() => {
    const opened = create(bytes);
    const first = "fonts" in opened ? opened.fonts[0]! : opened;
    if (!OUTLINE_TABLES.some((table) => table in first) || !(first.unitsPerEm > 0))
      throw new Error("the font has no outlines");
    return first;
  });
  // A font is read only as far as it is used, so damage may come to light at any character.
  const glyphs = new Map<string, string | undefined>();
  return (character) => {
    if (!glyphs.has(character))
      glyphs.set(
        character,
        withFontErrors(() => readGlyph(file, character.codePointAt(0)!)),
      );
    return glyphs.get(character);
  };
}

function readGlyph(file: FontFile, codePoint: number): string | undefined {
  if (!file.hasGlyphForCodePoint(codePoint)) return undefined;
  const { advanceWidth, path } = file.glyphForCodePoint(codePoint);
  const toUnits = (length: number) => Math.round((length * UNITS_PER_EM) / file.unitsPerEm) || 0;
  // In a font, y grows upward.
  const toSvg = ({ command, args }: PathCommand) =>
    command === "closePath"
      ? ""
      : SVG_COMMANDS[command] + args.map((value, at) => toUnits(at % 2 ? -value : value)).join(" ");
  return Math.max(0, toUnits(advanceWidth)) + path.commands.map(toSvg).join("");
}

function withFontErrors<T>(read: () => T): T {
  try {
    return read();
  } catch {
    const problem = "the file given to --font is not a font with outlines, or is damaged";
    throw new LifeError("input", problem, "Give a TTF, an OTF or a TTC file.");
  }
}
