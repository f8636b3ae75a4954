// Draws the marks of an overlay that lie over the cells, on a picture in true colour.
import type { Box } from "../../core/geometry.js";
import { OPAQUE } from "../../wasm/assembly/overlay-layout.js";
import type { Palette } from "../colours/palette.js";
import { OverlayPainter } from "../film/overlay.js";
import type { OverlayMark } from "../film/shapes.js";

export class MarkPainter {
  private readonly painter: OverlayPainter;

  /** `box` is the layer's, in a picture that is `width` pixels wide. */
  constructor(
    private readonly box: Box,
    private readonly width: number,
    private readonly palette: Palette,
  ) {
    this.painter = new OverlayPainter(box, palette);
  }

  paint(marks: OverlayMark[], rgba: Uint8Array): void {
    const { box, painter } = this;
    painter.update(marks);
    const { words } = painter;
    const rows = painter.listMarkedRows();
    for (const [y, [left, right]] of rows) {
      for (let x = left; x < right; x++) {
        const word = words[y * box.width + x]!;
        if (word !== 0) this.blend(rgba, 4 * ((box.y + y) * this.width + box.x + x), word);
      }
    }
  }

  /** wasm/assembly/overlay-layout.ts says what is in a word. */
  private blend(rgba: Uint8Array, at: number, word: number): void {
    const colour = this.palette.colours[(word >>> 16) & 0xff]!;
    const opacity = (word >>> 24) / OPAQUE;
    const alpha = opacity + (rgba[at + 3]! / 255) * (1 - opacity);
    for (let channel = 0; channel < 3; channel++) {
      const under = rgba[at + channel]!;
      rgba[at + channel] = Math.round(under + ((colour[channel]! - under) * opacity) / alpha);
    }
    rgba[at + 3] = Math.round(255 * alpha);
  }
}
