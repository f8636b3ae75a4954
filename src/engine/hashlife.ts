// Gosper's HashLife, which moves a pattern on by many generations at once by never computing the
// same thing twice.
//
// The pattern is a quadtree in which equal nodes are stored once (see cells/node-store.ts). A node
// of level n is a square of side 2^n. Nothing travels faster than one cell a generation, so the
// node alone decides what its central square, of half its side, will be up to 2^(n-2) generations
// later. That central square is called the node's result. It is cached in the node, and serves
// wherever and whenever the same node turns up again.
//
// A result is made from thirteen results of the level below, in two stages. See the node as 4x4
// small squares. Each 2x2 group of them is a node of the level below, and there are nine such
// groups, overlapping. Their nine results tile a 3x3 square, half of the time later. That has four
// overlapping 2x2 groups in turn, and their results are the quadrants of the answer:
//
//   +---+---+---+---+
//   |   |   |   |   |        +---+---+---+
//   +---+---+---+---+        | 1 | 2 | 3 |          +---+---+
//   |   |   |   |   |        +---+---+---+          | 1 | 2 |
//   +---+---+---+---+   ->   | 4 | 5 | 6 |    ->    +---+---+
//   |   |   |   |   |        +---+---+---+          | 3 | 4 |
//   +---+---+---+---+        | 7 | 8 | 9 |          +---+---+
//   |   |   |   |   |        +---+---+---+
//   +---+---+---+---+
//    the node, now          2^(n-3) generations    2^(n-2) generations
//
// The recursion ends at a block, a node of 32x32 cells, which is simply stepped for up to 8
// generations.
//
// The classic algorithm leaps only by powers of two. Here a leap may have any length, because each
// node caches two results. Its full result is 2^(n-2) generations on. Its partial result spans
// the leap's length modulo 2^(n-2). For a partial result, the first stage takes either full results
// or no time at all, according to one bit of the length, and the second stage takes partial
// results. These are the generations that each part spans in a leap of 21:
//
//   level   full   partial   first stage   second stage
//     8      64      21           0            21
//     7      32      21          16             5
//     6      16       5           0             5
//     5       8       5      the block is stepped 5 times
//
// The root is made so large that its partial result is the whole leap. So a leap of any length is
// one recursion, and costs about as much as a power of two. A partial result is cached with a tag
// for its length, and is recomputed only when a leap needs another length at its level.
//
// This file prepares each leap, counts its work and decides when to collect garbage. The recursion
// itself is in wasm/assembly/hashlife.ts.
import code from "#wasm/hashlife";
import { type NodeId, type NodeStore, SIDES, STORE_IMPORTS } from "../cells/node-store.js";
import { padRoot, type Root, trimRoot } from "../cells/tree-build.js";
import { BLOCK_LEVEL } from "../cells/tree-cells.js";
import { LIMITS, treeTooLarge } from "../core/limits.js";
import { isRule3x3, type Rule3x3 } from "../rules/rule-3x3.js";
import type { TableRule } from "../rules/table.js";
import { FIRST_STAGE_IS_FULL, PARTIAL_TAGS } from "../wasm/assembly/tree-layout.js";
import { type Global, instantiate, type Memory } from "../wasm/instance.js";
import { wordCostOf, writeStateCount } from "./bits/kernel-rule.js";
import { compileRule, importsOfRule } from "./circuit/compile.js";
import { TableBlockStepper } from "./table/block-stepper.js";

export type LeapingRule = Rule3x3 | TableRule;

/** The exports of wasm/assembly/hashlife.ts. */
interface Kernels {
  memory: Memory;
  nodesLeft: Global;
  blocksStepped: Global;
  blockGenerations: Global;
  leap(root: NodeId, level: number, remainder: number, maxNodes: number, hasTable: boolean): NodeId;
  collectGarbage(root: NodeId, withAllResults: boolean): NodeId;
}

/** The work of the lookups for a result that was not cached, in the units of `World.work`. */
const WORK_PER_NODE = 60;
/** The work of unpacking a block and storing its result, without the steps between. */
const WORK_PER_BLOCK = 25;
/** One generation of a block costs as much as stepping this many words. */
const WORDS_PER_BLOCK_STEP = 12;
/** The work of a garbage collection, for each node that it keeps. */
const WORK_PER_KEPT_NODE = 25;
/** The nodes to allow before the first collection. With their hash table they take about 130 MB. */
const FIRST_NODE_LIMIT = 3 * 2 ** 20;

export class HashLife {
  private treeWork = 0;
  private readonly kernels: Kernels;
  private readonly tableStepper: TableBlockStepper | undefined;
  private readonly wordCost: number = 0;
  /** A length may not fit in a word, so each has a small number as its tag. Length 0 has tag 0. */
  private readonly tagsByLength = new Map([[0, 0]]);

  /**
   * HashLife takes over the store, since a garbage collection changes every node's id. It needs
   * collecting when it has more nodes than `nodeLimit`, which rises if most are still in use.
   */
  constructor(
    rule: LeapingRule,
    private readonly store: NodeStore,
    private nodeLimit = FIRST_NODE_LIMIT,
  ) {
    const { memory } = store;
    if (isRule3x3(rule)) {
      writeStateCount(rule.states, memory.buffer);
      this.wordCost = wordCostOf(rule);
    } else this.tableStepper = new TableBlockStepper(rule, store.bitPlanes);
    const stepTableBlock = (block: NodeId, generations: number) =>
      this.tableStepper!.step(store, block, generations);
    this.kernels = instantiate<Kernels>(code, memory, {
      ...STORE_IMPORTS,
      // The module imports both base cases, though a rule calls only one of them.
      ...(isRule3x3(rule)
        ? importsOfRule(compileRule(rule), memory)
        : { strips: { stepRows() {} } }),
      hashlife: { stepTableBlock },
    });
  }

  get work(): number {
    return this.treeWork + (this.tableStepper?.work ?? 0);
  }

  /**
   * Returns the root `length` generations later. To keep each call short, it pauses after computing
   * `maxNodes` results and returns undefined. Those results stay cached, so making the same call
   * again carries on from there.
   */
  leap(from: Root, length: number, maxNodes: number): Root | undefined {
    const { store, kernels, tagsByLength } = this;
    // The result is only the root's central half, and a pattern may grow by a cell a generation. So
    // the cells start within the central quarter, with a margin as wide as the leap is long.
    let start = padRoot(store, padRoot(store, from));
    while (SIDES[start.level - 3]! < length) start = padRoot(store, start);
    for (let level = BLOCK_LEVEL; level <= start.level; level++) {
      const partial = length % SIDES[level - 2]!;
      if (!tagsByLength.has(partial)) tagsByLength.set(partial, tagsByLength.size);
      store.words[PARTIAL_TAGS + level] = tagsByLength.get(partial)!;
      store.words[FIRST_STAGE_IS_FULL + level] = partial >= SIDES[level - 3]! ? 1 : 0;
    }
    const remainder = length % SIDES[BLOCK_LEVEL - 2]!;
    const root = kernels.leap(start.root, start.level, remainder, maxNodes, !!this.tableStepper);
    const nodesLeft = kernels.nodesLeft.value;
    this.treeWork +=
      (maxNodes - nodesLeft) * WORK_PER_NODE +
      kernels.blocksStepped.value * WORK_PER_BLOCK +
      kernels.blockGenerations.value * WORDS_PER_BLOCK_STEP * this.wordCost;
    return nodesLeft < 0 ? undefined : trimRoot(store, { root, level: start.level - 1 });
  }

  get needsCollecting(): boolean {
    return this.store.size > this.nodeLimit;
  }

  /** Frees the nodes that this root does not need. Every id changes, so it returns a new root. */
  collectGarbage({ root, level }: Root): Root {
    const { store, kernels } = this;
    // Cached results are dropped only if keeping them would leave the store over the limit.
    root = kernels.collectGarbage(root, true);
    if (store.size > LIMITS.treeNodes) root = kernels.collectGarbage(root, false);
    if (store.size > LIMITS.treeNodes) throw treeTooLarge();
    this.treeWork += store.size * WORK_PER_KEPT_NODE;
    this.nodeLimit = Math.max(this.nodeLimit, Math.min(2 * store.size, 1.5 * LIMITS.treeNodes));
    return { root, level };
  }
}
