import type { Box } from "../../core/geometry.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { ACTIVATED_AT, CELLS, POPULATION, STRIDE } from "../../wasm/assembly/bits-layout.js";
import { type BlockIndex, Blocks, FIRST_CAPACITY } from "../memory/blocks.js";
import { CellBits } from "./cell-bits.js";
import { bitPlanesOf } from "./kernel-rule.js";

/**
 * The plane's blocks under a 3x3 rule, each of which holds two generations as bits. A `parity` is 0
 * for a block's even generation, and 1 for its odd one. wasm/assembly/bits-layout.ts has the
 * layout.
 */
export class PlaneBlocks extends Blocks {
  readonly bits: CellBits;
  /** A block that is not part of the plane, in which a kernel can work. */
  private readonly scratch: BlockIndex;
  /** Whether every block's population is up to date. */
  private isCounted = true;
  /** The distance in words from a block's even generation to its odd one. */
  private readonly oddOffset: number;

  constructor(
    rules: Rule3x3[],
    private readonly firstGeneration: number,
    private readonly approximatesWork: boolean,
  ) {
    const oddOffset = bitPlanesOf(rules[0]!.states) * STRIDE;
    const wordsPerBlock = CELLS + 2 * oddOffset;
    const bits = new CellBits(rules, STRIDE, FIRST_CAPACITY * wordsPerBlock);
    super(bits, wordsPerBlock);
    this.bits = bits;
    this.oddOffset = oddOffset;
    this.scratch = this.allocate();
  }

  /** Steps on from a generation, and returns the work done, in rows. */
  step(generation: number): number {
    const { approximatesWork } = this;
    const kernels = this.bits.kernels(generation);
    this.isCounted = !approximatesWork;
    const isFirstStep = generation === this.firstGeneration;
    return kernels.stepPlane(generation + 1, isFirstStep, approximatesWork, this.scratch);
  }

  /** The index of the word that holds the block's top row. */
  indexOf(block: BlockIndex, parity: number): number {
    return block + CELLS + parity * this.oddOffset;
  }

  /** Block 0 gives the population of the whole plane. */
  populationOf(block: BlockIndex, parity: number): number {
    this.count();
    return this.bits.words[block + POPULATION + parity]!;
  }

  listLive(parity: number): BlockIndex[] {
    this.count();
    return this.listWith(POPULATION + parity);
  }

  bounds(parity: number): Box | undefined {
    this.count();
    this.bits.kernels().findPlaneBounds(this.wordsPerBlock, this.end, parity);
    return this.bits.readBounds({ x: 0, y: 0 });
  }

  protected initialise(block: BlockIndex): void {
    this.bits.words[block + ACTIVATED_AT] = this.firstGeneration - 1;
  }

  private count(): void {
    if (!this.isCounted) this.bits.kernels().countPlane(this.wordsPerBlock, this.end, this.scratch);
    this.isCounted = true;
  }
}
