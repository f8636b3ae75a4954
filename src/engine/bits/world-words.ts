import code from "#wasm/bits";
import type { NearestRule } from "../../rules/nearest.js";
import { WORDS } from "../../wasm/assembly/layout.js";
import { bufferWithRoom, growingMemory, instanceOf, type Memory } from "../../wasm/instance.js";
import { writeRules } from "./kernel-rule.js";

/** See wasm/assembly/bits.ts. */
export interface Kernels {
  memory: Memory;
  stepBounded(
    rule: number,
    from: number,
    to: number,
    width: number,
    height: number,
    links: number,
    linksEnd: number,
  ): void;
  boundsOfBoard(cells: number, width: number, height: number): void;
  boundsOfPlane(wordsEach: number, end: number, parity: number): void;
  paint(
    cells: number,
    rows: number,
    stride: number,
    columns: number,
    bytes: number,
    width: number,
  ): void;
  noteCell(generation: number, block: number, x: number, y: number): void;
  noteBlock(generation: number, block: number): void;
  stepPlane(rule: number, generation: number, isFirst: boolean, scratch: number): number;
}

/** What the plane's kernels call to add a block or drop one. */
export interface BlockKeeper {
  createBeside(block: number, direction: number): number;
  remove(block: number): void;
}

/** An instance of the kernels, and the words that its memory holds. */
class Seat {
  holder: WorldWords | undefined;
  turns: NearestRule[] = [];
  readonly kernels = instanceOf<Kernels>(code, growingMemory(), {
    due: {
      createBeside: (block: number, to: number) => this.holder!.keeper!.createBeside(block, to),
    },
    plane: { remove: (block: number) => this.holder!.keeper!.remove(block) },
  });
}

/** A world that starts with no more words than this, such as a spaceship on trial, does not unseat a larger. */
const MAX_SMALL = 4096;
const seats: { small?: Seat; large?: Seat } = {};

/**
 * A world's words. The kernels work on those that are seated in their memory; any others are an ordinary
 * array. So the thousands of worlds in a search need no freeing.
 */
export class WorldWords {
  /** Any call of `load` or `grow`, for any world, may replace it. */
  words: Int32Array;
  keeper: BlockKeeper | undefined;
  private seat: Seat | undefined;

  /** The rules take turns. */
  constructor(
    private readonly turns: NearestRule[],
    length: number,
  ) {
    this.words = new Int32Array(length);
  }

  /** The kernels, working on these words until others take their seat. */
  load(): Kernels {
    if (this.seat) return this.seat.kernels;
    const seat = (seats[this.words.length > MAX_SMALL ? "large" : "small"] ??= new Seat());
    const { holder: last } = seat;
    if (last) [last.words, last.seat] = [last.words.slice(), undefined];
    const { words } = this;
    this.seat = seat;
    seat.holder = this;
    this.viewOf(seat, words.length).set(words);
    if (this.turns.some((rule, turn) => rule !== seat.turns[turn]))
      writeRules((seat.turns = this.turns), this.words.buffer);
    return seat.kernels;
  }

  /** To twice the length. */
  grow(): void {
    const { seat, words } = this;
    const { length } = words;
    if (seat) this.viewOf(seat, 2 * length).fill(0, length);
    else (this.words = new Int32Array(2 * length)).set(words);
  }

  /** Loads the words, and gives zeros that lie after them in the kernels' memory. */
  protected spareBytes(length: number): Uint8Array {
    const { memory } = this.load();
    const words = this.words.length;
    // A kernel may start up to a word's cells before them.
    const start = WORDS + 4 * words + 32;
    const buffer = bufferWithRoom(memory, start + length);
    if (this.words.length === 0) this.viewOf(this.seat!, words);
    return new Uint8Array(buffer, start, length).fill(0);
  }

  private viewOf({ kernels }: Seat, length: number): Int32Array {
    const buffer = bufferWithRoom(kernels.memory, WORDS + 4 * length);
    return (this.words = new Int32Array(buffer, WORDS, length));
  }
}
