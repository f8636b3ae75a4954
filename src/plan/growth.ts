import { treeOf } from "../cells/tree-build.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { grouped } from "../core/text.js";
import type { World } from "../engine/world.js";

/** Smaller patterns are not judged: a methuselah can spread this fast for a while. */
const BLOCKS_TO_JUDGE = 600;
const SQUARES_TO_JUDGE = 100_000;
/**
 * Growth by this factor while the generation doubles counts as spreading. In all directions it
 * would be 4.
 */
const SPREADING = 3;
/** How far over the limit the forecast must be. */
const SAFETY = 4;

/** Tells early that a pattern is filling the plane, which would take minutes to meet its limit. */
export class GrowthWatch {
  private last = { generation: 0, size: Infinity, isTree: false };
  private doublingsSpreading = 0;

  constructor(
    private readonly lastGeneration: number,
    private readonly states: number,
  ) {}

  /** To be called after every step. It looks each time that the generation has doubled. */
  isOutgrowing({ generation, blocksInUse, tree }: World): boolean {
    const { last } = this;
    if (generation <= 0 || generation < 2 * last.generation) return false;
    // A copy has only the squares that are in use.
    const size = tree ? treeOf(tree, this.states, tree.anchor).squares.size : blocksInUse;
    if (size === undefined) return false;
    const isTree = tree !== undefined;
    if (isTree === last.isTree) {
      const doublings = generation / (2 * last.generation);
      const isSpreading = size >= SPREADING * last.size * doublings * doublings;
      this.doublingsSpreading = isSpreading ? this.doublingsSpreading + 1 : 0;
    }
    this.last = { generation, size, isTree };
    if (this.doublingsSpreading < 2 || size < (isTree ? SQUARES_TO_JUDGE : BLOCKS_TO_JUDGE))
      return false;
    const longer = this.lastGeneration / generation;
    return size * longer * longer > SAFETY * (isTree ? LIMITS.treeSquares : LIMITS.planeBlocks);
  }
}

/** In the units of `World.work`: a few seconds' worth, and the cost of even the smallest step. */
const PATIENCE = 300_000_000;
const WORK_PER_STEP = 60;

/** A board cannot leap. So it gets past `LIMITS.steps` only if it soon turns out to repeat. */
export function checkPatience(lastGeneration: number, work: number, steps: number): void {
  if (lastGeneration < LIMITS.steps || work + steps * WORK_PER_STEP <= PATIENCE) return;
  throw new LifeError(
    "limit",
    `the board does not soon repeat, so it cannot be run past the limit of ${grouped(LIMITS.steps)} ticks`,
    "Use --grid none, which can leap, or a smaller --from or --ticks.",
  );
}
