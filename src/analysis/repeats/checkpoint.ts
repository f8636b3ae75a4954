import type { CellList } from "../../cells/cell-list.js";
import { effectiveRulesOf, isUniformPlane, shiftableAxesOf } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import type { ShipDetector } from "../ships/ship.js";
import { isFlotilla, splitOffShips } from "../ships/split.js";
import { type Claim, type Ending, type Moment, proveEnding } from "./ending.js";

/** If the core has come back this often and no proof held, the pattern is taken to be growing. */
const PROOF_ATTEMPTS = 2;

/** A moment that each later generation is compared with. */
export class Checkpoint implements Moment {
  readonly generation: number;
  readonly cells: CellList;
  private readonly whole: Matcher;
  private readonly freeAxes: { x: boolean; y: boolean };
  /** The same cells have the same future only under the same one of the rules that take turns. */
  private readonly turns: number;
  private readonly claim: Claim | undefined;
  private attempts = 0;

  constructor(
    world: World,
    private readonly spotter: ShipDetector,
  ) {
    this.generation = world.generation;
    this.cells = listCells(world);
    this.whole = new Matcher(this.cells);
    const { universe } = spotter.budget;
    this.freeAxes = shiftableAxesOf(universe);
    this.turns = effectiveRulesOf(universe.rule, universe.topology).length;
    spotter.budget.chargeCells(this.cells.length);
    if (!isUniformPlane(universe)) return;

    const { leaving, core } = splitOffShips(world, spotter, this.cells);
    // Ships that fly together need no proof: `repeatIn` finds them, as one spaceship.
    if (isFlotilla({ core, leaving })) return;
    this.claim = {
      generation: this.generation,
      cells: this.cells,
      core: new Matcher(core),
      leaving,
    };
  }

  /** The ending, if the world has exactly this moment's cells again, moved or not. */
  repeatIn(world: World): Ending | undefined {
    if ((world.generation - this.generation) % this.turns !== 0) return undefined;
    const shift = this.whole.shiftTo(world, this.freeAxes);
    this.charge(this.whole);
    if (!shift) return undefined;
    const { generation, cells } = this;
    const period = world.generation - generation;
    return {
      generation,
      cells,
      period,
      shift,
      leaving: [],
      escaping: [],
      fired: [],
      separated: this,
    };
  }

  /** A cheap test of whether `proveBy` is worth trying: the world has this moment's core again. */
  coreIsBackIn(world: World): boolean {
    if (!this.claim || this.attempts === PROOF_ATTEMPTS) return false;
    const isBack = this.claim.core.isWithin(world);
    this.charge(this.claim.core);
    return isBack;
  }

  proveBy(generation: number): Promise<Ending | undefined> {
    this.attempts++;
    return proveEnding(this.claim!, generation - this.generation, this.spotter);
  }

  private charge(matcher: Matcher): void {
    this.spotter.budget.chargeCells(matcher.looks);
    matcher.looks = 0;
  }
}
