// Compares an old GIF with a new one by playing the two side by side. Our compression has changed
// between releases, so this is what lets a GIF from an earlier release pass --check. See
// core/compat.ts.
import { areEqual, ByteReader } from "../../core/bytes.js";
import { areaOf, type Box, union } from "../../core/geometry.js";
import { DISPOSE_ERASE, DISPOSE_RESTORE } from "./blocks.js";
import { type DecodedFrame, GifReader } from "./reader.js";

/**
 * Two GIFs are the same if they show the same pixels for the same times, and repeat as often.
 * `readOld` streams the old file from its start. Throws `Damaged` if that file cannot be read.
 */
export async function isSameGif(
  readOld: () => AsyncIterable<Uint8Array>,
  newChunks: AsyncIterable<Uint8Array>,
  newFrameCount: number,
): Promise<boolean> {
  // Counting frames is cheap. Without it, a longer or shorter cut of the same film would be decoded
  // to its end before a difference was found.
  const counter = await GifReader.open(new ByteReader(readOld()));
  if ((await counter.countFrames()) !== newFrameCount) return false;

  const oldGif = await GifReader.open(new ByteReader(readOld()));
  const newGif = await GifReader.open(new ByteReader(newChunks));
  if (oldGif.size.width !== newGif.size.width || oldGif.size.height !== newGif.size.height)
    return false;
  // Both canvases number their colours by the new file's palette, so that they can be compared.
  const oldCanvas = new Canvas(newGif);
  const newCanvas = new Canvas(newGif);
  for (;;) {
    const oldFrame = await oldGif.nextFrame();
    const newFrame = await newGif.nextFrame();
    if (!oldFrame || !newFrame) return oldFrame === newFrame && oldGif.repeats === newGif.repeats;
    if (oldFrame.centiseconds !== newFrame.centiseconds) return false;
    const changed = union(oldCanvas.draw(oldFrame), newCanvas.draw(newFrame));
    if (!oldCanvas.matches(newCanvas, changed)) return false;
  }
}

// A pixel of a canvas holds one of these two values, or a higher one for a colour in the palette.
const TRANSPARENT = 0;
const NOT_IN_PALETTE = 1;

/** Draws frames over one another, as a browser does. */
class Canvas {
  private pixels: Uint16Array;
  private readonly width: number;
  /** Maps each 0xRRGGBB in the palette to the value that its pixels hold. */
  private readonly valuesByColour: Map<number, number>;
  private lastFrame: DecodedFrame | undefined;
  /** The pixels from before the last frame, if its disposal method asks for them to be restored. */
  private toRestore: Uint16Array | undefined;

  constructor({ size, colours }: GifReader) {
    this.pixels = new Uint16Array(areaOf(size));
    this.width = size.width;
    this.valuesByColour = new Map(
      colours.map((colour, index) => [colour, NOT_IN_PALETTE + 1 + index]),
    );
  }

  /** Returns a box around every pixel that may have changed. */
  draw(frame: DecodedFrame): Box {
    const disposed = this.disposeOfLastFrame();
    this.lastFrame = frame;
    const { box, indices, transparent = -1, disposal } = frame;
    const { pixels } = this;
    this.toRestore = disposal === DISPOSE_RESTORE ? pixels.slice() : undefined;
    const values = Uint16Array.from(
      frame.colours,
      (colour) => this.valuesByColour.get(colour) ?? NOT_IN_PALETTE,
    );
    for (let y = 0, from = 0; y < box.height; y++) {
      for (let at = this.rowStartOf(box, y), end = at + box.width; at < end; at++, from++) {
        if (indices[from] !== transparent) pixels[at] = values[indices[from]!] ?? NOT_IN_PALETTE;
      }
    }
    return union(box, disposed);
  }

  matches(other: Canvas, box: Box): boolean {
    for (let y = 0; y < box.height; y++) {
      const start = this.rowStartOf(box, y);
      const end = start + box.width;
      if (!areEqual(this.pixels.subarray(start, end), other.pixels.subarray(start, end)))
        return false;
    }
    return true;
  }

  /** Applies the last frame's disposal method. Returns the box that this changed, if any. */
  private disposeOfLastFrame(): Box | undefined {
    if (!this.lastFrame) return undefined;
    const { box, disposal } = this.lastFrame;
    if (this.toRestore) {
      this.pixels = this.toRestore;
      return box;
    }
    if (disposal !== DISPOSE_ERASE) return undefined;
    for (let y = 0; y < box.height; y++) {
      const start = this.rowStartOf(box, y);
      this.pixels.fill(TRANSPARENT, start, start + box.width);
    }
    return box;
  }

  private rowStartOf(box: Box, row: number): number {
    return (box.y + row) * this.width + box.x;
  }
}
