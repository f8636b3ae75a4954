import { type Box, type Point, union } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import type { Rule } from "../rules/rule.js";
import { BitPlanes, planesFor, type Strip } from "./bit-planes.js";
import { CellList } from "../cells/cell-list.js";
import { type Kernel, kernelFor } from "./kernels.js";
import type { World } from "./world.js";

/** The cell that lies at a place just outside the box, both counted from the box's top left. */
export type Across = (x: number, y: number) => Point | undefined;

/**
 * A finite box of cells, stored as full-height strips inside a rim of one spare strip and row on
 * each side. Before each step the rim is filled with what lies across each edge.
 */
export class BoundedWorld implements World {
  work = 0;
  private readonly bits: BitPlanes;
  private readonly kernel: Kernel;
  private readonly stripCount: number;
  private readonly stripLength: number;
  /** Pairs of bit addresses: a cell of the rim, then the cell that it mirrors. */
  private readonly links: Int32Array;
  /** Where the two generations' planes start. They swap at each step. */
  private current = 0;
  private spare: number;

  constructor(
    private readonly rule: Rule,
    private readonly box: Box,
    across: Across,
    public generation = 0,
  ) {
    this.kernel = kernelFor(rule);
    this.stripCount = Math.ceil(box.width / 32);
    this.stripLength = box.height + 2;
    const stride = (this.stripCount + 2) * this.stripLength;
    this.spare = stride * planesFor(rule.states);
    this.bits = new BitPlanes(rule.states, stride, 2 * this.spare);
    this.links = this.linkRim(across);
  }

  set(x: number, y: number, state: number): void {
    const column = x - this.box.x;
    this.bits.set(this.current + this.wordOf(column, y - this.box.y), column & 31, state);
  }

  stateAt(x: number, y: number): number {
    const column = x - this.box.x;
    const row = y - this.box.y;
    if (column < 0 || row < 0 || column >= this.box.width || row >= this.box.height) return 0;
    return this.bits.stateAt(this.current + this.wordOf(column, row), column & 31);
  }

  step(): void {
    const { bits, current, spare, stripLength } = this;
    const { width, height } = this.box;
    const lastStrip = this.wordOf(width - 1, 0);
    this.fillRim();
    for (let strip = this.wordOf(0, 0); strip <= lastStrip; strip += stripLength) {
      const from = current + strip;
      this.kernel(bits.words, from - stripLength, from, from + stripLength, spare + strip, height);
      // The last strip may reach into the rim, where nothing may stay alive or start to die.
      if (strip === lastStrip) this.trim(from, spare + strip);
      bits.age(from, spare + strip, height);
    }
    this.current = spare;
    this.spare = current;
    this.generation++;
    this.work += this.stripCount * height + this.links.length / 2;
  }

  /** Whether the unbounded plane would see a birth just outside the box at the next step. */
  wouldSpill(): boolean {
    const { width, height } = this.box;
    if (this.isBorderEmpty()) return false;
    return (
      this.spillsAlong(0, 0, 1, 0, width) ||
      this.spillsAlong(0, height - 1, 1, 0, width) ||
      this.spillsAlong(0, 0, 0, 1, height) ||
      this.spillsAlong(width - 1, 0, 0, 1, height)
    );
  }

  population(): number {
    return this.strips().reduce((sum, { index, rows }) => sum + this.bits.count(index, rows), 0);
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const strip of this.strips()) bounds = union(bounds, this.bits.bounds(strip));
    return bounds;
  }

  cells(): CellList {
    const cells = new CellList(this.population());
    for (const strip of this.strips()) this.bits.list(strip, cells);
    return cells;
  }

  paint(window: Box, { cells }: Grid): void {
    cells.fill(0);
    for (const strip of this.strips()) this.bits.paint(strip, window, cells);
  }

  private wordOf(column: number, row: number): number {
    return ((column >> 5) + 1) * this.stripLength + row + 1;
  }

  private strips(): Strip[] {
    const { x, y, width, height } = this.box;
    const strips: Strip[] = [];
    for (let column = 0; column < width; column += 32) {
      strips.push({ index: this.current + this.wordOf(column, 0), x: x + column, y, rows: height });
    }
    return strips;
  }

  private linkRim(across: Across): Int32Array {
    const { width, height } = this.box;
    const address = (x: number, y: number) => this.wordOf(x, y) * 32 + (x & 31);
    const links: number[] = [];
    for (let y = -1; y <= height; y++) {
      const stride = y < 0 || y === height ? 1 : width + 1;
      for (let x = -1; x <= width; x += stride) {
        const source = across(x, y);
        if (source) links.push(address(x, y), address(source.x, source.y));
      }
    }
    return Int32Array.from(links);
  }

  private fillRim(): void {
    const { links, current } = this;
    const { words } = this.bits;
    for (let link = 0; link < links.length; link += 2) {
      const rim = links[link]!;
      const source = links[link + 1]!;
      // A shift uses only the low five bits of its count, which are the address's bit number.
      const alive = (words[current + (source >> 5)]! >>> source) & 1;
      const word = current + (rim >> 5);
      words[word] = (words[word]! & ~(1 << rim)) | (alive << rim);
    }
  }

  private trim(from: number, to: number): void {
    const { words } = this.bits;
    const inside = (-1 >>> (-this.box.width & 31)) | 0;
    for (let row = 0; row < this.box.height; row++) {
      words[from + row]! &= inside;
      words[to + row]! &= inside;
    }
  }

  private isBorderEmpty(): boolean {
    const { words } = this.bits;
    const { width, height } = this.box;
    const first = this.current + this.wordOf(0, 0);
    const last = this.current + this.wordOf(width - 1, 0);
    const lastColumn = 1 << (width - 1);
    let alive = 0;
    for (let row = 0; row < height; row++)
      alive |= (words[first + row]! & 1) | (words[last + row]! & lastColumn);
    for (let top = first; top <= last; top += this.stripLength)
      alive |= words[top]! | words[top + height - 1]!;
    return alive === 0;
  }

  /** Every rule is the same in all directions, so any edge can stand for an outer cell's top. */
  private spillsAlong(x: number, y: number, dx: number, dy: number, length: number): boolean {
    const { words } = this.bits;
    const { table } = this.rule;
    let lastThree = 0;
    for (let at = 0; at < length; at++, x += dx, y += dy) {
      lastThree = ((lastThree << 1) & 7) | ((words[this.current + this.wordOf(x, y)]! >>> x) & 1);
      if (table[lastThree] === 1) return true;
    }
    return table[(lastThree << 1) & 7] === 1;
  }
}
