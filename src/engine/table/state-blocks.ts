import code from "#wasm/table";
import { BLOCK_SIDE, columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import { bitLength, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween, type Point } from "../../core/geometry.js";
import type { TableRule } from "../../rules/table.js";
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
import { instantiateForRule, type TableKernels } from "./kernel-rule.js";

/** The exports of wasm/assembly/table.ts. */
interface Kernels extends TableKernels {
  step(hasJoinedEdges: boolean): number;
  addCell(block: BlockIndex, x: number, y: number, state: number): void;
  writeCopy(block: BlockIndex, x: number, y: number, state: number): void;
  activateAll(block: BlockIndex): void;
}

/** A memory holds the cache of one rule's next states, as well as a world. */
class TableMemory extends SharedMemory {
  readonly kernels: Kernels;
  /** The blocks of the world that is loaded. */
  blocks: StateBlocks | undefined;

  constructor(rule: TableRule) {
    super(WORDS);
    this.kernels = instantiateForRule<Kernels>(code, this.memory, rule, {
      table: {
        createNeighbour: (block: BlockIndex, direction: number) =>
          this.blocks!.createNeighbour(block, direction),
        remove: (block: BlockIndex) => this.blocks!.remove(block),
        copyAcrossEdges: (block: BlockIndex, x: number, y: number, state: number) => {
          const corner = this.blocks!.cornerOf(block);
          this.blocks!.copyAcrossEdges(corner.x + x, corner.y + y, state);
        },
      },
    });
  }
}

/** A search starts thousands of worlds under one rule, so they share its memories. */
const pools = new WeakMap<TableRule["transitions"], MemoryPool<TableMemory>>();

/**
 * A world's blocks under a table rule, with a byte for each cell. wasm/assembly/table-layout.ts has
 * the layout. All coordinates here are the world's.
 */
export class StateBlocks extends Blocks {
  private readonly world: WorldWords<TableMemory>;

  /** The kernel calls `copyAcrossEdges` for each change that may be at an edge of `box`. */
  constructor(
    rule: TableRule,
    private readonly box: Box | undefined,
    readonly copyAcrossEdges: CellVisitor,
  ) {
    const { transitions } = rule;
    if (!pools.has(transitions))
      pools.set(transitions, new MemoryPool(() => new TableMemory(rule)));
    const world = new WorldWords(pools.get(transitions)!, FIRST_CAPACITY * BLOCK_WORDS);
    super(world, BLOCK_WORDS);
    this.world = world;
  }

  /** Loads the blocks, and returns the kernels that work on them. */
  kernels(): Kernels {
    const shared = this.world.load();
    shared.blocks = this;
    return shared.kernels;
  }

  population(): number {
    return this.world.words[POPULATION]!;
  }

  listLive(): BlockIndex[] {
    return this.listWith(POPULATION);
  }

  cornerOf(block: BlockIndex): Point {
    return { x: BLOCK_SIDE * this.columnOf(block), y: BLOCK_SIDE * this.rowOf(block) };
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
}
