import { BLOCK_SIDE, columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import { bitCount, bitLength, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween } from "../../core/geometry.js";
import type { TransitionCache } from "./transition-cache.js";

/** The bytes in a row, including a border of one cell that holds copies from adjacent blocks. */
const STRIDE = BLOCK_SIDE + 2;
const FIRST_CELL = STRIDE + 1;
/** The spare bytes allow the last neighbourhood's rows to be loaded as whole words. */
const BYTES = STRIDE * STRIDE + 4;

// A change to a cell is packed into one number: its row, its column and its new state.
export const rowOfChange = (change: number) => change >> 13;
export const columnOfChange = (change: number) => (change >> 8) & 31;
export const stateOfChange = (change: number) => change & 0xff;

/** The changes of one generation. Only the first `length` of the array are in use. */
export interface ChangeList {
  changes: Int32Array;
  length: number;
}

/**
 * A block of 32x32 cells with a byte for each state. It tracks its active cells, which are those at
 * or next to a change, since no others can change next. Coordinates count from the block's top
 * left, except in `bounds` and `forEach`, which use the world's.
 */
export class StateBlock {
  population = 0;
  /** This counts the border too. The block is needed for as long as any byte is not 0. */
  nonZeroBytes = 0;
  /** A bit for each row that has an active cell. */
  activeRows = 0;
  /** A word for each row, with a bit for each live cell. `active` is laid out in the same way. */
  readonly live: Int32Array;
  private readonly active: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  /** A bit for each row, and for each column, that is within the world's edges. */
  private readonly worldRows: number;
  private readonly worldColumns: number;

  constructor(
    readonly left: number,
    readonly top: number,
    world: Box | undefined,
  ) {
    const buffer = new ArrayBuffer(BYTES + 2 * 4 * BLOCK_SIDE);
    this.bytes = new Uint8Array(buffer, 0, BYTES);
    this.view = new DataView(buffer, 0, BYTES);
    this.live = new Int32Array(buffer, BYTES, BLOCK_SIDE);
    this.active = new Int32Array(buffer, BYTES + 4 * BLOCK_SIDE, BLOCK_SIDE);
    this.worldColumns = world ? columnMask(world, left) : -1;
    this.worldRows = world ? columnMask({ ...world, x: world.y, width: world.height }, top) : -1;
  }

  stateAt(x: number, y: number): number {
    return this.bytes[FIRST_CELL + y * STRIDE + x]!;
  }

  /** Records whether one of the block's own cells is live. Returns the change in population. */
  updateLive(x: number, y: number, state: number): number {
    const gain = (state === 0 ? 0 : 1) - ((this.live[y]! >>> x) & 1);
    if (gain !== 0) this.live[y]! ^= 1 << x;
    this.population += gain;
    return gain;
  }

  /** Writes a cell's byte, which may be in the border, and activates the cells around it. */
  write(x: number, y: number, state: number): void {
    const { bytes } = this;
    const at = FIRST_CELL + y * STRIDE + x;
    this.nonZeroBytes += (state === 0 ? 0 : 1) - (bytes[at] === 0 ? 0 : 1);
    bytes[at] = state;
    this.activate(y, bitsAround(x));
  }

  /**
   * Does the job of `updateLive` and `write` for the changes from `from` up to `end`. A cell at an
   * edge of the block or of the world has copies elsewhere, which the caller must update. So the
   * changes to such cells are gathered from `from` on, and it returns where they end.
   */
  apply(changes: Int32Array, from: number, end: number): number {
    const { bytes, live } = this;
    const edgeColumns = endBitsOf(this.worldColumns);
    const edgeRows = endBitsOf(this.worldRows);
    let edgeChangesEnd = from;
    let gain = 0;
    for (let at = from; at < end;) {
      const y = rowOfChange(changes[at]!);
      const edges = (edgeRows >>> y) & 1 ? -1 : edgeColumns;
      let changed = 0;
      let liveNow = 0;
      for (; at < end && rowOfChange(changes[at]!) === y; at++) {
        const change = changes[at]!;
        const x = columnOfChange(change);
        // Storing a byte keeps only the low eight bits, which are the state.
        bytes[FIRST_CELL + y * STRIDE + x] = change;
        changed |= 1 << x;
        if ((change & 0xff) !== 0) liveNow |= 1 << x;
        if ((edges >>> x) & 1) changes[edgeChangesEnd++] = change;
      }
      gain += bitCount(liveNow) - bitCount(live[y]! & changed);
      live[y] = (live[y]! & ~changed) | liveNow;
      this.activate(y, changed | (changed << 1) | (changed >>> 1));
    }
    this.population += gain;
    this.nonZeroBytes += gain;
    return edgeChangesEnd;
  }

  /** Activates these columns in row `y`, and in the rows above and below it. */
  private activate(y: number, columns: number): void {
    const { active } = this;
    if (y > 0) active[y - 1]! |= columns;
    if (y >= 0 && y < BLOCK_SIDE) active[y]! |= columns;
    if (y < BLOCK_SIDE - 1) active[y + 1]! |= columns;
    this.activeRows |= bitsAround(y);
  }

  activateAll(): void {
    this.active.fill(-1);
    this.activeRows = -1;
  }

  /**
   * Looks up each active cell, and adds those that will change to the list, in reading order. No
   * cell is active afterwards. Returns the number of lookups.
   */
  listChanges(transitions: TransitionCache, list: ChangeList): number {
    const { bytes, view, active, live, worldColumns } = this;
    const { changes } = list;
    const deadMask = transitions.hasNoBirths ? 0 : -1;
    let { length } = list;
    let lookups = 0;
    for (let rows = this.activeRows & this.worldRows; rows !== 0; rows &= rows - 1) {
      const y = lowestBit(rows);
      const columns = active[y]! & worldColumns & (live[y]! | deadMask);
      for (let bits = columns; bits !== 0; bits &= bits - 1) {
        const x = lowestBit(bits);
        const at = FIRST_CELL + y * STRIDE + x;
        const state = transitions.nextState(view, at, STRIDE);
        // Every cell is written to the list, but the length grows only if its state differs. A
        // branch on that would often be mispredicted.
        changes[length] = (y << 13) | (x << 8) | state;
        length += -(state ^ bytes[at]!) >>> 31;
        lookups++;
      }
      active[y] = 0;
    }
    this.activeRows = 0;
    list.length = length;
    return lookups;
  }

  /** The block must have a live cell. */
  bounds(): Box {
    const { left, top, live } = this;
    let columns = 0;
    let rows = 0;
    for (let y = 0; y < BLOCK_SIDE; y++) {
      columns |= live[y]!;
      if (live[y] !== 0) rows |= 1 << y;
    }
    const right = left + bitLength(columns);
    const bottom = top + bitLength(rows);
    return boxBetween(left + lowestBit(columns), top + lowestBit(rows), right, bottom);
  }

  forEach(visit: CellVisitor, within: Box | undefined): void {
    const { left, top, live } = this;
    const columns = within ? columnMask(within, left) : -1;
    const end = within ? Math.min(BLOCK_SIDE, within.y + within.height - top) : BLOCK_SIDE;
    for (let y = within ? Math.max(0, within.y - top) : 0; y < end && columns !== 0; y++) {
      for (let bits = live[y]! & columns; bits !== 0; bits &= bits - 1) {
        const x = lowestBit(bits);
        visit(left + x, top + y, this.stateAt(x, y));
      }
    }
  }
}

/** The bits for a position from -1 to 32 and the two next to it, if they are in the block. */
function bitsAround(position: number): number {
  return position > 0 ? 7 << (position - 1) : 3 >> -position;
}

/** Keeps only the first and the last of a run of set bits. */
function endBitsOf(bits: number): number {
  return bits & ~((bits << 1) & (bits >>> 1));
}
