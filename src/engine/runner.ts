// Runs the plane on whichever engine is doing better, by counted work.
//
// Stepping costs by the area that is active, and HashLife by what it has not seen before. So a soup
// is best stepped, and a machine or a breeder is best leapt. Only a soup that is burning out shows
// what it is. Otherwise the runner tries HashLife when enough of the run is left to repay a failed try.
// While it leaps, it now and then steps a copy for a few generations to learn what that would cost.
import type { Cells, LiveCells } from "../cells/cells.js";
import type { Point } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import { isNearestRule } from "../rules/nearest.js";
import { isTableRule } from "../rules/table.js";
import { PLANE } from "../rules/topology.js";
import { canStep, MAX_STEPS } from "../world/stepping-limits.js";
import { effectiveRulesOf, isUniformPlane, type Universe } from "../world/universe.js";
import type { World } from "../world/world.js";
import { startWorld } from "./engines.js";
import type { LeapingRule } from "./hashlife.js";
import { LeapingWorld } from "./leaping-world.js";

/** In the units of `World.work`, of which about 200 million take a second. */
const WORK_TO_MOVE_A_CELL = 6;
const MIN_WORK_TO_JUDGE = 4_000_000;
/** A low guess at stepping a generation, for a pattern that is mostly at rest. */
const CALM_WORK_PER_CELL = 1 / 64;
/** HashLife starts slowly, so it may fall behind by this share of what is left of the run. */
const HEAD_START = 1 / 16;
/** Neither that nor what it has saved counts for more, so that a change in the pattern soon tells. */
const MAX_LEAD = 100_000_000;
/** HashLife is judged after this many times the work of moving the cells between engines. */
const MOVES_TO_JUDGE = 6;
/** It is tried when the run has this many times a try's work left, and as much after a failure. */
const TRIES_TO_REPAY = 8;
/** Shorter leaps gain too little, unless a generation takes at least this much work. */
const SHORTEST_LEAP = 8;
const HEAVY_GENERATION = 200_000;
/** A soup has more cells than this in a block, and loses this share of them as the generation doubles. */
const [DENSE, BURNING_OUT] = [128, 0.04];
/**
 * A unit of HashLife's work counts for this many of stepping bits. It takes two or three times as long, but
 * leaps get cheaper as a run goes on.
 */
const SLOWNESS_OF_LEAPS = 1.5;
const GENERATIONS_TO_MEASURE = 6;
/** While HashLife is this many times as fast, stepping is not measured again. */
const CLEAR_WIN = 4;

/** The rule to give a runner. Undefined if the universe cannot leap. */
export function leapingRuleOf(universe: Universe): LeapingRule | undefined {
  const rule = effectiveRulesOf(universe.rule, universe.topology)[0]!;
  return isUniformPlane(universe) && (isNearestRule(rule) || isTableRule(rule)) ? rule : undefined;
}

export class Runner {
  world: World;
  /** As `World.work`, on all its worlds together. */
  work = 0;
  private readonly anchor: Point;
  /** The world's work and generation when it was last judged. */
  private since = { work: 0, generation: 0 };
  /** The world when its generation had last doubled. */
  private doubled: { generation: number; population: number; isBurningOut: boolean };
  private judgeAt = 0;
  /** The work that HashLife has saved, against stepping. */
  private lead = 0;
  /** The work of stepping a generation, when it was last measured. */
  private steppingRate = 0;
  private steppedFrom = 0;
  private failures = 0;

  /** `first` is the first generation that will be asked for, and `end` lies beyond the last. */
  constructor(
    private readonly rule: LeapingRule,
    cells: Cells,
    first: number,
    private readonly end: number,
  ) {
    this.anchor = cells.anchor;
    const { population } = cells;
    this.doubled = { generation: 0, population, isBurningOut: false };
    // Before any step, half a unit for each cell is a fair guess at a generation's work.
    const isFar =
      first >= SHORTEST_LEAP &&
      this.repays(population, (first * population) / 2) &&
      population <= DENSE * cells.blockCount();
    this.world =
      isFar || !canStep(cells)
        ? new LeapingWorld(rule, cells, 0, this.anchor)
        : this.stepped(cells, 0);
    this.judgeAt = isFar ? workToJudge(population) : 0;
  }

  get generation(): number {
    return this.world.generation;
  }

  /** As `World.advance`. It may replace `world`. */
  advance(limit: number): void {
    const { world } = this;
    const before = world.work;
    world.advance(limit);
    this.work += world.work - before;
    if (world instanceof LeapingWorld) {
      if (world.work >= this.judgeAt) this.judgeLeaping(world);
    } else if (this.hasOutgrownSteps()) this.leap();
    else if (world.generation - this.since.generation >= GENERATIONS_TO_MEASURE)
      this.judgeStepping(limit);
  }

  private stepped(cells: LiveCells, generation: number): World {
    return startWorld({ rule: this.rule, topology: PLANE }, cells, generation, true);
  }

  private leap(): void {
    const { world } = this;
    this.judgeAt = workToJudge(world.population());
    this.world = new LeapingWorld(this.rule, world, world.generation, this.anchor);
    this.since = { work: 0, generation: world.generation };
    this.lead = 0;
  }

  private hasOutgrownSteps(): boolean {
    const { blocksInUse = 0, generation } = this.world;
    return blocksInUse > 0.95 * LIMITS.planeBlocks || generation - this.steppedFrom > MAX_STEPS / 2;
  }

  private judgeStepping(limit: number): void {
    const { world, since } = this;
    const { work, generation } = world;
    // A generation costs something even when no block is active.
    const rate = 10 + (work - since.work) / (generation - since.generation);
    this.since = { work, generation };
    if (work < this.judgeAt || (limit - generation < SHORTEST_LEAP && rate < HEAVY_GENERATION))
      return;
    if (
      !this.isBurningOut(world) &&
      this.repays(world.population(), rate * (this.end - generation))
    )
      this.leap();
  }

  private isBurningOut(world: World): boolean {
    const { generation } = world;
    if (generation >= 2 * this.doubled.generation) {
      const population = world.population();
      const isBurningOut = population < (1 - BURNING_OUT) * this.doubled.population;
      this.doubled = { generation, population, isBurningOut };
    }
    return this.doubled.isBurningOut;
  }

  private repays(population: number, workLeft: number): boolean {
    return workLeft > Math.max(MIN_WORK_TO_JUDGE, TRIES_TO_REPAY * workToMove(population));
  }

  private judgeLeaping(world: LeapingWorld): void {
    const { work, generation, tree } = world;
    this.judgeAt = Math.max(2 * work, work + MIN_WORK_TO_JUDGE);
    const { population } = tree;
    // Measuring is dear, and could change nothing while even a calm pattern's head start lasts.
    const isEarly = work < this.headStart(population * CALM_WORK_PER_CELL);
    if (isEarly || work < workToMove(population) || !canStep(tree)) return;

    const passed = generation - this.since.generation;
    const spent = (work - this.since.work) * (isNearestRule(this.rule) ? SLOWNESS_OF_LEAPS : 1);
    if (this.steppingRate * passed < CLEAR_WIN * spent)
      this.steppingRate = rateOf(this.stepped(world, generation));
    const rate = this.steppingRate;
    const saved = rate * passed - spent;
    this.lead = Math.min(this.lead + saved, MAX_LEAD);
    this.since = { work, generation };
    if (this.lead + this.headStart(rate) * (this.failures + 1) >= 0) return;

    this.failures++;
    // The copy has run ahead, perhaps past a generation that is wanted.
    this.world = this.stepped(world, generation);
    this.since = { work: 0, generation };
    this.steppedFrom = generation;
    this.judgeAt = (TRIES_TO_REPAY / 2) * work;
  }

  private headStart(rate: number): number {
    return Math.min(rate * (this.end - this.world.generation) * HEAD_START, MAX_LEAD);
  }
}

function workToMove(population: number): number {
  return MOVES_TO_JUDGE * WORK_TO_MOVE_A_CELL * population;
}

function workToJudge(population: number): number {
  return Math.max(MIN_WORK_TO_JUDGE, workToMove(population));
}

/** The work of a generation, once the blocks that are still have come to rest. */
function rateOf(world: World): number {
  let before = 0;
  for (let step = 0; step < 4; step++) {
    before = world.work;
    world.advance(world.generation + 1);
  }
  return world.work - before;
}
