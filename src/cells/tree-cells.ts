import { lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, moved, type Point } from "../core/geometry.js";
import { checkExact } from "../core/limits.js";
import { clipBlocks } from "./block-visitors.js";
import type { BlockVisitor, CellRow, CellRun, Cells, CellVisitor } from "./cells.js";
import type { DensityGrid } from "./density-grid.js";
import {
  EMPTY,
  LEAF_LEVEL,
  LEAF_SIDE,
  type NodeId,
  type NodeStore,
  SIDES,
  WORDS_PER_DIGIT,
} from "./node-store.js";
import { countNodes, findEdge, PopulationCache } from "./tree-measure.js";

/** A 32x32 block. No root is smaller. */
export const BLOCK_LEVEL = LEAF_LEVEL + 1;

const TOO_FAR = "Use an earlier tick, or a smaller part of the pattern.";

/** Squares side by side, from the left. */
type Band = { square: NodeId; left: number }[];

/**
 * Cells as a quadtree whose root has its centre at `anchor`. It can hold more cells than could ever
 * be listed, so ask for its population before calling `forEach` or `rows`.
 */
export class TreeCells implements Cells {
  private box: Box | undefined;

  constructor(
    readonly store: NodeStore,
    readonly root: NodeId,
    readonly level: number,
    readonly anchor: Point,
    readonly populations = new PopulationCache(store),
  ) {}

  get population(): number {
    return this.populations.of(this.root);
  }

  exactPopulation(): bigint {
    return this.populations.exactlyOf(this.root);
  }

  blockCount(): number {
    return countNodes(this.store, this.root, this.level, BLOCK_LEVEL);
  }

  bounds(): Box | undefined {
    if (this.box || this.root === EMPTY) return this.box;
    const edge = (axis: "x" | "y", end: 0 | 1) =>
      findEdge(this.store, this.root, this.level, axis, end);
    const edges = [edge("x", 0), edge("y", 0), edge("x", 1), edge("y", 1)] as const;
    const box = moved(boxBetween(...edges), this.anchor);
    const { x, y, width, height } = box;
    checkExact([...edges, x, y, width, height, x + width, y + height], TOO_FAR);
    return (this.box = box);
  }

  stateAt(worldX: number, worldY: number): number {
    let [x, y] = [worldX - this.anchor.x, worldY - this.anchor.y];
    let half = SIDES[this.level - 1]!;
    if (x < -half || y < -half || x >= half || y >= half) return 0;
    let square = this.root;
    // x and y count from the centre of the square, which keeps them small enough to be exact.
    for (; square > 0; half /= 2) {
      square = this.store.quadrant(square, (x < 0 ? 0 : 1) + (y < 0 ? 0 : 2));
      x += x < 0 ? half / 2 : -half / 2;
      y += y < 0 ? half / 2 : -half / 2;
    }
    return square === EMPTY ? 0 : this.store.stateAt(square, x + half, y + half);
  }

  /** In no particular order when `within` is given. */
  forEach(visit: CellVisitor, within?: Box): void {
    const { store: squares, anchor } = this;
    if (!within) {
      for (const { y, runs } of this.rows("top")) {
        for (const { x, length, state } of runs)
          for (let at = 0; at < length; at++) visit(x + at, y, state);
      }
      return;
    }
    const { x: left, y: top, width, height } = within;
    const inside: CellVisitor = (x, y, state) => {
      if (x >= 0 && y >= 0 && x < width && y < height) visit(left + x, top + y, state);
    };
    this.walk(moved(within, { x: -anchor.x, y: -anchor.y }), LEAF_SIDE, (leaf, x, y) =>
      squares.visitLeaf(leaf, x, y, inside),
    );
  }

  forEachBlock(visit: BlockVisitor, within?: Box): boolean {
    const { store: squares, anchor } = this;
    // The quarters of the smallest root are leaves.
    if (squares.digits > 1 || this.level === BLOCK_LEVEL) return false;
    const box = within ?? this.bounds();
    if (!box) return true;
    const [rows, inside] = [new Int32Array(2 * LEAF_SIDE), clipBlocks(within, visit)];
    this.walk(moved(box, { x: -anchor.x, y: -anchor.y }), 2 * LEAF_SIDE, (block, x, y) => {
      squares.readBlock(block, rows, 0);
      inside(box.x + x, box.y + y, rows, 0);
    });
    return true;
  }

  /** The tally must have this tree's anchor. It costs by the tally's squares and not by the cells. */
  countInto(into: DensityGrid): void {
    const { store: squares, populations: census } = this;
    const { words } = squares;
    const { side, extent: grid, box } = into;
    const within = { ...box, x: grid.x * side, y: grid.y * side };
    this.walk(within, Math.max(side, LEAF_SIDE), (square, x, y) => {
      if (side >= LEAF_SIDE) return into.add(x, y, census.of(square));
      if (squares.digits === 1)
        return into.addWords(x, y, words, -square, WORDS_PER_DIGIT - square, 2);
      for (let row = 0; row < LEAF_SIDE; row++) {
        const bits = squares.liveRow(square, row);
        if (bits !== 0) into.addRow(x, y + row, bits);
      }
    });
  }

  rows(from: "top" | "bottom"): Iterable<CellRow> {
    const corner = -SIDES[this.level - 1]!;
    // It refuses a tree whose places would not be exact.
    if (!this.bounds()) return [];
    return this.rowsOf([{ square: this.root, left: corner }], this.level, corner, from === "top");
  }

  /**
   * Visits the squares of a side, or the root's quarters if they are smaller, that have cells and
   * meet a box. The box counts from the anchor, and the places that are given from the box.
   */
  private walk(
    box: Box,
    side: number,
    visit: (square: NodeId, x: number, y: number) => void,
  ): void {
    const { words } = this.store;
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    function descend(node: NodeId, left: number, top: number, half: number): void {
      for (let at = 0; at < 4; at++) {
        const square = words[node + at]!;
        if (square === EMPTY) continue;
        const x = at & 1 ? left + half : left;
        const y = at & 2 ? top + half : top;
        if (x >= right || y >= bottom || x + half <= box.x || y + half <= box.y) continue;
        if (half <= side) visit(square, x - box.x, y - box.y);
        else descend(square, x, y, half / 2);
      }
    }
    const half = SIDES[this.level - 1]!;
    descend(this.root, -half, -half, half);
  }

  private *rowsOf(band: Band, level: number, top: number, isDown: boolean): Generator<CellRow> {
    if (level === LEAF_LEVEL) {
      for (let done = 0; done < LEAF_SIDE; done++) {
        const row = isDown ? done : LEAF_SIDE - 1 - done;
        const runs = this.runsOf(band, row);
        if (runs.length > 0) yield { y: this.anchor.y + (top + row), runs };
      }
      return;
    }
    const half = SIDES[level - 1]!;
    for (const lower of isDown ? [0, 1] : [1, 0]) {
      const inner: Band = [];
      for (const { square: node, left } of band) {
        for (let east = 0; east < 2; east++) {
          const square = this.store.quadrant(node, 2 * lower + east);
          if (square !== EMPTY) inner.push({ square, left: left + east * half });
        }
      }
      if (inner.length > 0) yield* this.rowsOf(inner, level - 1, top + lower * half, isDown);
    }
  }

  private runsOf(leaves: Band, row: number): CellRun[] {
    const { store: squares } = this;
    const runs: CellRun[] = [];
    let last: CellRun | undefined;
    for (const { square, left } of leaves) {
      for (let bits = squares.liveRow(square, row); bits !== 0; bits &= bits - 1) {
        const column = lowestBit(bits);
        const x = this.anchor.x + (left + column);
        const state = squares.stateAt(square, column, row);
        if (last && last.x + last.length === x && last.state === state) last.length++;
        else runs.push((last = { x, length: 1, state }));
      }
    }
    return runs;
  }
}

/** As `Cells.population`, but never rounded. */
export function exactPopulationOf(cells: Cells): bigint {
  return cells instanceof TreeCells ? cells.exactPopulation() : BigInt(cells.population);
}
