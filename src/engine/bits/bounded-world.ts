// The engine for 3x3 rules on a finite board, such as a box with dead edges or a torus.
//
// The board is cut into strips 32 cells wide that run its full height. Around them is a border: a
// spare strip on each side, and a spare word above and below every strip.
//
//     border  strip 1  strip 2  border
//   +-------+--------+--------+-------+
//   |     b | bbbbbb | bbbb   |       |     # a cell of the board
//   |     b | ###### | ###b   |       |     b a border cell
//   |     b | ###### | ###b   |       |
//   |     b | bbbbbb | bbbb   |       |
//   +-------+--------+--------+-------+
//
// Before each step, each border cell is filled with a copy of the cell that lies across that edge.
// At a dead edge it stays empty. So the kernels step every shape of board alike. The copies to make
// are worked out once, as a list of links. The world's words hold one generation, then a second,
// and then the links.
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { clipBlocks, realignBlocks } from "../../cells/block-visitors.js";
import type { BlockVisitor, CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { type Box, overlap, type Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isRule3x3, type Rule3x3 } from "../../rules/rule-3x3.js";
import { type BoundedGrid, forEachBorderCell } from "../../rules/topology.js";
import { effectiveRulesOf } from "../../world/universe.js";
import type { Engine, World } from "../../world/world.js";
import { CellBits, type Strip } from "./cell-bits.js";
import { bitPlanesOf, wordCostOf } from "./kernel-rule.js";

export const boundedEngine: Engine = ({ rule, topology }, cells, generation) =>
  isRule3x3(rule) && topology.kind === "bounded"
    ? new BoundedWorld(
        effectiveRulesOf(rule, topology),
        topology.grid,
        topology.box,
        cells,
        generation,
      )
    : undefined;

/**
 * A box of border cells, and the cells that it copies. `border` and `source` are the bit addresses
 * of their top left cells: 32 times the word's index, plus the number of the bit.
 */
interface Link extends Size {
  border: number;
  source: number;
}

class BoundedWorld implements World {
  work = 0;
  private readonly bits: CellBits;
  /** The words in a strip, including the border above and below it. */
  private readonly stripLength: number;
  private readonly linksStart: number;
  private readonly stepCost: number;
  /** The indices at which this generation and the next start. They swap at each step. */
  private current = 0;
  private spare: number;
  private readonly stripsByBuffer: Strip[][] = [];

  constructor(
    rules: Rule3x3[],
    grid: BoundedGrid,
    private readonly box: Box,
    cells: LiveCells,
    public generation: number,
  ) {
    const rule = rules[0]!;
    const stripCount = Math.ceil(box.width / 32);
    this.stripLength = box.height + 2;
    const stride = (stripCount + 2) * this.stripLength;
    this.spare = stride * bitPlanesOf(rule.states);
    const { links, borderCells } = this.linkBorder(grid);
    this.linksStart = 2 * this.spare;
    this.bits = new CellBits(rules, stride, this.linksStart + links.length);
    this.bits.words.set(links, this.linksStart);
    this.stepCost = (stripCount * box.height + borderCells) * wordCostOf(rule);
    this.addCells(cells);
  }

  stateAt(x: number, y: number): number {
    const word = this.wordAt(x, y);
    return word === undefined ? 0 : this.bits.stateAt(word, (x - this.box.x) & 31);
  }

  advance(): void {
    const { bits, current, spare, linksStart } = this;
    const { width, height } = this.box;
    const kernels = bits.kernels(this.generation);
    kernels.stepBounded(current, spare, width, height, linksStart, bits.words.length);
    this.current = spare;
    this.spare = current;
    this.generation++;
    this.work += this.stepCost;
  }

  population(): number {
    const { bits } = this;
    return this.strips().reduce((sum, { index, rows }) => sum + bits.countLive(index, rows), 0);
  }

  bounds(): Box | undefined {
    const { bits, box } = this;
    bits.kernels().findBoardBounds(this.current, box.width, box.height);
    return bits.readBounds(box);
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const strip of this.strips()) this.bits.forEach(strip, visit, within);
  }

  forEachBlock(visit: BlockVisitor, within = this.box): boolean {
    const { bits } = this;
    if (bits.bitPlanes > 1) return false;
    const visitInside = clipBlocks(overlap(within, this.box), visit);
    for (const { index, x, y, rows } of this.strips()) {
      for (let row = 0; row < rows; row += BLOCK_SIDE)
        visitInside(x, y + row, bits.words, index + row);
    }
    return true;
  }

  paint(box: Box, { bytes }: Raster): void {
    this.bits.paint(this.strips(), box, bytes);
  }

  countInto(into: DensityGrid): void {
    for (const strip of this.strips()) this.bits.countInto(strip, into);
  }

  /** Takes the cells that are on the board, a block at a time if they can be listed so. */
  private addCells(cells: LiveCells): void {
    const { box } = this;
    const addBlock: BlockVisitor = (x, y, rows, first) =>
      this.bits.addRows(
        this.wordAt(x, y)!,
        rows,
        first,
        Math.min(BLOCK_SIDE, box.y + box.height - y),
      );
    if (cells.forEachBlock?.(clipBlocks(box, realignBlocks(box, addBlock)))) return;
    cells.forEach((x, y, state) => {
      const word = this.wordAt(x, y);
      if (word !== undefined) this.bits.set(word, (x - box.x) & 31, state);
    });
  }

  /** The index of the word that holds a cell of the world, or undefined beyond the edges. */
  private wordAt(x: number, y: number): number | undefined {
    const column = x - this.box.x;
    const row = y - this.box.y;
    const isInside = column >= 0 && row >= 0 && column < this.box.width && row < this.box.height;
    return isInside ? this.current + this.wordOffsetOf(column, row) : undefined;
  }

  /** The offset of a cell's word within a generation. The border is at -1, and past the end. */
  private wordOffsetOf(column: number, row: number): number {
    return ((column >> 5) + 1) * this.stripLength + row + 1;
  }

  private strips(): Strip[] {
    return (this.stripsByBuffer[this.current === 0 ? 0 : 1] ??= this.makeStrips());
  }

  private makeStrips(): Strip[] {
    const { x, y, width, height } = this.box;
    const strips: Strip[] = [];
    for (let column = 0; column < width; column += 32) {
      strips.push({
        index: this.current + this.wordOffsetOf(column, 0),
        x: x + column,
        y,
        rows: height,
      });
    }
    return strips;
  }

  /**
   * Works out the links, as the words that the kernel reads. Adjacent border cells that copy
   * adjacent cells share one link, if they lie in one word or in one column.
   */
  private linkBorder(grid: BoundedGrid): { links: number[]; borderCells: number } {
    const links: Link[] = [];
    let borderCells = 0;
    forEachBorderCell(grid, (x, y, from) => {
      borderCells++;
      const border = this.wordOffsetOf(x, y) * 32 + (x & 31);
      const source = this.wordOffsetOf(from.x, from.y) * 32 + (from.x & 31);
      // The left and right sides are visited in turn, so the cell above is in one of the last two
      // links.
      if (!extendLink(links.at(-1), border, source) && !extendLink(links.at(-2), border, source))
        links.push({ border, source, width: 1, height: 1 });
    });
    const words = links.flatMap(({ border, source, width, height }) => [
      border,
      source,
      width,
      height,
    ]);
    return { links: words, borderCells };
  }
}

/** Adds a cell to a link and returns true, if the cell is next in the link's row or column. */
function extendLink(link: Link | undefined, border: number, source: number): boolean {
  if (!link || border - link.border !== source - link.source) return false;
  const distance = border - link.border;
  const startsWord = (border & 31) === 0 || (source & 31) === 0;
  if (link.height === 1 && distance === link.width && !startsWord) link.width++;
  else if (link.width === 1 && distance === 32 * link.height) link.height++;
  else return false;
  return true;
}
