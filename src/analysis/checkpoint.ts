import type { CellList } from "../cells/cell-list.js";
import { openAxes } from "../engine/engines.js";
import type { World } from "../engine/world.js";
import type { Ending, Moment } from "./ending.js";
import { Matcher } from "./matcher.js";
import { type Claim, prove } from "./proof.js";
import type { ShipSpotter } from "./ship.js";
import { isFlotilla, splitOffShips } from "./split.js";

/** A core that keeps coming back without a proof is part of something that grows. */
const PROOF_ATTEMPTS = 2;

/** A moment that each later generation is compared with. */
export class Checkpoint implements Moment {
  readonly generation: number;
  readonly cells: CellList;
  private readonly whole: Matcher;
  private readonly openAxes: { x: boolean; y: boolean };
  private readonly claim: Claim | undefined;
  private attempts = 0;

  constructor(
    world: World,
    private readonly spotter: ShipSpotter,
  ) {
    this.generation = world.generation;
    this.cells = world.cells();
    this.whole = new Matcher(this.cells);
    this.openAxes = openAxes(spotter.effort.universe);
    spotter.effort.handle(this.cells.length);
    if (spotter.effort.universe.bounded) return;

    const { leaving, core } = splitOffShips(world, spotter, this.cells);
    // The comparison of the whole finds a flotilla, as the one spaceship that it is.
    if (isFlotilla({ core, leaving })) return;
    this.claim = {
      generation: this.generation,
      cells: this.cells,
      core: new Matcher(core),
      leaving,
    };
  }

  /** The ending, if the world is this moment again, in the same place or another. */
  repeatIn(world: World): Ending | undefined {
    const shift = this.whole.shiftTo(world, this.openAxes);
    this.charge(this.whole);
    if (!shift) return undefined;
    const { generation, cells } = this;
    const period = world.generation - generation;
    return { generation, cells, period, shift, leaving: [], strays: [], fired: [], clear: this };
  }

  /** Whether this moment's core is back, which makes `proveBy` worth its cost. */
  coreIsBackIn(world: World): boolean {
    if (!this.claim || this.attempts === PROOF_ATTEMPTS) return false;
    const isBack = this.claim.core.isWithin(world);
    this.charge(this.claim.core);
    return isBack;
  }

  proveBy(generation: number): Promise<Ending | undefined> {
    this.attempts++;
    return prove(this.claim!, generation - this.generation, this.spotter);
  }

  private charge(matcher: Matcher): void {
    this.spotter.effort.handle(matcher.looks);
    matcher.looks = 0;
  }
}
