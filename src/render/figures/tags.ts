// Draws tags. A tag is some text on a plate of one colour, which keeps it readable over any cells.
import { areaOf } from "../../core/geometry.js";
import { copyOverlap } from "../../core/raster.js";
import type { Font } from "../../font/font.js";
import { type AntialiasingRamp, RAMP_STEPS } from "../colours/palette.js";
import type { Tag } from "../film/shapes.js";
import { type TextBlock, TextSetter } from "../film/text-block.js";

/** The radius of a plate's corners, in ems. */
const CORNER_RADIUS = 0.3;

/** It keeps the tags of the last frame, since the next mostly has the same. */
export class TagWriter {
  private readonly setter: TextSetter;
  /** A typeface draws on rows of the full width, from which a tag is then cut. */
  private band = new Uint8Array(0);
  private older = new Map<string, Tag>();
  private newer = new Map<string, Tag>();

  constructor(font: Font, maxWidth: number) {
    this.setter = new TextSetter(font, Math.max(1, maxWidth), RAMP_STEPS);
  }

  /** Forgets the tags that were not used since the last call. */
  startFrame(): void {
    this.older = this.newer;
    this.newer = new Map();
  }

  /** The ramp goes from the plate's colour to the text's. */
  write(text: string, fontSize: number, ramp: AntialiasingRamp, maxHeight = Infinity): Tag {
    const key = `${fontSize} ${maxHeight} ${ramp[0]} ${ramp.at(-1)} ${text}`;
    const tag =
      this.newer.get(key) ??
      this.older.get(key) ??
      this.draw(this.setter.layOut(text, fontSize, maxHeight), ramp);
    this.newer.set(key, tag);
    return tag;
  }

  private draw(block: TextBlock, ramp: AntialiasingRamp): Tag {
    const { width, height, fontSize } = block;
    const band = { x: 0, y: 0, width: this.setter.maxWidth, height };
    if (this.band.length < areaOf(band)) this.band = new Uint8Array(areaOf(band));
    const plate = ramp[0]!;
    const lines = this.setter.draw(block, band, ramp, this.band.fill(plate, 0, areaOf(band)));
    const bytes = new Uint8Array(width * height).fill(plate);
    copyOverlap(this.band, band, bytes, { ...band, width });
    return { width, height, bytes, plate, radius: Math.round(CORNER_RADIUS * fontSize), lines };
  }
}
