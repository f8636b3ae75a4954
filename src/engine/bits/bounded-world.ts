import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { clipBlocks, realignBlocks } from "../../cells/block-visitors.js";
import type { BlockVisitor, CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { type Box, overlap, type Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { isNearestRule, type NearestRule } from "../../rules/nearest.js";
import { type BoundedGrid, forEachBorderCell } from "../../rules/topology.js";
import { effectiveRulesOf } from "../../world/universe.js";
import type { Engine, World } from "../../world/world.js";
import { CellBits, type Strip } from "./cell-bits.js";
import { addressOf, digitsFor, wordCost } from "./kernel-rule.js";

export const boundedEngine: Engine = ({ rule, topology }, cells, generation) =>
  isNearestRule(rule) && topology.kind === "bounded"
    ? new BoundedWorld(
        effectiveRulesOf(rule, topology),
        topology.grid,
        topology.box,
        cells,
        generation,
      )
    : undefined;

/** As wasm/assembly/layout.ts says. */
interface Link extends Size {
  rim: number;
  source: number;
}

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
  /** They come after both generations. */
  private readonly links: number;
  private readonly stepCost: number;
  /** Where the words of this generation and the next start. They swap at each step. */
  private current = 0;
  private spare: number;
  private readonly stripsByTurn: Strip[][] = [];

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
    const { links, rimCells } = this.linkRim(grid);
    this.links = 2 * this.spare;
    this.bits = new CellBits(turns, stride, this.links + links.length);
    this.bits.words.set(links, this.links);
    this.stepCost = (this.stripCount * box.height + rimCells) * wordCost(rule);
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
    const { bits, box } = this;
    bits.load().boundsOfBoard(this.current, box.width, box.height);
    return bits.boundsFound(box);
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const strip of this.strips()) this.bits.forEach(strip, visit, within);
  }

  forEachBlock(visit: BlockVisitor, within = this.box): boolean {
    const { bits } = this;
    if (bits.digits > 1) return false;
    const inside = clipBlocks(overlap(within, this.box), visit);
    for (const { index, x, y, rows } of this.strips()) {
      for (let row = 0; row < rows; row += BLOCK_SIDE) inside(x, y + row, bits.words, index + row);
    }
    return true;
  }

  paint(box: Box, { bytes }: Raster): void {
    this.bits.paint(this.strips(), box, bytes);
  }

  countInto(into: DensityGrid): void {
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
    return (this.stripsByTurn[this.current === 0 ? 0 : 1] ??= this.newStrips());
  }

  private newStrips(): Strip[] {
    const { x, y, width, height } = this.box;
    const strips: Strip[] = [];
    for (let column = 0; column < width; column += 32) {
      strips.push({ index: this.current + this.wordOf(column, 0), x: x + column, y, rows: height });
    }
    return strips;
  }

  /** Neighbours that copy neighbours share a link, if they lie in one word or in one column. */
  private linkRim(grid: BoundedGrid): { links: number[]; rimCells: number } {
    const links: Link[] = [];
    let rimCells = 0;
    forEachBorderCell(grid, (x, y, from) => {
      rimCells++;
      const rim = this.wordOf(x, y) * 32 + (x & 31);
      const source = this.wordOf(from.x, from.y) * 32 + (from.x & 31);
      // The two sides take turns, so the cell above is in one of the last two links.
      if (!lengthen(links.at(-1), rim, source) && !lengthen(links.at(-2), rim, source))
        links.push({ rim, source, width: 1, height: 1 });
    });
    const words = links.flatMap(({ rim, source, width, height }) => [rim, source, width, height]);
    return { links: words, rimCells };
  }
}

/** Takes in one more cell, if that lies next in the link's row or column. */
function lengthen(link: Link | undefined, rim: number, source: number): boolean {
  if (!link || rim - link.rim !== source - link.source) return false;
  const further = rim - link.rim;
  const startsWord = (rim & 31) === 0 || (source & 31) === 0;
  if (link.height === 1 && further === link.width && !startsWord) link.width++;
  else if (link.width === 1 && further === 32 * link.height) link.height++;
  else return false;
  return true;
}
