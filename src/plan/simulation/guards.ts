// Two guards that end a hopeless run early: one for growth, and one for sheer length.
import { buildTree } from "../../cells/tree-build.js";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import type { World } from "../../world/world.js";

/** A pattern with fewer blocks is never refused. A methuselah can spread fast for a while. */
const MIN_BLOCKS_TO_REFUSE = 600;
/**
 * A pattern is spreading if it grows by this factor while the generation doubles. Steady growth in
 * all directions would give a factor of 4.
 */
const SPREADING_FACTOR = 3;
/** The predicted size must be over the limit by this factor before a run is refused. */
const SAFETY_FACTOR = 4;
/** A pattern with more distinct quadtree nodes per block than this does not repeat itself. */
const CHAOTIC_NODES_PER_BLOCK = 2;
const ORIGIN = { x: 0, y: 0 };

/** The work, in the units of `World.work`, that a very long run gets: a second or two. */
const STEP_BUDGET = 300_000_000;
/** What even the smallest step costs, in the same units. */
const WORK_PER_STEP = 60;

/**
 * Predicts that a pattern will fill the plane, which could otherwise take minutes to meet the limit
 * on blocks.
 *
 * The guard counts the occupied blocks each time that the generation has doubled. If they have at
 * least tripled twice running, it assumes that they grow with the square of time. For example, 700
 * blocks at generation 1,000 would be 7,000,000 at generation 100,000, which is far over the limit.
 *
 * HashLife copes well with growth that repeats itself, such as a spacefiller's. So if the run
 * `canLeap`, the guard objects only if the distinct nodes are many and are spreading too.
 */
export class GrowthGuard {
  private previous = { generation: 0, blocks: Infinity, nodes: Infinity };
  /** For how many samples in a row the pattern has been spreading. */
  private spreadingSamples = 0;
  private readonly canLeap: boolean;

  constructor(
    private readonly lastGeneration: number,
    private readonly states: number,
    { canLeap }: { canLeap: boolean },
  ) {
    this.canLeap = canLeap;
  }

  /** Call this after every step or leap. It returns at once unless a sample is due. */
  willOutgrowPlane(world: World): boolean {
    const { previous } = this;
    const { generation, tree } = world;
    // A leap may end just short of a doubling, and the next one would take eight times the work.
    if (generation === 0 || generation < (tree ? 1.75 : 2) * previous.generation) return false;
    const blocks = world.blocksInUse ?? tree?.blockCount();
    if (blocks === undefined) return false;
    // The generation has seldom exactly doubled, so the growth to expect is scaled to match.
    const overshoot = generation / (2 * previous.generation || generation);
    const hasSpread = (now: number, before: number) =>
      now >= SPREADING_FACTOR * before * overshoot * overshoot;
    this.spreadingSamples = hasSpread(blocks, previous.blocks) ? this.spreadingSamples + 1 : 0;
    this.previous = { generation, blocks, nodes: Infinity };
    if (this.spreadingSamples === 0) return false;

    const timeFactor = this.lastGeneration / generation;
    const predictedBlocks = blocks * timeFactor * timeFactor;
    if (predictedBlocks <= SAFETY_FACTOR * LIMITS.planeBlocks) return false;
    const isSure = this.spreadingSamples >= 2 && blocks >= MIN_BLOCKS_TO_REFUSE;
    if (!this.canLeap) return isSure;
    if (tree && tree.store.size <= CHAOTIC_NODES_PER_BLOCK * blocks) return false;
    // The nodes are counted in a copy of the tree, which has only those that are in use.
    const nodes = buildTree(tree ?? world, this.states, tree?.anchor ?? ORIGIN).store.size;
    this.previous.nodes = nodes;
    return isSure && nodes > CHAOTIC_NODES_PER_BLOCK * blocks && hasSpread(nodes, previous.nodes);
  }
}

/**
 * A world that cannot leap can get past `LIMITS.steps` only by repeating, so that whole cycles are
 * skipped. Call this while such a world has not repeated. It throws once the budget is spent.
 */
export function checkStepBudget(lastGeneration: number, work: number, steps: number): void {
  if (lastGeneration < LIMITS.steps || work + steps * WORK_PER_STEP <= STEP_BUDGET) return;
  throw new LifeError(
    "limit",
    `the world does not soon repeat, so it cannot be run past the limit of ${withCommas(LIMITS.steps)} ticks`,
    "Use a smaller --from or --ticks. Most rules can leap under --grid none.",
  );
}
