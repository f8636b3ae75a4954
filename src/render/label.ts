import { type Box, union } from "../core/geometry.js";
import type { PixelLayer } from "./film.js";
import { type Glyph, type TextPlace, Typeface } from "./typeface.js";
import type { Lettering } from "./shapes.js";

/** Draws a line of text across the top of a picture, again for each frame. */
export class Label {
  private readonly typeface: Typeface;
  private readonly box: Box;
  private readonly pixels: Uint8Array;
  private glyphs: Glyph[] = [];

  constructor(
    private readonly place: TextPlace,
    width: number,
    private readonly inks: number[],
  ) {
    this.typeface = new Typeface(place, width, inks.length - 1);
    this.box = { x: 0, y: 0, width, height: place.height };
    this.pixels = new Uint8Array(width * place.height);
  }

  draw(text: string): PixelLayer {
    const { inks, box, pixels, glyphs: before } = this;
    this.glyphs = this.typeface.set(text);
    pixels.fill(inks[0]!);
    for (const glyph of this.glyphs) stamp(glyph, inks, pixels);
    const mayDiffer = boxOfChanges(before, this.glyphs);
    return { kind: "pixels", box, pixels, mayDiffer, shapes: () => this.lettering() };
  }

  private lettering(): Lettering {
    const { glyphs: letters, typeface, place, inks } = this;
    const { baseline } = place;
    return { kind: "lettering", letters, scale: typeface.scale, baseline, ink: inks.at(-1)! };
  }
}

function boxOfChanges(before: Glyph[], after: Glyph[]): Box | undefined {
  let box: Box | undefined;
  for (let at = 0; at < Math.max(before.length, after.length); at++) {
    if (before[at] !== after[at]) box = union(box, union(before[at]?.box, after[at]?.box));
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
