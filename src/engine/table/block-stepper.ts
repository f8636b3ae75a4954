// HashLife's base case under a table rule: it finds the central leaf of a 32x32 block, up to 8
// generations later.
//
// Under a table rule every cell needs a lookup, so stepping a whole block would be slow. Instead
// HashLife's recursion goes on for one more level, below the tree's leaves. A window of 16x16 cells
// decides its central 8x8 cells for 4 generations, and a block takes thirteen windows:
//
//   32x32 cells  --- 3x3 windows --->  24x24 cells  --- 2x2 windows --->  16x16 cells
//
// The windows overlap, 8 cells apart. wasm/assembly/windows.ts steps them and caches their results.
import code from "#wasm/windows";
import {
  LEAF_SIDE,
  type NodeId,
  type NodeStore,
  WORDS_PER_BIT_PLANE,
} from "../../cells/node-store.js";
import type { TableRule } from "../../rules/table.js";
import { createGrowableMemory, type Global, growToFit } from "../../wasm/instance.js";
import { RuleKernel, type TableKernels } from "./kernel-rule.js";

/** The exports of wasm/assembly/windows.ts. */
interface Kernels extends TableKernels {
  FREE: Global;
  MAX_STEPS: Global;
  stepWindows(
    from: number,
    to: number,
    across: number,
    generations: number,
    bitPlanes: number,
    entries: number,
    entryBytes: number,
    shift: number,
  ): number;
}

const MAX_CACHE_BYTES = 1 << 24;
/** The work of a block whose windows are all cached, in the units of `World.work`. */
const WORK_PER_BLOCK = 120;

export class TableBlockStepper {
  work = 0;
  private readonly maxSteps: number;
  private readonly kernels: Kernels;
  private readonly words: Int32Array;
  /**
   * The address of three blocks' worth of rows: at the start, after the first stage, and at the
   * end. The cache of windows comes after them.
   */
  private readonly start: number;
  private readonly blockBytes: number;
  private readonly entryBytes: number;
  /** A hash is shifted right by this many bits to give the number of its entry in the cache. */
  private readonly shift: number;

  constructor(
    rule: TableRule,
    private readonly bitPlanes: number,
  ) {
    const leafWords = bitPlanes * WORDS_PER_BIT_PLANE;
    this.kernels = new RuleKernel<Kernels>(code, createGrowableMemory()).using(rule);
    this.maxSteps = this.kernels.MAX_STEPS.value;
    this.start = this.kernels.FREE.value;
    this.blockBytes = 4 * bitPlanes * 2 * LEAF_SIDE;
    this.entryBytes = 4 * (leafWords + 2 * bitPlanes + 1);
    this.shift = Math.clz32(MAX_CACHE_BYTES / this.entryBytes) + 1;
    const bytes = this.start + 3 * this.blockBytes + (this.entryBytes << (32 - this.shift));
    this.words = new Int32Array(growToFit(this.kernels.memory, bytes));
  }

  /** Returns the block's central leaf, from 1 to 8 generations later. */
  step(store: NodeStore, block: NodeId, generations: number): NodeId {
    const { kernels, words, bitPlanes, start, blockBytes, entryBytes, shift } = this;
    const middle = start + blockBytes;
    const end = middle + blockBytes;
    const entries = end + blockBytes;
    const first = Math.min(generations, this.maxSteps);
    const second = generations - first;
    store.readBlock(block, words, start >> 2);
    this.work += kernels.stepWindows(
      start,
      middle,
      3,
      first,
      bitPlanes,
      entries,
      entryBytes,
      shift,
    );
    this.work += kernels.stepWindows(middle, end, 2, second, bitPlanes, entries, entryBytes, shift);
    this.work += WORK_PER_BLOCK;
    return store.addLeafFromRows(words, end >> 2);
  }
}
