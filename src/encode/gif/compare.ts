import { areEqual, type ByteReader } from "../../core/bytes.js";
import { areaOf, type Box, union } from "../../core/geometry.js";
import { DISPOSE_ERASE, DISPOSE_RESTORE } from "./blocks.js";
import { type DecodedFrame, GifReader } from "./reader.js";

/** Compression differs between releases, so two GIFs are the same when they play the same. */
export async function sameGif(
  openOld: () => ByteReader,
  freshBytes: ByteReader,
  frames: number,
): Promise<boolean> {
  // A longer or shorter cut of the same film would otherwise be decoded to its end.
  if ((await (await GifReader.open(openOld())).countFrames()) !== frames) return false;
  const [old, fresh] = [await GifReader.open(openOld()), await GifReader.open(freshBytes)];
  if (old.size.width !== fresh.size.width || old.size.height !== fresh.size.height) return false;
  const [oldViewer, freshViewer] = [new Viewer(fresh), new Viewer(fresh)];
  for (;;) {
    const [oldFrame, freshFrame] = [await old.nextFrame(), await fresh.nextFrame()];
    if (!oldFrame || !freshFrame) return oldFrame === freshFrame && old.repeats === fresh.repeats;
    if (oldFrame.centiseconds !== freshFrame.centiseconds) return false;
    const changed = union(oldViewer.show(oldFrame), freshViewer.show(freshFrame));
    if (!oldViewer.matches(freshViewer, changed)) return false;
  }
}

const [TRANSPARENT, FOREIGN] = [0, 1];

/** Lays frames over one another as a browser does. It knows one file's colours, and numbers them. */
class Viewer {
  private pixels: Uint16Array;
  private readonly width: number;
  private readonly numbers: Map<number, number>;
  private last: DecodedFrame | undefined;
  private covered: Uint16Array | undefined;

  constructor({ size, colours }: GifReader) {
    this.pixels = new Uint16Array(areaOf(size));
    this.width = size.width;
    this.numbers = new Map(colours.map((colour, index) => [colour, FOREIGN + 1 + index]));
  }

  /** Returns a box that holds all that changed. */
  show(frame: DecodedFrame): Box {
    const disposed = this.disposeOfLast();
    const { box, indices, clear = -1, disposal } = (this.last = frame);
    const { pixels } = this;
    this.covered = disposal === DISPOSE_RESTORE ? pixels.slice() : undefined;
    const numbers = Uint16Array.from(frame.colours, (each) => this.numbers.get(each) ?? FOREIGN);
    for (let y = 0, from = 0; y < box.height; y++) {
      for (let at = this.startOf(box, y), end = at + box.width; at < end; at++, from++) {
        if (indices[from] !== clear) pixels[at] = numbers[indices[from]!] ?? FOREIGN;
      }
    }
    return union(box, disposed);
  }

  matches(other: Viewer, box: Box): boolean {
    for (let y = 0; y < box.height; y++) {
      const start = this.startOf(box, y);
      const end = start + box.width;
      if (!areEqual(this.pixels.subarray(start, end), other.pixels.subarray(start, end)))
        return false;
    }
    return true;
  }

  private disposeOfLast(): Box | undefined {
    const { last, covered } = this;
    if (covered) this.pixels = covered;
    else if (last?.disposal !== DISPOSE_ERASE) return undefined;
    else {
      for (let y = 0; y < last.box.height; y++) {
        const start = this.startOf(last.box, y);
        this.pixels.fill(TRANSPARENT, start, start + last.box.width);
      }
    }
    return last?.box;
  }

  private startOf(box: Box, row: number): number {
    return (box.y + row) * this.width + box.x;
  }
}
