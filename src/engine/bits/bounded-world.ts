import { columnsIn } from "../../cells/block-cells.js";
import {
  aligned,
  type CellVisitor,
  forEachWord,
  type LiveCells,
  type WordVisitor,
} from "../../cells/cells.js";
import type { Tally } from "../../cells/tally.js";
import { type Box, type Point, union } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { type BoundedGrid, rimOf } from "../../rules/bounded-grid.js";
import { isNearestRule, type NearestRule } from "../../rules/nearest.js";
import { CellBits, type Strip } from "./cell-bits.js";
import { addressOf, digitsFor, wordCost } from "./kernel-rule.js";
import { turnsOf } from "../../world/universe.js";
import type { Engine, World } from "../../world/world.js";

export const boundedEngine: Engine = ({ rule, topology }, cells, generation) =>
  isNearestRule(rule) && topology.kind === "bounded"
    ? new BoundedWorld(turnsOf(rule, topology), topology.grid, topology.box, cells, generation)
    : undefined;

/**
 * A finite box of cells, stored as full-height strips inside a rim of one spare strip and row on
 * each side. Before each step the rim is filled with what lies across each edge.
 */
class BoundedWorld implements World {
  work = 0;
  private readonly bits: CellBits;
  private readonly turnCount: number;
  private readonly stripCount: number;
  private readonly stripLength: number;
  /** After both generations come pairs of bit addresses: a cell of the rim, then the one that it copies. */
  private readonly links: number;
  private readonly stepCost: number;
  /** Where the words of this generation and the next start. They swap at each step. */
  private current = 0;
  private spare: number;

  constructor(
    turns: NearestRule[],
    grid: BoundedGrid,
    private readonly box: Box,
    cells: LiveCells,
    public generation: number,
  ) {
    const rule = turns[0]!;
    this.turnCount = turns.length;
    this.stripCount = Math.ceil(box.width / 32);
    this.stripLength = box.height + 2;
    const stride = (this.stripCount + 2) * this.stripLength;
    this.spare = stride * digitsFor(rule.states);
    const links = this.linkRim(grid);
    this.links = 2 * this.spare;
    this.bits = new CellBits(turns, stride, this.links + links.length);
    this.bits.words.set(links, this.links);
    this.stepCost = (this.stripCount * box.height + links.length / 2) * wordCost(rule);
    const set: WordVisitor = (x, y, bits, state) => {
      const word = this.wordAt(x, y);
      if (word !== undefined) this.bits.set(word, bits & columnsIn(box, x), state);
    };
    forEachWord(cells, aligned(box.x, set));
  }

  stateAt(x: number, y: number): number {
    const word = this.wordAt(x, y);
    return word === undefined ? 0 : this.bits.stateAt(word, (x - this.box.x) & 31);
  }

  advance(): void {
    const { bits, current, spare, links } = this;
    const { width, height } = this.box;
    const rule = addressOf(this.generation % this.turnCount);
    bits.load().stepBounded(rule, current, spare, width, height, links, bits.words.length);
    this.current = spare;
    this.spare = current;
    this.generation++;
    this.work += this.stepCost;
  }

  population(): number {
    return this.strips().reduce((sum, { index, rows }) => sum + this.bits.count(index, rows), 0);
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const strip of this.strips()) bounds = union(bounds, this.bits.bounds(strip));
    return bounds;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const strip of this.strips()) this.bits.forEach(strip, visit, within);
  }

  forEachWord(visit: WordVisitor, within?: Box): void {
    for (const strip of this.strips()) this.bits.forEachWord(strip, visit, within);
  }

  paint(box: Box, { bytes }: Raster): void {
    bytes.fill(0);
    for (const strip of this.strips()) this.bits.paint(strip, box, bytes);
  }

  tally(into: Tally): void {
    for (const strip of this.strips()) this.bits.tally(strip, into);
  }

  /** Undefined beyond the edges. */
  private wordAt(x: number, y: number): number | undefined {
    const column = x - this.box.x;
    const row = y - this.box.y;
    const isInside = column >= 0 && row >= 0 && column < this.box.width && row < this.box.height;
    return isInside ? this.current + this.wordOf(column, row) : undefined;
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

  private linkRim(grid: BoundedGrid): Int32Array {
    const address = ({ x, y }: Point) => this.wordOf(x, y) * 32 + (x & 31);
    return Int32Array.from(
      [...rimOf(grid)].flatMap(({ outside, source }) => [address(outside), address(source)]),
    );
  }
}
