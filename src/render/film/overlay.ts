// Draws an overlay's marks as pixels, over and under a layer's own.
//
// The marks are painted into a word for each pixel, which says what they do to it. Those words are
// kept from frame to frame, and only the boxes of marks that come or go are painted again.
import code from "#wasm/overlay";
import {
  areaOf,
  type Box,
  boxAround,
  grown,
  overlap,
  roundedOut,
  type Size,
  union,
} from "../../core/geometry.js";
import { BLEND_TABLE_BYTES, OPAQUE } from "../../wasm/assembly/overlay-layout.js";
import { Addresses, createMemory, instantiate, type Memory } from "../../wasm/instance.js";
import { findBlend } from "../colours/mark-blends.js";
import type { Palette } from "../colours/palette.js";
import { boxOfMask, traceMask } from "./masks.js";
import type { MaskMark, OverlayMark, StrokeMark, TagMark } from "./shapes.js";

/** The exports of wasm/assembly/overlay-marks.ts. */
interface Kernels {
  memory: Memory;
  setUp(width: number, height: number, words: number, coverage: number, list: number): void;
  setClip(left: number, top: number, right: number, bottom: number): void;
  coverSegment(fromX: number, fromY: number, toX: number, toY: number, thickness: number): void;
  coverTriangle(...coordinates: number[]): void;
  paintCovered(colour: number, opacity: number): void;
  paintRow(first: number, count: number, colours: number, opacity: number): void;
  apply(pixels: number): void;
}

/** If more boxes than this have changed, the one box around them all is painted. */
const MAX_SEPARATE_BOXES = 12;
/** No stroke covers more pixels than this for each one along the layer's width and height. */
const MAX_COVERED_PER_SIDE = 400;

/** Paints the marks of one layer. The palette must be complete before the first call. */
export class OverlayPainter<MoreKernels = unknown> {
  readonly kernels: Kernels & MoreKernels;
  readonly bytes: Uint8Array;
  /** The address of the words, and of room for the layer's pixels. */
  readonly addresses: { words: number; pixels: number };
  readonly words: Int32Array;
  private readonly whole: Box;
  /** The marks that have been painted, in order, each with the box that it may touch. */
  private boxes = new Map<OverlayMark, Box>();
  private marks: OverlayMark[] | undefined;

  /** A caller that needs room in the same memory takes it from `layout` first. */
  constructor(
    { width, height }: Size,
    palette: Palette,
    layout = new Addresses(BLEND_TABLE_BYTES),
  ) {
    const area = width * height;
    const coverage = layout.take(area);
    const list = layout.take(4 * Math.min(area, MAX_COVERED_PER_SIDE * (width + height)));
    this.addresses = { words: layout.take(4 * area), pixels: layout.take(area) };
    this.kernels = instantiate(code, createMemory(layout.end), {
      "overlay-marks": {
        findBlend: (base: number, colour: number, opacity: number, isUnder: number) =>
          findBlend(palette, base, colour, opacity / OPAQUE, isUnder === 1),
      },
    });
    this.kernels.setUp(width, height, this.addresses.words, coverage, list);
    this.bytes = new Uint8Array(this.kernels.memory.buffer);
    this.words = new Int32Array(this.bytes.buffer, this.addresses.words, area);
    this.whole = { x: 0, y: 0, width, height };
  }

  /** `drawPlain` writes the layer's own pixels. The result is valid until the next call. */
  paint(marks: OverlayMark[], drawPlain: (pixels: Uint8Array) => void): Uint8Array {
    const { pixels: address } = this.addresses;
    const pixels = this.bytes.subarray(address, address + areaOf(this.whole));
    this.update(marks);
    drawPlain(pixels);
    this.kernels.apply(address);
    return pixels;
  }

  /** Brings the words up to date, and gives the boxes in which they may have changed. */
  update(marks: OverlayMark[]): Box[] {
    if (marks === this.marks) return [];
    this.marks = marks;
    const old = this.boxes;
    let changed: Box[] = [];
    this.boxes = new Map();
    for (const mark of marks) {
      const box = old.get(mark) ?? overlap(boxOfMark(mark), this.whole);
      if (!old.delete(mark)) changed.push(box);
      this.boxes.set(mark, box);
    }
    changed = [...changed, ...old.values()].filter((box) => areaOf(box) > 0);
    if (changed.length > MAX_SEPARATE_BOXES) changed = [changed.reduce((a, b) => union(a, b))];
    for (const clip of changed) this.repaint(clip);
    return changed;
  }

  /**
   * Gives each row that a mark may touch, with the columns from `left` up to `right` that hold
   * them.
   */
  listMarkedRows(): Map<number, [left: number, right: number]> {
    const rows = new Map<number, [number, number]>();
    for (const { x, y: top, width, height } of this.boxes.values()) {
      for (let y = top; width > 0 && y < top + height; y++) {
        const [left, right] = rows.get(y) ?? [x, x];
        rows.set(y, [Math.min(left, x), Math.max(right, x + width)]);
      }
    }
    return rows;
  }

  private repaint(clip: Box): void {
    this.kernels.setClip(clip.x, clip.y, clip.x + clip.width, clip.y + clip.height);
    for (const [mark, bounds] of this.boxes) {
      const box = overlap(bounds, clip);
      if (areaOf(box) === 0) continue;
      if (mark.kind === "mask") this.paintMask(mark, box);
      else if (mark.kind === "tag") this.paintTag(mark, box);
      else this.paintStroke(mark);
    }
  }

  /** The masks come first, so there is nothing over them yet. */
  private paintMask(mark: MaskMark, box: Box): void {
    const { words, whole } = this;
    const word = mark.colour | ((mark.opacity * OPAQUE) << 8);
    traceMask(mark, box, (y, left, right) =>
      words.fill(word, y * whole.width + left, y * whole.width + right),
    );
  }

  private paintTag({ tag, corner, opacity }: TagMark, box: Box): void {
    const { kernels, whole } = this;
    const { pixels } = this.addresses;
    // The room for the layer's pixels is free for now, and holds the rows of the tag in turn.
    const rowsAtOnce = Math.floor(areaOf(whole) / tag.width) || 1;
    for (let y = box.y, first = -Infinity; y < box.y + box.height; y++) {
      const row = y - corner.y;
      if (row >= first + rowsAtOnce) {
        first = row;
        this.bytes.set(tag.bytes.subarray(row * tag.width, (row + rowsAtOnce) * tag.width), pixels);
      }
      const inset = insetOfCorner(tag.radius, Math.min(row, tag.height - 1 - row));
      const left = Math.max(box.x, corner.x + inset);
      const right = Math.min(box.x + box.width, corner.x + tag.width - inset);
      const colours = pixels + (row - first) * tag.width + left - corner.x;
      kernels.paintRow(y * whole.width + left, right - left, colours, opacity * OPAQUE);
    }
  }

  private paintStroke({ points, thickness, isTriangle, colour, opacity }: StrokeMark): void {
    const { kernels } = this;
    for (let at = 1; at < points.length; at++) {
      const from = points[at - 1]!;
      kernels.coverSegment(from.x, from.y, points[at]!.x, points[at]!.y, thickness);
    }
    if (isTriangle) kernels.coverTriangle(...points.flatMap(({ x, y }) => [x, y]));
    kernels.paintCovered(colour, opacity * OPAQUE);
  }
}

function boxOfMark(mark: OverlayMark): Box {
  if (mark.kind === "mask") return boxOfMask(mark);
  if (mark.kind === "stroke")
    return roundedOut(grown(boxAround(mark.points), mark.thickness / 2 + 1));
  return { x: mark.corner.x, y: mark.corner.y, width: mark.tag.width, height: mark.tag.height };
}

/** Gives how many pixels a round corner takes from a row that is this far from the edge. */
function insetOfCorner(radius: number, row: number): number {
  const rise = radius - row - 0.5;
  return rise > 0 ? Math.round(radius - Math.sqrt(radius * radius - rise * rise)) : 0;
}
