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
  WORDS_PER_BIT_PLANE,
} from "./node-store.js";
import { countNodes, findEdge, PopulationCache } from "./tree-measure.js";

/** The level of a block of 32x32 cells. No root is smaller. */
export const BLOCK_LEVEL = LEAF_LEVEL + 1;

const TOO_FAR_REMEDY = "Use an earlier tick, or a smaller part of the pattern.";

/** Nodes of one level that lie side by side, from the left. `left` counts from the anchor. */
type NodeRow = { node: NodeId; left: number }[];

/**
 * Cells as a quadtree whose root has its centre at `anchor`. It can hold more cells than could ever
 * be listed, so ask for its population before calling `forEach` or `rows`.
 */
export class TreeCells implements Cells {
  private cachedBounds: Box | undefined;

  constructor(
    readonly store: NodeStore,
    readonly root: NodeId,
    readonly level: number,
    readonly anchor: Point,
    readonly populations = new PopulationCache(store),
  ) {}

  get population(): number {
    return this.populations.count(this.root);
  }

  exactPopulation(): bigint {
    return this.populations.countExactly(this.root);
  }

  blockCount(): number {
    return countNodes(this.store, this.root, this.level, BLOCK_LEVEL);
  }

  bounds(): Box | undefined {
    if (this.cachedBounds || this.root === EMPTY) return this.cachedBounds;
    const edge = (axis: "x" | "y", end: 0 | 1) =>
      findEdge(this.store, this.root, this.level, axis, end);
    const edges = [edge("x", 0), edge("y", 0), edge("x", 1), edge("y", 1)] as const;
    const box = moved(boxBetween(...edges), this.anchor);
    const { x, y, width, height } = box;
    checkExact([...edges, x, y, width, height, x + width, y + height], TOO_FAR_REMEDY);
    this.cachedBounds = box;
    return box;
  }

  stateAt(worldX: number, worldY: number): number {
    let x = worldX - this.anchor.x;
    let y = worldY - this.anchor.y;
    let half = SIDES[this.level - 1]!;
    if (x < -half || y < -half || x >= half || y >= half) return 0;
    let node = this.root;
    // x and y count from the centre of the current node, which keeps them small enough to be exact.
    // The loop ends at a leaf or at the empty node.
    for (; node > 0; half /= 2) {
      node = this.store.quadrant(node, (x < 0 ? 0 : 1) + (y < 0 ? 0 : 2));
      x += x < 0 ? half / 2 : -half / 2;
      y += y < 0 ? half / 2 : -half / 2;
    }
    return node === EMPTY ? 0 : this.store.stateAt(node, x + half, y + half);
  }

  /** Visits the cells in reading order, or in no particular order if `within` is given. */
  forEach(visit: CellVisitor, within?: Box): void {
    const { store, anchor } = this;
    if (!within) {
      for (const { y, runs } of this.rows("top")) {
        for (const { x, length, state } of runs)
          for (let at = 0; at < length; at++) visit(x + at, y, state);
      }
      return;
    }
    const { x: left, y: top, width, height } = within;
    const visitInside: CellVisitor = (x, y, state) => {
      if (x >= 0 && y >= 0 && x < width && y < height) visit(left + x, top + y, state);
    };
    this.walk(moved(within, { x: -anchor.x, y: -anchor.y }), LEAF_SIDE, (leaf, x, y) =>
      store.visitLeaf(leaf, x, y, visitInside),
    );
  }

  forEachBlock(visit: BlockVisitor, within?: Box): boolean {
    const { store, anchor } = this;
    // `walk` starts at the root's quadrants, and those of the smallest root are not blocks.
    if (store.bitPlanes > 1 || this.level === BLOCK_LEVEL) return false;
    const box = within ?? this.bounds();
    if (!box) return true;
    const rows = new Int32Array(2 * LEAF_SIDE);
    const visitInside = clipBlocks(within, visit);
    this.walk(moved(box, { x: -anchor.x, y: -anchor.y }), 2 * LEAF_SIDE, (block, x, y) => {
      store.readBlock(block, rows, 0);
      visitInside(box.x + x, box.y + y, rows, 0);
    });
    return true;
  }

  /**
   * The grid must have this tree's anchor, so that its squares line up with nodes. Each node's
   * population is cached, so the cost goes by the grid's squares and not by the cells.
   */
  countInto(into: DensityGrid): void {
    const { store, populations } = this;
    const { words } = store;
    const { side, extent, box } = into;
    const within = { ...box, x: extent.x * side, y: extent.y * side };
    this.walk(within, Math.max(side, LEAF_SIDE), (node, x, y) => {
      if (side >= LEAF_SIDE) return into.add(x, y, populations.count(node));
      if (store.bitPlanes === 1)
        return into.addWords(x, y, words, -node, WORDS_PER_BIT_PLANE - node, 2);
      for (let row = 0; row < LEAF_SIDE; row++) {
        const bits = store.liveRow(node, row);
        if (bits !== 0) into.addRow(x, y + row, bits);
      }
    });
  }

  rows(from: "top" | "bottom"): Iterable<CellRow> {
    const corner = -SIDES[this.level - 1]!;
    // `bounds` also throws if the cells are too far out for their coordinates to be exact.
    if (!this.bounds()) return [];
    return this.listRows([{ node: this.root, left: corner }], this.level, corner, from === "top");
  }

  /**
   * Visits the nodes of this side that have live cells and overlap a box. If the root's quadrants
   * are smaller than that, it visits them. The box counts from the anchor, and the coordinates that
   * `visit` gets count from the box's top left.
   */
  private walk(box: Box, side: number, visit: (node: NodeId, x: number, y: number) => void): void {
    const { words } = this.store;
    const right = box.x + box.width;
    const bottom = box.y + box.height;
    function descend(branch: NodeId, left: number, top: number, half: number): void {
      for (let at = 0; at < 4; at++) {
        const node = words[branch + at]!;
        if (node === EMPTY) continue;
        const x = at & 1 ? left + half : left;
        const y = at & 2 ? top + half : top;
        if (x >= right || y >= bottom || x + half <= box.x || y + half <= box.y) continue;
        if (half <= side) visit(node, x - box.x, y - box.y);
        else descend(node, x, y, half / 2);
      }
    }
    const half = SIDES[this.level - 1]!;
    descend(this.root, -half, -half, half);
  }

  /** Splits a row of nodes into its upper and lower halves, until it is a row of leaves. */
  private *listRows(
    nodes: NodeRow,
    level: number,
    top: number,
    fromTop: boolean,
  ): Generator<CellRow> {
    if (level === LEAF_LEVEL) {
      for (let done = 0; done < LEAF_SIDE; done++) {
        const row = fromTop ? done : LEAF_SIDE - 1 - done;
        const runs = this.listRuns(nodes, row);
        if (runs.length > 0) yield { y: this.anchor.y + (top + row), runs };
      }
      return;
    }
    const half = SIDES[level - 1]!;
    for (const lower of fromTop ? [0, 1] : [1, 0]) {
      const children: NodeRow = [];
      for (const { node, left } of nodes) {
        for (let east = 0; east < 2; east++) {
          const child = this.store.quadrant(node, 2 * lower + east);
          if (child !== EMPTY) children.push({ node: child, left: left + east * half });
        }
      }
      if (children.length > 0)
        yield* this.listRows(children, level - 1, top + lower * half, fromTop);
    }
  }

  private listRuns(leaves: NodeRow, row: number): CellRun[] {
    const { store } = this;
    const runs: CellRun[] = [];
    let last: CellRun | undefined;
    for (const { node, left } of leaves) {
      for (let bits = store.liveRow(node, row); bits !== 0; bits &= bits - 1) {
        const column = lowestBit(bits);
        const x = this.anchor.x + (left + column);
        const state = store.stateAt(node, column, row);
        if (last && last.x + last.length === x && last.state === state) last.length++;
        else {
          last = { x, length: 1, state };
          runs.push(last);
        }
      }
    }
    return runs;
  }
}

/** The same as `Cells.population`, but never rounded. */
export function countCellsExactly(cells: Cells): bigint {
  return cells instanceof TreeCells ? cells.exactPopulation() : BigInt(cells.population);
}
