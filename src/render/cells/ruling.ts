import { clamp } from "../../core/arithmetic.js";
import { LINE_STRENGTHS } from "../colours/blend-table.js";
import type { Edges } from "./exposure.js";

/** In pixels a cell: the lines begin to show at the first, and are solid from the second. */
const [FAINTEST_AT, SOLID_AT] = [3, 9];
/** A pixel that has less of the world than this would only be a gap inside the border. */
const SLIVER = 0.25;
const SOLID = LINE_STRENGTHS - 1;

/** From 0 to 1. */
export function lineStrengthAt(scale: number): number {
  return clamp((scale - FAINTEST_AT) / (SOLID_AT - FAINTEST_AT), 0, 1);
}

/** The lines that cross one side of a picture. */
export class Ruling {
  /** For each pixel, how strong a line is on it. `LINE_STRENGTHS` means outside the world. */
  readonly marks: Uint8Array;

  constructor(length: number) {
    this.marks = new Uint8Array(length);
  }

  /** A `scale` of 0 means no lines. `ends` are where the world ends, if it does. All are in pixels. */
  rule(edges: Edges, scale: number, ends: number[] | undefined): void {
    const { marks } = this;
    const strength = SOLID * lineStrengthAt(scale);
    marks.fill(0);
    for (const edge of strength > 0 ? edges : []) {
      // A line takes the first pixel's width of a tile, which may lie across two pixels.
      const pixel = Math.floor(edge);
      this.mark(pixel, Math.round(strength * (pixel + 1 - edge)));
      this.mark(pixel + 1, Math.round(strength * (edge - pixel)));
    }
    if (!ends) return;
    // The border lies outside any pixel with a part of a cell, unless tiles have a line there anyway.
    const first = strength > 0 ? Math.round(ends[0]!) : Math.floor(ends[0]! + SLIVER) - 1;
    const last = strength > 0 ? Math.round(ends[1]!) : Math.ceil(ends[1]! - SLIVER);
    marks.fill(LINE_STRENGTHS, 0, clamp(first, 0, marks.length));
    marks.fill(LINE_STRENGTHS, clamp(last + 1, 0, marks.length));
    for (const border of [first, last]) this.mark(border, scale > 0 ? SOLID : LINE_STRENGTHS);
  }

  private mark(pixel: number, strength: number): void {
    if (pixel >= 0 && pixel < this.marks.length) this.marks[pixel] = strength;
  }
}
