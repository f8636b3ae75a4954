// Shares a kernel's WebAssembly memory among any number of worlds.
//
// A search starts thousands of worlds. Rather than give each a memory, or have to free each one's
// part of a memory, only one world at a time is loaded into it. When another world needs that
// memory, the first one's words are copied out to an ordinary array, which the garbage collector
// frees like any other.
import { createGrowableMemory, growToFit } from "../../wasm/instance.js";

/** A kernel calls these to add a block to the loaded world, or to drop one. */
export interface BlockAllocator {
  createNeighbour(block: number, direction: number): number;
  remove(block: number): void;
}

/** An engine extends this with the kernels that work in the memory. */
export class SharedMemory {
  readonly memory = createGrowableMemory();
  /** The world whose words are in the memory. */
  loaded: Pick<WorldWords, "blocks" | "unload"> | undefined;
  /** The kernels import this. It passes their calls on to the world that is loaded at the time. */
  protected readonly allocator: BlockAllocator = {
    createNeighbour: (block, direction) => this.loaded!.blocks!.createNeighbour(block, direction),
    remove: (block) => this.loaded!.blocks!.remove(block),
  };

  /** `start` is the address of a world's first word. */
  constructor(readonly start: number) {}

  /** Returns a view of a world's words, and grows the memory if they would not fit. */
  viewWords(length: number): Int32Array {
    return new Int32Array(growToFit(this.memory, this.start + 4 * length), this.start, length);
  }
}

/**
 * Worlds of up to this many words use a memory of their own. So a small world, such as a spaceship
 * that a search is testing, does not force a large one to be copied out and back.
 */
const MAX_SMALL_WORDS = 5120;

/** The memories that a kind of world shares. Each is made when it is first needed. */
export class MemoryPool<Shared extends SharedMemory> {
  private small: Shared | undefined;
  private large: Shared | undefined;

  constructor(private readonly create: () => Shared) {}

  findFor(length: number): Shared {
    return length > MAX_SMALL_WORDS
      ? (this.large ??= this.create())
      : (this.small ??= this.create());
  }
}

/** The words that hold one world's cells, whether or not they are loaded. */
export class WorldWords<Shared extends SharedMemory = SharedMemory> {
  /** Do not keep this array: loading or growing any world may replace it. */
  words: Int32Array;
  /** The blocks that these words are divided into, if they are. */
  blocks: BlockAllocator | undefined;
  private shared: Shared | undefined;

  constructor(
    private readonly pool: MemoryPool<Shared>,
    length: number,
  ) {
    this.words = new Int32Array(length);
  }

  /** Returns the memory that holds these words, until another world is loaded in their place. */
  load(): Shared {
    if (this.shared) return this.shared;
    const { words } = this;
    const shared = this.pool.findFor(words.length);
    shared.loaded?.unload();
    shared.loaded = this;
    this.shared = shared;
    this.words = shared.viewWords(words.length);
    this.words.set(words);
    return shared;
  }

  unload(): void {
    this.words = this.words.slice();
    this.shared = undefined;
  }

  /** Doubles the number of words. The new ones are zero. */
  grow(): void {
    const { shared, words } = this;
    const { length } = words;
    if (shared) this.words = shared.viewWords(2 * length).fill(0, length);
    else {
      this.words = new Int32Array(2 * length);
      this.words.set(words);
    }
  }

  /** Loads the words, and returns zeroed bytes that lie after them in the memory. */
  borrowBytes(length: number): Uint8Array {
    const shared = this.load();
    const wordCount = this.words.length;
    // The gap is there because a kernel that paints may start up to 32 bytes before the first one.
    const start = shared.start + 4 * wordCount + 32;
    const buffer = growToFit(shared.memory, start + length);
    // If the memory had to grow, that has emptied the old view of it.
    if (this.words.length === 0) this.words = shared.viewWords(wordCount);
    return new Uint8Array(buffer, start, length).fill(0);
  }
}
