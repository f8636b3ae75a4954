import { type Box, union } from "../core/geometry.js";
import { type Glyph, Typeface } from "./font/typeface.js";
import type { LabelPlace } from "./layout.js";

export interface Lettering {
  /** The picture's top rows, as colour indices. The label after the next reuses them. */
  pixels: Uint8Array;
  glyphs: Glyph[];
}

/** Draws text across the top of a picture. */
export class Label {
  private readonly typeface: Typeface;
  private readonly bands: Uint8Array[];

  constructor(
    place: LabelPlace,
    width: number,
    private readonly inks: number[],
  ) {
    this.typeface = new Typeface(place, width, inks.length - 1);
    this.bands = [0, 1].map(() => new Uint8Array(width * place.height));
  }

  draw(text: string): Lettering {
    const { inks } = this;
    const pixels = this.bands.reverse()[0]!.fill(inks[0]!);
    const glyphs = this.typeface.set(text);
    for (const glyph of glyphs) stamp(glyph, inks, pixels);
    return { pixels, glyphs };
  }
}

/** A box outside which two letterings are the same. */
export function boxOfChangedGlyphs(a: Lettering, b: Lettering): Box | undefined {
  let box: Box | undefined;
  for (let at = 0; at < Math.max(a.glyphs.length, b.glyphs.length); at++) {
    if (a.glyphs[at] !== b.glyphs[at])
      box = union(box, union(a.glyphs[at]?.box, b.glyphs[at]?.box));
  }
  return box;
}

function stamp({ dots, shades }: Glyph, inks: number[], pixels: Uint8Array): void {
  for (let dot = 0; dot < dots.length; dot++) {
    // Where two glyphs share a pixel, a faint edge does not wipe out the other's stroke.
    const isFree = pixels[dots[dot]!] === inks[0] || 2 * shades[dot]! > inks.length;
    if (isFree) pixels[dots[dot]!] = inks[shades[dot]!]!;
  }
}
