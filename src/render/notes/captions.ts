// Draws the band of captions under one panel's cells.
import { areaOf, type Box } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import { RAMP_STEPS } from "../colours/palette.js";
import type { PixelLayer } from "../film/film.js";
import type { Figure } from "../film/shapes.js";
import { MIN_BLOCK_FONT_SIZE, type TextBlock, TextSetter } from "../film/text-block.js";
import { captionMarginOf, captionSizeOf, scaleFont, SHRINK_FACTOR } from "../page/caption-band.js";
import { isSameList, type ShownNote } from "./schedule.js";
import type { NoteStyles } from "./styles.js";

export class CaptionBand {
  /** The band without its margins at the left and the right. */
  private readonly box: Box;
  private readonly pixels: Uint8Array;
  private readonly setter: TextSetter;
  private last: { captions: ShownNote[]; layer: PixelLayer } | undefined;

  constructor(
    band: Box,
    private readonly labelSize: number,
    font: Font,
    private readonly styles: NoteStyles,
    private readonly background: number,
  ) {
    const margin = captionMarginOf(labelSize);
    this.box = { ...band, x: band.x + margin, width: Math.max(1, band.width - 2 * margin) };
    this.pixels = new Uint8Array(areaOf(this.box));
    this.setter = new TextSetter(font, this.box.width, RAMP_STEPS);
  }

  /** The layer is valid only until the next call. */
  draw(captions: ShownNote[]): PixelLayer {
    if (!this.last || !isSameList(this.last.captions, captions))
      this.last = { captions, layer: this.drawStack(captions) };
    return this.last.layer;
  }

  /** The captions are stacked in the middle of the band. */
  private drawStack(captions: ShownNote[]): PixelLayer {
    const { box, pixels } = this;
    const blocks = this.layOut(captions);
    let y = Math.max(0, (box.height - heightOf(blocks)) >> 1);
    pixels.fill(this.background);
    const marks = captions.flatMap(({ note, opacity }, at) => {
      const block = blocks[at]!;
      const { text: ramp } = this.styles.styleOf(note.number);
      const faded = ramp.map((_, step) => ramp[Math.round(step * opacity)]!);
      const corner = { x: (box.width - block.width) >> 1, y };
      y += block.height;
      return this.setter.draw(block, corner, faded, pixels);
    });
    const figure: Figure = { kind: "figure", fixed: [{ marks }], moving: [] };
    return { kind: "pixels", box, pixels, shapes: () => figure };
  }

  /** The captions shrink together until they fit the band. */
  private layOut(captions: ShownNote[]): TextBlock[] {
    const { box, labelSize, setter } = this;
    for (let scale = 1; ; scale *= SHRINK_FACTOR) {
      const blocks = captions.map(({ note, text }) =>
        setter.layOut(text!, scaleFont(captionSizeOf(note, labelSize), scale)),
      );
      const fits = heightOf(blocks) <= box.height - captionMarginOf(labelSize);
      if (fits || blocks.every(({ fontSize }) => fontSize <= MIN_BLOCK_FONT_SIZE)) return blocks;
    }
  }
}

function heightOf(blocks: TextBlock[]): number {
  return blocks.reduce((sum, { height }) => sum + height, 0);
}
