// Inter Regular (SIL Open Font License, see OFL.txt), as outlines that .build/font.js extracts.
import type { Size } from "../../core/geometry.js";
import { coverageOf } from "./coverage.js";
import font from "./glyphs.json" with { type: "json" };

/** Each is an advance width followed by a path. */
const OUTLINES: Record<string, string | undefined> = font.glyphs;
/** A pen position is rounded to this fraction of a pixel. */
const SUBPIXELS = 4;
/** Digits and capitals are this high, in ems. */
const CAP_HEIGHT = 0.727;

export interface Glyph extends Size {
  /** Of the glyph's first column, from the start of the line. */
  x: number;
  coverage: Float64Array;
}

/** Sets lines of text in a band `height` pixels high, keeping each glyph that it draws. */
export class Typeface {
  private readonly drawn = new Map<string, Float64Array>();
  private readonly scale: number;

  constructor(
    private readonly size: number,
    private readonly baseline: number,
    private readonly height: number,
  ) {
    // With capitals a whole number of pixels high, their tops are as sharp as their feet.
    this.scale = Math.round(size * CAP_HEIGHT) / CAP_HEIGHT / font.unitsPerEm;
  }

  /** The glyphs of one line, cut with an ellipsis if it is wider than `width`. */
  set(text: string, width: number): Glyph[] {
    let pen = 0;
    return this.cutTo(Array.from(text.normalize("NFC")).flatMap(drawable), width).map(
      (character) => {
        const glyph = this.glyphAt(character, Math.round(pen * SUBPIXELS) / SUBPIXELS);
        pen += this.advance(character);
        return glyph;
      },
    );
  }

  private cutTo(characters: string[], width: number): string[] {
    let [used, beforeEllipsis] = [0, -1];
    for (const [at, character] of characters.entries()) {
      if (used + this.advance("…") <= width) beforeEllipsis = at;
      used += this.advance(character);
      if (used <= width) continue;
      return beforeEllipsis < 0 ? [] : [...characters.slice(0, beforeEllipsis), "…"];
    }
    return characters;
  }

  /** Digits advance by whole pixels, so that each looks the same wherever it stands. */
  private advance(character: string): number {
    const advance = parseInt(OUTLINES[character]!) * this.scale;
    return /\d/.test(character) ? Math.round(advance) : advance;
  }

  private glyphAt(character: string, pen: number): Glyph {
    const overhang = Math.ceil(this.size / 6);
    const size = {
      width: Math.ceil(this.advance(character)) + 2 * overhang + 1,
      height: this.height,
    };
    const key = `${character}${pen % 1}`;
    let coverage = this.drawn.get(key);
    if (!coverage) {
      const origin = { x: overhang + (pen % 1), y: this.baseline };
      this.drawn.set(key, (coverage = coverageOf(OUTLINES[character]!, this.scale, origin, size)));
    }
    return { ...size, x: Math.floor(pen) - overhang, coverage };
  }
}

/** A character itself, or its base letters, or a question mark. */
function drawable(character: string): string[] {
  if (OUTLINES[character]) return [character];
  const bases = Array.from(character.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""));
  return bases.map((base) => (OUTLINES[base] ? base : base === "\u2212" ? "-" : "?"));
}
