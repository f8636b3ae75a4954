import code from "#wasm/table";
import { BLOCK_SIDE, blockKey, columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import { bitLength, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween, type Point } from "../../core/geometry.js";
import type { TableRule } from "../../rules/table.js";
import { forEachBorderCell, type Topology } from "../../rules/topology.js";
import {
  BLOCK_WORDS,
  FIRST_CELL,
  LIVE,
  POPULATION,
  ROW_BYTES,
  WORDS,
  WORLD_COLUMNS,
  WORLD_ROWS,
} from "../../wasm/assembly/table-layout.js";
import { type BlockIndex, Blocks, FIRST_CAPACITY } from "../memory/blocks.js";
import { MemoryPool, SharedMemory, WorldWords } from "../memory/world-words.js";
import { RuleKernel, type TableKernels } from "./kernel-rule.js";

/** The exports of wasm/assembly/table.ts. */
interface Kernels extends TableKernels {
  step(hasJoinedEdges: boolean): number;
  addCell(block: BlockIndex, x: number, y: number, state: number): void;
  writeCopy(block: BlockIndex, x: number, y: number, state: number): void;
  activateAll(block: BlockIndex): void;
}

class TableMemory extends SharedMemory {
  readonly kernel = new RuleKernel<Kernels>(code, this.memory, {
    table: {
      ...this.allocator,
      copyAcrossEdges: (block: BlockIndex, x: number, y: number, state: number) =>
        (this.loaded!.blocks as StateBlocks).copyAcrossEdges(block, x, y, state),
    },
  });
}

const TABLE_MEMORIES = new MemoryPool(() => new TableMemory(WORDS));

/**
 * A world's blocks under a table rule, with a byte for each cell. wasm/assembly/table-layout.ts has
 * the layout.
 */
export class StateBlocks extends Blocks {
  /** The world's edges, if it has any. */
  readonly box: Box | undefined;
  private readonly world: WorldWords<TableMemory>;
  /**
   * On a grid whose edges are joined, a cell at one edge also appears just outside another. This
   * lists those places, by the cell's column and row in the grid.
   */
  private readonly edgeCopies = new Map<number, Point[]>();

  constructor(
    private readonly rule: TableRule,
    topology: Topology,
  ) {
    const world = new WorldWords(TABLE_MEMORIES, FIRST_CAPACITY * BLOCK_WORDS);
    super(world, BLOCK_WORDS);
    this.world = world;
    if (topology.kind !== "bounded") return;
    const { grid, box } = topology;
    this.box = box;
    forEachBorderCell(grid, (column, row, source) => {
      const key = blockKey(source.x, source.y);
      const copy = { x: box.x + column, y: box.y + row };
      this.edgeCopies.set(key, [...(this.edgeCopies.get(key) ?? []), copy]);
    });
  }

  /** Steps one generation, and returns the work done. */
  step(): number {
    return this.kernels().step(this.edgeCopies.size > 0);
  }

  /** Adds one of the starting cells, at its place in the world. */
  addCell(x: number, y: number, state: number): void {
    const block = this.findOrCreateAt(x, y);
    this.kernels().addCell(block, x & 31, y & 31, state);
    if (this.edgeCopies.size > 0) this.copyAcrossEdges(block, x & 31, y & 31, state);
  }

  activateAll({ x, y, width, height }: Box): void {
    for (let top = y & ~31; top < y + height; top += BLOCK_SIDE) {
      for (let left = x & ~31; left < x + width; left += BLOCK_SIDE)
        this.kernels().activateAll(this.findOrCreateAt(left, top));
    }
  }

  /** Copies a block's cell to where it appears beyond the grid's edges, if it is at one. */
  copyAcrossEdges(block: BlockIndex, x: number, y: number, state: number): void {
    const box = this.box!;
    const corner = this.cornerOf(block);
    const column = corner.x + x - box.x;
    const row = corner.y + y - box.y;
    if (column > 0 && row > 0 && column < box.width - 1 && row < box.height - 1) return;
    for (const copy of this.edgeCopies.get(blockKey(column, row)) ?? [])
      this.kernels().writeCopy(
        this.findOrCreateAt(copy.x, copy.y),
        copy.x & 31,
        copy.y & 31,
        state,
      );
  }

  population(): number {
    return this.world.words[POPULATION]!;
  }

  listLive(): BlockIndex[] {
    return this.listWith(POPULATION);
  }

  /** `x` and `y` may count from the block's corner, or be the world's. */
  stateIn(block: BlockIndex, x: number, y: number): number {
    const byte = FIRST_CELL + (y & 31) * ROW_BYTES + (x & 31);
    return (this.world.words[block + (byte >> 2)]! >>> (8 * (byte & 3))) & 0xff;
  }

  /** A bit for each live cell in one of the block's rows. */
  liveBitsOf(block: BlockIndex, row: number): number {
    return this.world.words[block + LIVE + row]!;
  }

  /** The block must have a live cell. */
  boundsOf(block: BlockIndex): Box {
    const { x, y } = this.cornerOf(block);
    let columns = 0;
    let rows = 0;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      const bits = this.liveBitsOf(block, row);
      columns |= bits;
      if (bits !== 0) rows |= 1 << row;
    }
    return boxBetween(
      x + lowestBit(columns),
      y + lowestBit(rows),
      x + bitLength(columns),
      y + bitLength(rows),
    );
  }

  forEachIn(block: BlockIndex, visit: CellVisitor, within: Box | undefined): void {
    const { x, y } = this.cornerOf(block);
    const columns = within ? columnMask(within, x) : -1;
    const end = within ? Math.min(BLOCK_SIDE, within.y + within.height - y) : BLOCK_SIDE;
    for (let row = within ? Math.max(0, within.y - y) : 0; row < end && columns !== 0; row++) {
      for (let bits = this.liveBitsOf(block, row) & columns; bits !== 0; bits &= bits - 1) {
        const column = lowestBit(bits);
        visit(x + column, y + row, this.stateIn(block, column, row));
      }
    }
  }

  protected initialise(block: BlockIndex): void {
    const { box } = this;
    const { words } = this.world;
    const { x, y } = this.cornerOf(block);
    words[block + WORLD_COLUMNS] = box ? columnMask(box, x) : -1;
    words[block + WORLD_ROWS] = box ? columnMask({ ...box, x: box.y, width: box.height }, y) : -1;
  }

  /** Loads the blocks, and returns the kernels that work on them. */
  private kernels(): Kernels {
    return this.world.load().kernel.using(this.rule);
  }
}
