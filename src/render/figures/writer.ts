import type { Size } from "../../core/geometry.js";
import type { Inks } from "../colours/palette.js";
import type { Lettering } from "../film/shapes.js";
import { Typeface } from "../film/typeface.js";

/** Of a figure's type, to the label's. */
const SMALL_TYPE = 11 / 14;
const SMALLEST_TYPE = 9;

export function smallTypeBeside(labelSize: number): number {
  return Math.max(SMALLEST_TYPE, Math.round(labelSize * SMALL_TYPE));
}

/** Sets short texts anywhere in a figure. */
export class Writer {
  private readonly typefaces = new Map<number, Typeface>();

  constructor(
    private readonly figure: Size,
    private readonly fontSize: number,
    private readonly inks: Inks,
  ) {}

  widthOf(text: string): number {
    return Math.ceil(this.typefaceOn(0).widthOf(text));
  }

  /** The baseline that puts a digit's middle at `y`. */
  baselineFor(y: number): number {
    return Math.round(y + 0.36 * this.fontSize);
  }

  write(text: string, x: number, baseline: number, inks = this.inks): Lettering {
    const typeface = this.typefaceOn(baseline);
    const { scale } = typeface;
    return { kind: "lettering", letters: typeface.setAt(x, text), scale, baseline, inks };
  }

  private typefaceOn(baseline: number): Typeface {
    const { figure, fontSize, typefaces } = this;
    const place = { fontSize, inset: 0, baseline, height: figure.height };
    if (!typefaces.has(baseline))
      typefaces.set(baseline, new Typeface(place, figure.width, this.inks.length - 1));
    return typefaces.get(baseline)!;
  }
}
