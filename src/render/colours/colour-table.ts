import type { Rgb } from "./colour.js";

/** What a GIF and an indexed PNG can hold. */
const MOST_COLOURS = 256;

/** Gives each colour an index. Once it is full, a new colour gets that of the nearest. */
export class ColourTable {
  /** `clear` is the index that may be transparent, so no colour is given it. */
  constructor(
    readonly colours: Rgb[],
    private readonly clear: number,
  ) {}

  indexOf(colour: Rgb): number {
    const { colours, clear } = this;
    const distances = colours.map(([red, green, blue], at) =>
      at === clear
        ? Infinity
        : Math.abs(red - colour[0]) + Math.abs(green - colour[1]) + Math.abs(blue - colour[2]),
    );
    const least = Math.min(...distances);
    const isNew = least > 0 && colours.length < MOST_COLOURS;
    return isNew ? colours.push(colour) - 1 : distances.indexOf(least);
  }
}
