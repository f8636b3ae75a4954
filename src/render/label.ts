import { Typeface } from "./font/typeface.js";
import type { LabelPlace } from "./layout.js";

/** Draws text across the top of a picture. */
export class Label {
  private readonly typeface: Typeface;

  constructor(
    private readonly place: LabelPlace,
    private readonly pictureWidth: number,
    private readonly inks: number[],
  ) {
    this.typeface = new Typeface(place.fontSize, place.baseline, place.height);
  }

  /** The label's rows of the picture, as colour indices. */
  draw(text: string): Uint8Array {
    const { pictureWidth, inks } = this;
    const inset = Math.min(this.place.inset, Math.floor(pictureWidth / 12));
    const pixels = new Uint8Array(pictureWidth * this.place.height).fill(inks[0]!);
    for (const { x, width, height, coverage } of this.typeface.set(
      text,
      pictureWidth - 2 * inset,
    )) {
      const left = inset + x;
      for (let row = 0; row < height; row++) {
        for (
          let column = Math.max(0, -left);
          column < width && left + column < pictureWidth;
          column++
        ) {
          const shade = Math.round(coverage[row * width + column]! * (inks.length - 1));
          if (shade === 0) continue;
          const at = row * pictureWidth + left + column;
          // Where two glyphs share a pixel, the darker wins.
          if (shade > inks.indexOf(pixels[at]!)) pixels[at] = inks[shade]!;
        }
      }
    }
    return pixels;
  }
}
