import type { Box } from "../../core/geometry.js";

/**
 * One box of a frame, as runs of pixels in reading order. A run that is on show already is `kept`,
 * and may be written as transparent instead: it is masked. That makes long runs where little
 * changes, and breaks them up where much does, so the encoder chooses.
 */
export class Patch {
  box!: Box;
  /** A colour and a count of pixels for each run. */
  pairs = new Int32Array(2048);
  /** Twice the number of runs. */
  length = 0;
  private isKept = new Uint8Array(1024);

  constructor(private readonly clear: number) {}

  begin(box: Box): void {
    this.box = box;
    this.length = 0;
  }

  addRow(pixels: Uint8Array, shown: Uint8Array, start: number, end: number): void {
    this.makeRoom(end - start);
    const { pairs, isKept } = this;
    let { length } = this;
    for (let at = start; at < end; length += 2) {
      const from = at;
      const colour = pixels[at]!;
      const kept = shown[at] === colour;
      do at++;
      while (at < end && pixels[at] === colour && (shown[at] === colour) === kept);
      pairs[length] = colour;
      pairs[length + 1] = at - from;
      isKept[length >> 1] = kept ? 1 : 0;
    }
    this.length = length;
  }

  /** Masks each stretch of kept runs that has several colours. Says whether there was any. */
  maskMixed(): boolean {
    const { pairs, isKept, length, clear } = this;
    let hasMasked = false;
    for (let at = 0; at < length; at += 2) {
      const from = at;
      let isMixed = false;
      for (; at < length && isKept[at >> 1]; at += 2) isMixed ||= pairs[at] !== pairs[from];
      for (let run = from; isMixed && run < at; run += 2) pairs[run] = clear;
      hasMasked ||= isMixed;
    }
    return hasMasked;
  }

  /** Masks every kept run. Says whether any was left. */
  maskAll(): boolean {
    const { pairs, isKept, length, clear } = this;
    let hasMasked = false;
    for (let at = 0; at < length; at += 2) {
      if (!isKept[at >> 1] || pairs[at] === clear) continue;
      pairs[at] = clear;
      hasMasked = true;
    }
    return hasMasked;
  }

  /** How many times as often the colour would change with every kept run masked. */
  roughnessMasked(): number {
    const { pairs, isKept, length } = this;
    let [plain, masked] = [0, 0];
    for (let at = 2; at < length; at += 2) {
      const differs = pairs[at] !== pairs[at - 2];
      const kept = isKept[at >> 1]! + isKept[(at >> 1) - 1]!;
      if (differs) plain++;
      if (kept === 1 || (kept === 0 && differs)) masked++;
    }
    return (masked + 1) / (plain + 1);
  }

  /**
   * Gives each colour its place in `order`, to which a new one is added, and returns the highest. The
   * transparent one must keep its index.
   */
  renumber(order: number[]): number {
    const { pairs, length } = this;
    const places = new Int16Array(256).fill(-1);
    order.forEach((colour, place) => (places[colour] = place));
    let highest = 0;
    for (let at = 0; at < length; at += 2) {
      const colour = pairs[at]!;
      if (places[colour]! < 0) places[colour] = order.push(colour) - 1;
      highest = Math.max(highest, (pairs[at] = places[colour]!));
    }
    return highest;
  }

  /** Writes out each pixel as the value that `values` has for its colour. */
  spread(values: ArrayLike<number>, into: Uint8Array | Uint32Array): void {
    const { pairs, length } = this;
    for (let at = 0, pixel = 0; at < length; at += 2) {
      const value = values[pairs[at]!]!;
      for (const end = pixel + pairs[at + 1]!; pixel < end; pixel++) into[pixel] = value;
    }
  }

  private makeRoom(runs: number): void {
    const { pairs, isKept } = this;
    const needed = this.length / 2 + runs;
    if (needed <= isKept.length) return;
    (this.pairs = new Int32Array(4 * needed)).set(pairs);
    (this.isKept = new Uint8Array(2 * needed)).set(isKept);
  }
}
