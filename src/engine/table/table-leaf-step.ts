// The bottom of HashLife under a table rule. Cells are dear here, since each needs a lookup. So there is one
// more level below the tree's: a block is thirteen windows of 16x16 cells, whose futures are remembered.
import code from "#wasm/windows";
import { LEAF_SIDE, type NodeId, type NodeStore, WORDS_PER_DIGIT } from "../../cells/node-store.js";
import type { TableRule } from "../../rules/table.js";
import {
  bufferWithRoom,
  type Global,
  growingMemory,
  instanceOf,
  type Memory,
} from "../../wasm/instance.js";
import { transitionOf } from "./transition.js";

/** See wasm/assembly/windows.ts. */
interface Windows {
  memory: Memory;
  FREE: Global;
  MAX_STEPS: Global;
  setRule(above: number, here: number, below: number, hasBirths: boolean): void;
  stepWindows(
    from: number,
    to: number,
    across: number,
    generations: number,
    digits: number,
    entries: number,
    entryBytes: number,
    shift: number,
  ): number;
}

const MAX_BYTES = 1 << 24;
/** In the units of `World.work`. */
const WORK_PER_BLOCK = 120;

export class TableLeafStep {
  work = 0;
  private readonly maxSteps: number;
  private readonly windows: Windows;
  private readonly words: Int32Array;
  /** In bytes: a block's rows at the start, after up to four generations and at the end, then the entries. */
  private readonly start: number;
  private readonly stageBytes: number;
  private readonly entryBytes: number;
  /** From a hash to its entry. */
  private readonly shift: number;

  constructor(
    rule: TableRule,
    private readonly digits: number,
  ) {
    const leafWords = digits * WORDS_PER_DIGIT;
    const transition = transitionOf(rule);
    const { aboveMask, hereMask, belowMask, hasNoBirths } = transition;
    this.windows = instanceOf<Windows>(code, growingMemory(), {
      "window-step": { lookUp: transition.lookUp.bind(transition) },
    });
    this.windows.setRule(aboveMask, hereMask, belowMask, !hasNoBirths);
    this.maxSteps = this.windows.MAX_STEPS.value;
    this.start = this.windows.FREE.value;
    this.stageBytes = 4 * digits * 2 * LEAF_SIDE;
    this.entryBytes = 4 * (leafWords + 2 * digits + 1);
    this.shift = Math.clz32(MAX_BYTES / this.entryBytes) + 1;
    const bytes = this.start + 3 * this.stageBytes + (this.entryBytes << (32 - this.shift));
    this.words = new Int32Array(bufferWithRoom(this.windows.memory, bytes));
  }

  /** `generations` is from 1 to 8. */
  after(squares: NodeStore, block: NodeId, generations: number): NodeId {
    const { windows, words, digits, start, stageBytes, entryBytes, shift } = this;
    const middle = start + stageBytes;
    const end = middle + stageBytes;
    const entries = end + stageBytes;
    const first = Math.min(generations, this.maxSteps);
    squares.readBlock(block, words, start >> 2);
    this.work += windows.stepWindows(start, middle, 3, first, digits, entries, entryBytes, shift);
    this.work += windows.stepWindows(
      middle,
      end,
      2,
      generations - first,
      digits,
      entries,
      entryBytes,
      shift,
    );
    this.work += WORK_PER_BLOCK;
    return squares.addLeafFromRows(words, end >> 2);
  }
}
