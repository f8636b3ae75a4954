// Shares the WebAssembly kernels, and their memory, among any number of worlds.
//
// A search starts thousands of worlds. Rather than give each a memory, or have to free each one's
// part of a memory, only one world at a time is loaded into an instance of the kernels. When
// another world needs that instance, the first one's words are copied out to an ordinary array,
// which the garbage collector frees like any other.
import code from "#wasm/bits";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { WORDS } from "../../wasm/assembly/bits-layout.js";
import {
  createGrowableMemory,
  growToFit,
  instantiate,
  type Memory,
  type WasmModule,
} from "../../wasm/instance.js";
import { compileRule, importsOfRule } from "../circuit/compile.js";
import { writeStateCount } from "./kernel-rule.js";

/** The exports of wasm/assembly/bits.ts. */
interface Kernels {
  memory: Memory;
  stepBounded(
    from: number,
    to: number,
    width: number,
    height: number,
    links: number,
    linksEnd: number,
  ): void;
  findBoardBounds(cells: number, width: number, height: number): void;
  findPlaneBounds(wordsPerBlock: number, end: number, parity: number): void;
  paint(
    cells: number,
    rows: number,
    stride: number,
    columns: number,
    bytes: number,
    width: number,
  ): void;
  registerCell(generation: number, block: number, x: number, y: number): void;
  registerBlock(generation: number, block: number): void;
  stepPlane(generation: number, isFirstStep: boolean, scratch: number): number;
}

/** The plane's kernels call this to add a block or to drop one. */
export interface BlockAllocator {
  createNeighbour(block: number, direction: number): number;
  remove(block: number): void;
}

/** A memory, and the kernels that work in it. */
class KernelInstance {
  readonly memory = createGrowableMemory();
  /** The world whose words are in the memory. */
  loaded: WorldWords | undefined;
  /** The kernels for each of that world's rules. */
  kernels: Kernels[] = [];
  private rules: Rule3x3[] = [];
  private readonly kernelsByCircuit = new WeakMap<WasmModule, Kernels>();

  useRules(rules: Rule3x3[]): void {
    if (rules.every((rule, phase) => rule === this.rules[phase])) return;
    this.rules = rules;
    this.kernels = rules.map((rule) => this.findKernels(compileRule(rule)));
    writeStateCount(rules[0]!.states, this.memory.buffer);
  }

  private findKernels(circuit: WasmModule): Kernels {
    const { memory, kernelsByCircuit } = this;
    if (kernelsByCircuit.has(circuit)) return kernelsByCircuit.get(circuit)!;
    const kernels = instantiate<Kernels>(code, memory, {
      ...importsOfRule(circuit, memory),
      "active-list": {
        createNeighbour: (block: number, direction: number) =>
          this.loaded!.allocator!.createNeighbour(block, direction),
      },
      plane: { remove: (block: number) => this.loaded!.allocator!.remove(block) },
    });
    kernelsByCircuit.set(circuit, kernels);
    return kernels;
  }
}

/**
 * Worlds of up to this many words use an instance of their own. So a small world, such as a
 * spaceship that a search is testing, does not force a large one to be copied out and back.
 */
const MAX_SMALL_WORDS = 4096;
const instances: { small?: KernelInstance; large?: KernelInstance } = {};

/** The words that hold one world's cells, whether or not they are loaded. */
export class WorldWords {
  /** Do not keep this array: a call of `load` or `grow`, on any world, may replace it. */
  words: Int32Array;
  allocator: BlockAllocator | undefined;
  private instance: KernelInstance | undefined;

  /** `rules` has one rule, or two that alternate. */
  constructor(
    private readonly rules: Rule3x3[],
    length: number,
  ) {
    this.words = new Int32Array(length);
  }

  /**
   * Returns kernels that work on these words, until another world is loaded in their place. If two
   * rules alternate, they step by the one that follows `generation`.
   */
  load(generation = 0): Kernels {
    const { kernels } = this.instance ?? this.copyIn();
    return kernels[generation % this.rules.length]!;
  }

  private copyIn(): KernelInstance {
    const { words } = this;
    const size = words.length > MAX_SMALL_WORDS ? "large" : "small";
    const instance = (instances[size] ??= new KernelInstance());
    const previous = instance.loaded;
    if (previous) {
      previous.words = previous.words.slice();
      previous.instance = undefined;
    }
    instance.loaded = this;
    instance.useRules(this.rules);
    this.instance = instance;
    this.words = viewWords(instance, words.length);
    this.words.set(words);
    return instance;
  }

  /** Doubles the number of words. The new ones are zero. */
  grow(): void {
    const { instance, words } = this;
    const { length } = words;
    if (instance) this.words = viewWords(instance, 2 * length).fill(0, length);
    else {
      this.words = new Int32Array(2 * length);
      this.words.set(words);
    }
  }

  /** Loads the words, and returns zeroed bytes that lie after them in the kernels' memory. */
  protected borrowBytes(length: number): Uint8Array {
    const { memory } = this.load();
    const wordCount = this.words.length;
    // The gap is there because `paint` may start up to 32 bytes before the first one wanted.
    const start = WORDS + 4 * wordCount + 32;
    const buffer = growToFit(memory, start + length);
    // If the memory had to grow, that has emptied the old view of it.
    if (this.words.length === 0) this.words = viewWords(this.instance!, wordCount);
    return new Uint8Array(buffer, start, length).fill(0);
  }
}

/** Returns a view of an instance's words, and grows its memory if they would not fit. */
function viewWords({ memory }: KernelInstance, length: number): Int32Array {
  const buffer = growToFit(memory, WORDS + 4 * length);
  return new Int32Array(buffer, WORDS, length);
}
