import { LIMITS, planeTooLarge } from "../core/limits.js";
import type { World } from "../engine/world.js";

/** Smaller patterns are not judged: a methuselah can spread this fast for a while. */
const BLOCKS_TO_JUDGE = 600;
/**
 * Growth by this factor while the generation doubles counts as spreading. In all directions it
 * would be 4.
 */
const SPREADING = 3;
/** How far over the limit the forecast must be. */
const SAFETY = 4;

/**
 * Refuses early a pattern that is filling the plane, which would take minutes to meet its limit.
 */
export class GrowthWatch {
  private blocks = Infinity;
  private doublingsSpreading = 0;

  constructor(private readonly lastGeneration: number) {}

  /** To be called after every step. It looks when the generation is a power of two. */
  check(world: World): void {
    const { generation, blocksInUse } = world;
    if ((generation & (generation - 1)) !== 0 || blocksInUse === undefined) return;
    this.doublingsSpreading =
      blocksInUse >= SPREADING * this.blocks ? this.doublingsSpreading + 1 : 0;
    this.blocks = blocksInUse;
    if (this.doublingsSpreading < 2 || blocksInUse < BLOCKS_TO_JUDGE) return;
    const longer = this.lastGeneration / generation;
    if (blocksInUse * longer * longer > SAFETY * LIMITS.planeBlocks)
      throw planeTooLarge("is on course to outgrow");
  }
}
