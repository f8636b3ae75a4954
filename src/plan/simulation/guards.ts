import { buildTree } from "../../cells/tree-build.js";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import type { World } from "../../world/world.js";

/** Smaller patterns are not judged: a methuselah can spread this fast for a while. */
const BLOCKS_TO_JUDGE = 600;
/**
 * Growth by this factor while the generation doubles counts as spreading. In all directions it
 * would be 4.
 */
const SPREADING = 3;
/** How far over the limit the forecast must be. */
const SAFETY = 4;
/** A pattern with more different squares than this for each block does not repeat itself. */
const CHAOS = 2;
const NO_PLACE = { x: 0, y: 0 };

/** Tells early that a pattern is filling the plane, which would take minutes to meet its limit. */
export class GrowthGuard {
  private last = { generation: 0, blocks: Infinity, squares: Infinity };
  private doublingsSpreading = 0;

  /** In a run that `canLeap`, growth that repeats itself is cheap, and is let be. */
  constructor(
    private readonly lastGeneration: number,
    private readonly states: number,
    private readonly canLeap: boolean,
  ) {}

  /** To be called after every step. It looks each time that the generation has doubled. */
  willOutgrowPlane(world: World): boolean {
    const { last } = this;
    const { generation, tree } = world;
    // A leap may end just short of a doubling, and the next would take eight times the work.
    if (generation === 0 || generation < (tree ? 1.75 : 2) * last.generation) return false;
    const blocks = world.blocksInUse ?? tree?.blockCount();
    if (blocks === undefined) return false;
    const overshoot = generation / (2 * last.generation || generation);
    const hasSpread = (now: number, before: number) =>
      now >= SPREADING * before * overshoot * overshoot;
    this.doublingsSpreading = hasSpread(blocks, last.blocks) ? this.doublingsSpreading + 1 : 0;
    this.last = { generation, blocks, squares: Infinity };

    const longer = this.lastGeneration / generation;
    if (this.doublingsSpreading === 0 || blocks * longer * longer <= SAFETY * LIMITS.planeBlocks)
      return false;
    const isSure = this.doublingsSpreading >= 2 && blocks >= BLOCKS_TO_JUDGE;
    if (!this.canLeap) return isSure;
    if (tree && tree.store.size <= CHAOS * blocks) return false;
    // A copy has only the squares that are in use.
    const squares = buildTree(tree ?? world, this.states, tree?.anchor ?? NO_PLACE).store.size;
    this.last.squares = squares;
    return isSure && squares > CHAOS * blocks && hasSpread(squares, last.squares);
  }
}

/** In the units of `World.work`: a second or two, and the cost of even the smallest step. */
const PATIENCE = 300_000_000;
const WORK_PER_STEP = 60;

/** A world that cannot leap gets past `LIMITS.steps` only if it soon turns out to repeat. */
export function checkStepBudget(lastGeneration: number, work: number, steps: number): void {
  if (lastGeneration < LIMITS.steps || work + steps * WORK_PER_STEP <= PATIENCE) return;
  throw new LifeError(
    "limit",
    `the world does not soon repeat, so it cannot be run past the limit of ${withCommas(LIMITS.steps)} ticks`,
    "Use a smaller --from or --ticks. Most rules can leap under --grid none.",
  );
}
