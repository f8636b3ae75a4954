// Caches a table rule's next states. Searching a rule file's transitions is slow, but a pattern has
// few different neighbourhoods, so each is looked up once and then remembered.
//
// A neighbourhood is given as three numbers: the rows above, here and below. Each has a byte for
// each of its three cells, with the leftmost lowest, so it can be read from a block in one load.
import { SELF } from "../../rules/rule-3x3.js";
import type { TableRule } from "../../rules/table.js";
import { createLookup, type Lookup } from "./lookups.js";

/** The hash table has 2 to this power of slots. */
const SLOT_BITS = 16;
/** With up to this many states a neighbourhood fits in 18 bits, and indexes a table directly. */
const MAX_DIRECT_STATES = 4;

/** A search starts thousands of worlds under one rule, so they share its cache. */
const caches = new WeakMap<TableRule["transitions"], TransitionCache>();

export function getTransitionCache(rule: TableRule): TransitionCache {
  if (!caches.has(rule.transitions)) caches.set(rule.transitions, new TransitionCache(rule));
  return caches.get(rule.transitions)!;
}

export class TransitionCache {
  /** Whether a dead cell always stays dead, as in WireWorld. If so, it need not be looked up. */
  readonly hasNoBirths: boolean;
  private readonly lookup: Lookup;
  /**
   * A slot is four words: a neighbourhood's three rows, and its next state. A neighbourhood has
   * only one slot, and replaces whatever was there.
   */
  private readonly slots = new Int32Array(4 << SLOT_BITS);
  /** For a rule with few states: each neighbourhood's next state plus 1, or 0 until it is known. */
  private readonly directTable: Uint8Array | undefined;
  private readonly square = new Uint8Array(9);
  /** For each row, a mask of the bytes that the rule depends on. */
  readonly aboveMask: number;
  readonly hereMask: number;
  readonly belowMask: number;

  constructor(rule: TableRule) {
    const { transitions, neighbours } = rule;
    const byteMaskOf = (bits: number) =>
      (bits & 1) * 0xff + ((bits >> 1) & 1) * 0xff00 + ((bits >> 2) & 1) * 0xff_0000;
    this.aboveMask = byteMaskOf(neighbours);
    this.hereMask = byteMaskOf((neighbours | SELF) >> 3);
    this.belowMask = byteMaskOf(neighbours >> 6);
    this.lookup = createLookup(rule);
    this.directTable = rule.states <= MAX_DIRECT_STATES ? new Uint8Array(1 << 18) : undefined;
    // An unused slot is all zeros, and would match empty space. That hashes to slot 0, so only this
    // one needs its true answer.
    this.fillSlot(0, 0, 0, 0);
    this.hasNoBirths =
      transitions.kind === "list" &&
      transitions.outputs.every((output, at) => {
        const { sets, inputs, places } = transitions;
        return output === 0 || sets[inputs[at * places.length]!]![0] === 0;
      });
  }

  /**
   * Returns the next state of the cell at byte `at`, where rows are `stride` bytes apart. It loads
   * four bytes at a time, so one byte past the 3x3 square must be readable.
   */
  nextState(cells: DataView, at: number, stride: number): number {
    const above = cells.getInt32(at - stride - 1, true) & this.aboveMask;
    const here = cells.getInt32(at - 1, true) & this.hereMask;
    const below = cells.getInt32(at + stride - 1, true) & this.belowMask;
    const { directTable } = this;
    if (directTable) {
      const index = packRow(above) | (packRow(here) << 6) | (packRow(below) << 12);
      return (directTable[index] ||= this.lookUp(above, here, below) + 1) - 1;
    }
    const hash =
      Math.imul(above, 0x2545_f491) ^ Math.imul(here, 0x9e37_79b1) ^ Math.imul(below, 0x27d4_eb2f);
    const slot = (hash >>> (32 - SLOT_BITS)) << 2;
    const { slots } = this;
    if (slots[slot] !== above || slots[slot + 1] !== here || slots[slot + 2] !== below)
      this.fillSlot(slot, above, here, below);
    return slots[slot + 3]!;
  }

  /** Works out a next state from the rule itself, without the cache. */
  lookUp(above: number, here: number, below: number): number {
    const { square } = this;
    for (let column = 0; column < 3; column++) {
      square[column] = above >> (8 * column);
      square[column + 3] = here >> (8 * column);
      square[column + 6] = below >> (8 * column);
    }
    return this.lookup(square);
  }

  private fillSlot(slot: number, above: number, here: number, below: number): void {
    const { slots } = this;
    slots[slot] = above;
    slots[slot + 1] = here;
    slots[slot + 2] = below;
    slots[slot + 3] = this.lookUp(above, here, below);
  }
}

/** Packs three bytes, each below 4, into six bits. */
function packRow(row: number): number {
  return (row | (row >> 6) | (row >> 12)) & 63;
}
