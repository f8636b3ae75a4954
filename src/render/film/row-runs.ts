/** One row of a frame's changes, as pairs of a colour and a count of pixels. */
export class RowRuns {
  readonly pairs: Int32Array;
  /** Twice the number of runs. */
  length = 0;
  /** The first pixel that no run covers yet. */
  private x = 0;

  /** `clear` is the colour that stands for an unchanged pixel. */
  constructor(
    mostPixels: number,
    private readonly clear: number,
  ) {
    this.pairs = new Int32Array(2 * mostPixels);
  }

  begin(x: number): void {
    this.length = 0;
    this.x = x;
  }

  /** Runs must come from the left. */
  add(x: number, count: number, colour: number): void {
    this.skipTo(x);
    const { pairs, length } = this;
    pairs[length] = colour;
    pairs[length + 1] = count;
    this.length = length + 2;
    this.x = x + count;
  }

  skipTo(x: number): void {
    if (x <= this.x) return;
    this.pairs[this.length++] = this.clear;
    this.pairs[this.length++] = x - this.x;
    this.x = x;
  }
}
