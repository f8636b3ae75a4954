import { BLOCK_SIDE, columnMask } from "../../cells/block-cells.js";
import type { CellVisitor } from "../../cells/cells.js";
import { bitCount, bitLength, lowestBit } from "../../core/arithmetic.js";
import { type Box, boxBetween } from "../../core/geometry.js";
import type { Transition } from "./transition.js";

/** With a rim of one cell, which holds copies of the neighbours' cells. */
const STRIDE = BLOCK_SIDE + 2;
const FIRST_CELL = STRIDE + 1;
const BYTES = STRIDE * STRIDE + 4;

/** A change is one number: its row, its column and its new state. */
export const rowOfChange = (change: number) => change >> 13;
export const columnOfChange = (change: number) => (change >> 8) & 31;

/** 32x32 cells, a byte each. It knows which of them may change next. Places are from its top left. */
export class StateBlock {
  population = 0;
  /** How many of its bytes are not 0, the rim's too. */
  held = 0;
  /** A bit for each row that has a cell to look at. */
  dueRows = 0;
  /** A bit for each live cell, row by row. */
  readonly live: Int32Array;
  private readonly due: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  /** The cells that are within the world's edges. */
  private readonly rows: number;
  private readonly columns: number;

  constructor(
    readonly left: number,
    readonly top: number,
    world: Box | undefined,
  ) {
    const buffer = new ArrayBuffer(BYTES + 2 * 4 * BLOCK_SIDE);
    this.bytes = new Uint8Array(buffer, 0, BYTES);
    this.view = new DataView(buffer, 0, BYTES);
    this.live = new Int32Array(buffer, BYTES, BLOCK_SIDE);
    this.due = new Int32Array(buffer, BYTES + 4 * BLOCK_SIDE, BLOCK_SIDE);
    this.columns = world ? columnMask(world, left) : -1;
    this.rows = world ? columnMask({ ...world, x: world.y, width: world.height }, top) : -1;
  }

  stateAt(x: number, y: number): number {
    return this.bytes[FIRST_CELL + y * STRIDE + x]!;
  }

  /** Makes a cell of its own live or dead. It returns the change in population. */
  count(x: number, y: number, state: number): number {
    const gain = (state === 0 ? 0 : 1) - ((this.live[y]! >>> x) & 1);
    if (gain !== 0) this.live[y]! ^= 1 << x;
    this.population += gain;
    return gain;
  }

  /** Writes a cell, which may be in the rim. Those that can see it are then due. */
  show(x: number, y: number, state: number): void {
    const { bytes } = this;
    const at = FIRST_CELL + y * STRIDE + x;
    this.held += (state === 0 ? 0 : 1) - (bytes[at] === 0 ? 0 : 1);
    bytes[at] = state;
    this.wake(y, around(x));
  }

  /**
   * As `count` and `show`, for a part of a list of changes. Those at an edge of the block or of the world are
   * seen elsewhere too. It moves them to the start of that part, and returns where they end.
   */
  apply(changes: Int32Array, from: number, end: number): number {
    const { bytes, live } = this;
    const edgeColumns = endsOf(this.columns);
    const edgeRows = endsOf(this.rows);
    let atEdges = from;
    let gain = 0;
    for (let at = from; at < end;) {
      const y = rowOfChange(changes[at]!);
      const edges = (edgeRows >>> y) & 1 ? -1 : edgeColumns;
      let changed = 0;
      let alive = 0;
      for (; at < end && rowOfChange(changes[at]!) === y; at++) {
        const change = changes[at]!;
        const x = columnOfChange(change);
        bytes[FIRST_CELL + y * STRIDE + x] = change;
        changed |= 1 << x;
        if ((change & 0xff) !== 0) alive |= 1 << x;
        if ((edges >>> x) & 1) changes[atEdges++] = change;
      }
      gain += bitCount(alive) - bitCount(live[y]! & changed);
      live[y] = (live[y]! & ~changed) | alive;
      this.wake(y, changed | (changed << 1) | (changed >>> 1));
    }
    this.population += gain;
    this.held += gain;
    return atEdges;
  }

  private wake(y: number, columns: number): void {
    const { due } = this;
    if (y > 0) due[y - 1]! |= columns;
    if (y >= 0 && y < BLOCK_SIDE) due[y]! |= columns;
    if (y < BLOCK_SIDE - 1) due[y + 1]! |= columns;
    this.dueRows |= around(y);
  }

  makeAllDue(): void {
    this.due.fill(-1);
    this.dueRows = -1;
  }

  /** Looks at the cells that are due, and adds their changes to the list. Returns how many it saw. */
  listChanges(transition: Transition, list: { changes: Int32Array; length: number }): number {
    const { bytes, view, due, live, columns } = this;
    const { changes } = list;
    const dead = transition.hasNoBirths ? 0 : -1;
    let { length } = list;
    let looks = 0;
    for (let rows = this.dueRows & this.rows; rows !== 0; rows &= rows - 1) {
      const y = lowestBit(rows);
      for (let bits = due[y]! & columns & (live[y]! | dead); bits !== 0; bits &= bits - 1) {
        const x = lowestBit(bits);
        const at = FIRST_CELL + y * STRIDE + x;
        const state = transition.next(view, at, STRIDE);
        // It is kept only if it differs. A branch on that would often be guessed wrong.
        changes[length] = (y << 13) | (x << 8) | state;
        length += -(state ^ bytes[at]!) >>> 31;
        looks++;
      }
      due[y] = 0;
    }
    this.dueRows = 0;
    list.length = length;
    return looks;
  }

  /** These two are in the world's places. The block must have a live cell. */
  bounds(): Box {
    const { left, top, live } = this;
    let [columns, rows] = [0, 0];
    for (let y = 0; y < BLOCK_SIDE; y++) {
      columns |= live[y]!;
      if (live[y] !== 0) rows |= 1 << y;
    }
    const [right, bottom] = [left + bitLength(columns), top + bitLength(rows)];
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

/** A bit for a place from -1 to 32, and for those beside it, as far as they are in the block. */
function around(place: number): number {
  return place > 0 ? 7 << (place - 1) : 3 >> -place;
}

/** The first and the last of a run of bits. */
function endsOf(bits: number): number {
  return bits & ~((bits << 1) & (bits >>> 1));
}
