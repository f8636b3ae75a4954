import type { CellList } from "../../cells/cell-list.js";
import { effectiveRulesOf, isUniformPlane, shiftableAxesOf } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher, type Moment } from "../common/matcher.js";
import type { ShipDetector } from "../ships/ship.js";
import { isFlotilla, splitOffShips } from "../ships/split.js";
import { type Ending, proveEnding, type SplitMoment } from "./ending.js";

/** If the core has come back this often and no proof held, the pattern is taken to be growing. */
const MAX_PROOF_ATTEMPTS = 2;

/**
 * A moment that a search compares each later generation with, in two ways. If all of its cells come
 * back and there are no others, the pattern plainly repeats. If only its core comes back, as when
 * gliders fly off or a gun fires, the pattern may repeat, and `proveEnding` decides.
 */
export class Baseline implements Moment {
  readonly generation: number;
  readonly cells: CellList;
  private readonly allCells: Matcher;
  private readonly shiftableAxes: { x: boolean; y: boolean };
  /**
   * How many rules take turns, which is two for some rules with B0. The same cells have the same
   * future only if it is the same rule's turn.
   */
  private readonly ruleCount: number;
  /** This is undefined if only an exact repeat is looked for. */
  private readonly split: SplitMoment | undefined;
  private proofAttempts = 0;

  constructor(
    world: World,
    private readonly detector: ShipDetector,
  ) {
    const { budget } = detector;
    const { universe } = budget;
    this.generation = world.generation;
    this.cells = listCells(world);
    this.allCells = new Matcher(this.cells);
    this.shiftableAxes = shiftableAxesOf(universe);
    this.ruleCount = effectiveRulesOf(universe.rule, universe.topology).length;
    budget.chargeCells(this.cells.length);
    if (!isUniformPlane(universe)) return;

    const split = splitOffShips(world, detector, this.cells);
    // Ships that fly together need no proof: `findExactRepeat` finds them, as one spaceship.
    if (isFlotilla(split)) return;
    this.split = {
      generation: this.generation,
      cells: this.cells,
      core: new Matcher(split.core),
      leaving: split.leaving,
    };
  }

  /** Returns the ending if the world has exactly this moment's cells again, moved or not. */
  findExactRepeat(world: World): Ending | undefined {
    const { generation, cells } = this;
    const period = world.generation - generation;
    if (period % this.ruleCount !== 0) return undefined;
    const shift = this.allCells.findShift(world, this.shiftableAxes);
    this.chargeComparisons(this.allCells);
    if (!shift) return undefined;
    const noShips = { leaving: [], escaping: [], fired: [] };
    return { generation, cells, period, shift, ...noShips, separated: this };
  }

  /** Whether the world has this moment's core again: a cheap test to make before `tryProof`. */
  hasCoreReturned(world: World): boolean {
    if (!this.split || this.proofAttempts === MAX_PROOF_ATTEMPTS) return false;
    const hasReturned = this.split.core.isWithin(world);
    this.chargeComparisons(this.split.core);
    return hasReturned;
  }

  /** Tries to prove an ending, given the generation at which the core was seen to return. */
  tryProof(returnedAt: number): Promise<Ending | undefined> {
    this.proofAttempts++;
    return proveEnding(this.split!, returnedAt - this.generation, this.detector);
  }

  private chargeComparisons(matcher: Matcher): void {
    this.detector.budget.chargeCells(matcher.comparisons);
    matcher.comparisons = 0;
  }
}
