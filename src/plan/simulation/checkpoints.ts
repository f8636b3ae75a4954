// Copies of a world at some of its generations, so that a simulation can go back without starting
// from generation 0.
//
// A copy is saved each time that a set amount of work has been done, so the checkpoints are dense
// where the world is dear to run, and no seek has much to do again. When there are too many, or
// they take too much memory, every other one is dropped and the amount of work is doubled:
//
//   generations ->   |  a  b  c  d  e  f  g  h      full
//                    |     b     d     f     h      thinned
//                    |     b     d     f     h     i     j
import { copyToBlocks } from "../../cells/builder.js";
import type { Pattern } from "../../cells/pattern.js";
import { estimateBytes, serialiseCells, type SerialisedCells } from "../../cells/serialise.js";
import { buildTree } from "../../cells/tree-build.js";
import type { World } from "../../world/world.js";

export interface Checkpoint {
  generation: number;
  cells: SerialisedCells;
}

export interface CheckpointLimits {
  maxCount: number;
  maxBytes: number;
  /** The work between two checkpoints at first, in the units of `World.work`. */
  minWork: number;
}

/** `minWork` takes about a hundredth of a second. */
export const CHECKPOINT_LIMITS: CheckpointLimits = {
  maxCount: 256,
  maxBytes: 32 * 2 ** 20,
  minWork: 2_000_000,
};

/** Even a step of a tiny world, which counts almost no work, takes about as long as this much. */
const WORK_PER_STEP = 500;
/** A copy is not made again until the run has done this much work for each of its bytes. */
const WORK_PER_BYTE_COPIED = 8;

export class Checkpoints {
  /** In the order of their generations. */
  private saved: Checkpoint[] = [];
  private workBetween: number;
  private workSinceLast = 0;

  constructor(
    private readonly pattern: Pattern,
    private readonly limits: CheckpointLimits,
  ) {
    this.workBetween = limits.minWork;
  }

  get byteLength(): number {
    return this.saved.reduce((sum, { cells }) => sum + estimateBytes(cells), 0);
  }

  /** Finds the latest checkpoint that is not after the generation. */
  findBefore(generation: number): Checkpoint | undefined {
    return this.saved.findLast((checkpoint) => checkpoint.generation <= generation);
  }

  /** Counts the checkpoints after one generation, up to and including another. */
  countBetween(after: number, upTo: number): number {
    return this.saved.filter(({ generation }) => generation > after && generation <= upTo).length;
  }

  /** Records that the world has advanced at the cost of this work, and saves it if that is due. */
  record(world: World, work: number): void {
    this.workSinceLast += work + WORK_PER_STEP;
    // HashLife may work for several calls before it moves at all.
    const hasMoved = world.generation > (this.saved.at(-1)?.generation ?? 0);
    if (this.workSinceLast < this.workBetween || !hasMoved) return;
    this.workSinceLast = 0;
    const cells = this.copyCells(world);
    this.workBetween = Math.max(this.workBetween, WORK_PER_BYTE_COPIED * estimateBytes(cells));
    this.saved.push({ generation: world.generation, cells });
    while (this.saved.length > this.limits.maxCount || this.byteLength > this.limits.maxBytes) {
      this.saved = this.saved.filter((_, index) => index % 2 === 1);
      this.workBetween *= 2;
    }
  }

  private copyCells(world: World): SerialisedCells {
    const { states } = this.pattern.rule;
    const { anchor } = this.pattern.cells;
    // HashLife's own store also holds all that it has cached, so only the live tree is copied.
    const cells = world.tree
      ? buildTree(world.tree, states, anchor)
      : copyToBlocks(world, states, anchor);
    return serialiseCells(cells, states);
  }
}
