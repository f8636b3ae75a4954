// Gosper's HashLife. The middle of a square of side 2^n, up to 2^(n-2) generations on, depends on
// that square alone. So it is worked out once, from thirteen squares of half the side, and noted in
// the node for wherever and whenever the same square turns up again.
//
// A leap may have any length. At each level it needs only two futures of a node: the full one, and
// the one after the leap's length modulo that. A node has room for both, so an odd leap costs about
// as much as a power of two.
import code from "#wasm/hashlife";
import { type NodeId, type NodeStore, SIDES, STORE_IMPORTS } from "../cells/node-store.js";
import { padRoot, type Root, trimRoot } from "../cells/tree-build.js";
import { BLOCK_LEVEL } from "../cells/tree-cells.js";
import { LIMITS, treeTooLarge } from "../core/limits.js";
import { isNearestRule, type NearestRule } from "../rules/nearest.js";
import type { TableRule } from "../rules/table.js";
import { PART_TAGS, STARTS_FULL } from "../wasm/assembly/tree-layout.js";
import { type Global, instanceOf, type Memory } from "../wasm/instance.js";
import { wordCost, writeRules } from "./bits/kernel-rule.js";
import { TableLeafStep } from "./table/table-leaf-step.js";

export type LeapingRule = NearestRule | TableRule;

/** See hashlife.ts and collect.ts in wasm/assembly/. */
interface Descent {
  memory: Memory;
  nodesLeft: Global;
  blocks: Global;
  blockGenerations: Global;
  leap(
    root: NodeId,
    level: number,
    generations: number,
    maxNodes: number,
    hasTable: boolean,
  ): NodeId;
  collect(root: NodeId, keepsAllNotes: boolean): NodeId;
}

/** In the units of `World.work`: the lookups for a node whose future is not noted yet. */
const WORK_PER_NODE = 60;
const WORK_PER_BLOCK = 25;
/** A generation of a block costs as much as stepping this many words. */
const WORDS_PER_BLOCK = 12;
/** Squares that are kept before the first collection: about 130 MB with their table. */
const USUAL_ROOM = 3 * 2 ** 20;

export class HashLife {
  private treeWork = 0;
  private readonly descent: Descent;
  private readonly table: TableLeafStep | undefined;
  private readonly wordCost: number = 0;
  private readonly tagsByLength = new Map([[0, 0]]);

  /**
   * It takes the store for its own. It collects when that has more squares than `room`, which grows if most
   * are still needed.
   */
  constructor(
    rule: LeapingRule,
    private readonly squares: NodeStore,
    private room = USUAL_ROOM,
  ) {
    if (isNearestRule(rule)) {
      writeRules([rule], squares.memory.buffer);
      this.wordCost = wordCost(rule);
    } else this.table = new TableLeafStep(rule, squares.digits);
    const tableMiddleAfter = (block: NodeId, generations: number) =>
      this.table!.after(squares, block, generations);
    const imports = { ...STORE_IMPORTS, hashlife: { tableMiddleAfter } };
    this.descent = instanceOf<Descent>(code, squares.memory, imports);
  }

  get work(): number {
    return this.treeWork + (this.table?.work ?? 0);
  }

  /**
   * The root `length` generations on. After working out `maxNodes` futures it pauses and gives
   * undefined. What it has found is noted, so the same call again goes on from there.
   */
  leap(from: Root, length: number, maxNodes: number): Root | undefined {
    const { squares, descent, tagsByLength } = this;
    // The cells must stay inside the middle half, and they may move a cell in each generation.
    let start = padRoot(squares, padRoot(squares, from));
    while (SIDES[start.level - 3]! < length) start = padRoot(squares, start);
    for (let level = BLOCK_LEVEL; level <= start.level; level++) {
      const part = length % SIDES[level - 2]!;
      if (!tagsByLength.has(part)) tagsByLength.set(part, tagsByLength.size);
      squares.words[PART_TAGS + level] = tagsByLength.get(part)!;
      squares.words[STARTS_FULL + level] = part >= SIDES[level - 3]! ? 1 : 0;
    }
    const inBlock = length % SIDES[BLOCK_LEVEL - 2]!;
    const root = descent.leap(start.root, start.level, inBlock, maxNodes, !!this.table);
    const nodesLeft = descent.nodesLeft.value;
    this.treeWork +=
      (maxNodes - nodesLeft) * WORK_PER_NODE +
      descent.blocks.value * WORK_PER_BLOCK +
      descent.blockGenerations.value * WORDS_PER_BLOCK * this.wordCost;
    return nodesLeft < 0 ? undefined : trimRoot(squares, { root, level: start.level - 1 });
  }

  get isFull(): boolean {
    return this.squares.size > this.room;
  }

  /** Frees what `kept` does not need. Every square gets a new number, so it returns that root's. */
  collectGarbage({ root, level }: Root): Root {
    const { squares, descent } = this;
    root = descent.collect(root, true);
    if (squares.size > LIMITS.treeNodes) root = descent.collect(root, false);
    if (squares.size > LIMITS.treeNodes) throw treeTooLarge();
    this.treeWork += squares.size * WORK_PER_BLOCK;
    this.room = Math.max(this.room, Math.min(2 * squares.size, 1.5 * LIMITS.treeNodes));
    return { root, level };
  }
}
