// Runs a pattern on the plane, and switches between stepping and HashLife to use whichever is
// cheaper.
//
// Stepping costs by the area that is active, and HashLife by what it has not seen before. So a soup
// is best stepped, and a machine or a breeder is best leapt. There is no telling which a pattern is
// without trying, except that a falling population gives away a soup that is burning out. So the
// runner gives HashLife a trial whenever it can afford one:
//
//                  enough of the run is left to repay a failed trial,
//                  and the pattern is not burning out
//     stepping  ------------------------------------------------------>  leaping
//               <------------------------------------------------------
//                  HashLife has cost more than stepping would have,
//                  by more than its head start
//
// While it steps, it measures the work of a generation, and multiplies by the generations that
// remain. While it leaps, it checks each time HashLife's work has doubled. A check steps a copy of
// the pattern for a few generations, to learn what stepping would have cost, and adds the
// difference to HashLife's lead. HashLife is slow until its cache has filled, so it may fall behind
// by a head start. After each failed trial the next is put off, and gets a longer head start.
//
// A pattern that is too large or too far away to be stepped is leapt, whatever that costs.
//
// Every cost here is in the units of `World.work`, of which a few hundred million take a second.
// Work is counted and not timed, so the choices are the same on every machine. They never change a
// cell.
import type { Cells, LiveCells } from "../cells/cells.js";
import { TreeCells } from "../cells/tree-cells.js";
import { clamp } from "../core/arithmetic.js";
import type { Point } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import { isRule3x3 } from "../rules/rule-3x3.js";
import { isTableRule } from "../rules/table.js";
import { PLANE } from "../rules/topology.js";
import { canStep, MAX_STEPS } from "../world/stepping-limits.js";
import { effectiveRulesOf, isUniformPlane, type Universe } from "../world/universe.js";
import type { World } from "../world/world.js";
import { startWorld } from "./engines.js";
import type { LeapingRule } from "./hashlife.js";
import { LeapingWorld } from "./leaping-world.js";
import type { RunnerTuning } from "./runner-tuning.js";

/** The work of copying one cell from one engine to the other. */
const WORK_TO_MOVE_A_CELL = 6;
/** A trial of HashLife lasts for at least this many times the work of copying the pattern. */
const MOVES_PER_TRIAL = 6;
/** No trial is judged on less work than this, and a run with less left is not worth one. */
const MIN_TRIAL_WORK = 4_000_000;
/** With this much left, the tuning's `workLeftPerCell` no longer rules a trial out. */
const LONG_RUN_WORK = 48_000_000;
/**
 * HashLife is tried only if stepping the rest of the run would cost this many trials. After a
 * failed trial, stepping goes on for half this many times the work that the trial took.
 */
const PAYBACK_FACTOR = 8;
/** A leap of fewer generations than this gains too little over stepping. */
const SHORTEST_LEAP = 8;
/** If stepping one generation takes this much work, even the shortest leaps are worth a trial. */
const HEAVY_GENERATION_WORK = 200_000;

/**
 * A call takes no further step once it has done this much work, which takes a millisecond or two.
 */
const MAX_WORK_PER_CALL = 1_000_000;
/** While stepping, the work of a generation is averaged over at least this many. */
const GENERATIONS_PER_SAMPLE = 6;
/** A generation costs this much even when no block is active. */
const GENERATION_OVERHEAD = 10;
/** A low guess at the work of stepping one cell, for a pattern that is mostly at rest. */
const CALM_WORK_PER_CELL = 1 / 64;
/** A pattern is taken for a soup if its blocks have more live cells than this, on average. */
const SOUP_CELLS_PER_BLOCK = 128;
/** A soup is burning out if it loses over this share of its cells as its generation doubles. */
const BURN_OUT_LOSS = 0.04;

/** HashLife may fall behind by this share of the work of stepping the rest of the run. */
const HEAD_START_SHARE = 1 / 16;
/**
 * Neither the head start nor the work that HashLife has saved counts for more than this, so that
 * the runner soon reacts when the pattern changes its behaviour.
 */
const MAX_LEAD = 100_000_000;
/**
 * Under a 3x3 rule, a unit of HashLife's work counts as this many units of stepping. It really
 * takes two or three times as long, but leaps get cheaper as a run goes on.
 */
const LEAPING_WORK_FACTOR = 1.5;
/** While HashLife is this many times as fast as stepping, stepping is not measured again. */
const CLEAR_WIN_FACTOR = 4;

/** The rule to give a `Runner`, or undefined if HashLife cannot run this universe. */
export function leapingRuleOf(universe: Universe): LeapingRule | undefined {
  const rule = effectiveRulesOf(universe.rule, universe.topology)[0]!;
  return isUniformPlane(universe) && (isRule3x3(rule) || isTableRule(rule)) ? rule : undefined;
}

export class Runner {
  world: World;
  /** The work of all its worlds together. The copies that only measure stepping are left out. */
  work = 0;
  private readonly anchor: Point;
  /** The current world's work and generation when it was last checked. */
  private lastCheck: { work: number; generation: number };
  /** A sample of the population, which is taken again each time the generation has doubled. */
  private lastDoubling: { generation: number; population: number; isBurningOut: boolean };
  /** The engines are not compared again until the current world has done this much work. */
  private nextCheckAt = 0;
  /** The work that HashLife has saved in this trial. It is negative if stepping would be ahead. */
  private lead = 0;
  /** The work of stepping one generation, when a copy was last measured. */
  private steppingRate = 0;
  /** The generation at which the latest stepped world started. */
  private steppingSince: number;
  private failedTrials = 0;

  /**
   * The cells are those of generation `start`. `first` is the first generation that will be asked
   * for, and `end` lies beyond the last.
   */
  constructor(
    private readonly rule: LeapingRule,
    private readonly tuning: RunnerTuning,
    cells: Cells,
    first: number,
    private readonly end: number,
    start = 0,
  ) {
    this.anchor = cells.anchor;
    const { population } = cells;
    this.lastCheck = { work: 0, generation: start };
    this.lastDoubling = { generation: start, population, isBurningOut: false };
    this.steppingSince = start;
    // If the first generation wanted is far off, and the pattern is no soup, skip stepping. Before
    // any step, half a unit for each cell is a fair guess at the work of a generation.
    const distance = first - start;
    const startsWithTrial =
      distance >= SHORTEST_LEAP &&
      this.isWorthTrial(population, (distance * population) / 2) &&
      population <= SOUP_CELLS_PER_BLOCK * cells.blockCount();
    // Later in a run, cells that are not a tree were being stepped, however large they have grown.
    const wasStepped = start > 0 && !(cells instanceof TreeCells);
    this.world =
      !wasStepped && (startsWithTrial || !canStep(cells))
        ? new LeapingWorld(rule, cells, start, this.anchor)
        : this.startStepped(cells, start);
    this.nextCheckAt = startsWithTrial && !wasStepped ? firstCheckOf(population) : 0;
  }

  get generation(): number {
    return this.world.generation;
  }

  /**
   * Moves on toward `limit`, but never past it. It may replace `world`, so read that again after.
   */
  advance(limit: number): void {
    const { world } = this;
    const before = world.work;
    const end = Math.min(limit, world.generation + this.tuning.stepsPerCall);
    const canGoOn = () =>
      world.generation < end &&
      world.work - before < MAX_WORK_PER_CALL &&
      !this.hasOutgrownStepping();
    do world.advance(limit);
    while (!world.tree && canGoOn());
    this.work += world.work - before;
    if (world instanceof LeapingWorld) {
      if (world.work >= this.nextCheckAt) this.checkLeaping(world);
    } else if (this.hasOutgrownStepping()) {
      this.switchToLeaping();
    } else if (world.generation - this.lastCheck.generation >= GENERATIONS_PER_SAMPLE) {
      this.checkStepping(limit);
    }
  }

  private startStepped(cells: LiveCells, generation: number): World {
    const options = { inAnyOrder: true, approximatesWork: this.tuning.approximatesWork };
    return startWorld({ rule: this.rule, topology: PLANE }, cells, generation, options);
  }

  private switchToLeaping(): void {
    const { world } = this;
    this.nextCheckAt = firstCheckOf(world.population());
    this.world = new LeapingWorld(this.rule, world, world.generation, this.anchor);
    this.lastCheck = { work: 0, generation: world.generation };
    this.lead = 0;
  }

  /** Whether the stepped world is close to its limit of blocks, or of 32-bit coordinates. */
  private hasOutgrownStepping(): boolean {
    const { blocksInUse = 0, generation } = this.world;
    return (
      blocksInUse > 0.95 * LIMITS.planeBlocks || generation - this.steppingSince > MAX_STEPS / 2
    );
  }

  /** Starts a trial of HashLife if that looks worthwhile. No leap could go past `limit`. */
  private checkStepping(limit: number): void {
    const { world, lastCheck } = this;
    const { generation } = world;
    const work = world.work * this.tuning.steppingWeight;
    const rate =
      GENERATION_OVERHEAD + (work - lastCheck.work) / (generation - lastCheck.generation);
    this.lastCheck = { work, generation };
    const isLeapTooShort = limit - generation < SHORTEST_LEAP && rate < HEAVY_GENERATION_WORK;
    if (work < this.nextCheckAt || isLeapTooShort || this.isBurningOut(world)) return;
    const workLeft = rate * (this.end - generation);
    // Counting the population takes time, so an earlier sample of it is tried first.
    const isWorthCounting = workLeft > this.minWorkLeftFor(this.lastDoubling.population);
    if (isWorthCounting && this.isWorthTrial(world.population(), workLeft)) this.switchToLeaping();
  }

  private isBurningOut(world: World): boolean {
    const { generation } = world;
    if (generation >= 2 * this.lastDoubling.generation) {
      const population = world.population();
      const isBurningOut = population < (1 - BURN_OUT_LOSS) * this.lastDoubling.population;
      this.lastDoubling = { generation, population, isBurningOut };
    }
    return this.lastDoubling.isBurningOut;
  }

  /** `workLeft` is an estimate of stepping the rest of the run. */
  private isWorthTrial(population: number, workLeft: number): boolean {
    const repaysCopying = workLeft > PAYBACK_FACTOR * trialWorkOf(population);
    return repaysCopying && workLeft > this.minWorkLeftFor(population);
  }

  private minWorkLeftFor(population: number): number {
    return clamp(population * this.tuning.workLeftPerCell, MIN_TRIAL_WORK, LONG_RUN_WORK);
  }

  /** Updates HashLife's lead, and goes back to stepping if it has fallen too far behind. */
  private checkLeaping(world: LeapingWorld): void {
    const { work, generation, tree } = world;
    this.nextCheckAt = Math.max(2 * work, work + MIN_TRIAL_WORK);
    const { population } = tree;
    // Measuring is expensive, and could change nothing while HashLife is still within the head
    // start that even a calm pattern would get.
    const isEarly = work < this.headStartAt(population * CALM_WORK_PER_CELL);
    if (isEarly || work < trialWorkOf(population) || !canStep(tree)) return;

    const generations = generation - this.lastCheck.generation;
    const spent = (work - this.lastCheck.work) * (isRule3x3(this.rule) ? LEAPING_WORK_FACTOR : 1);
    if (this.steppingRate * generations < CLEAR_WIN_FACTOR * spent)
      this.steppingRate =
        this.tuning.steppingWeight * measureSteppingRate(this.startStepped(world, generation));
    const rate = this.steppingRate;
    const saved = rate * generations - spent;
    this.lead = Math.min(this.lead + saved, MAX_LEAD);
    this.lastCheck = { work, generation };
    const allowance = this.headStartAt(rate) * (this.failedTrials + 1);
    if (this.lead + allowance >= 0) return;
    this.switchToStepping(world);
  }

  private switchToStepping(world: LeapingWorld): void {
    const { work, generation } = world;
    this.failedTrials++;
    // The copy that was measured cannot be used: it may have passed a generation that is wanted.
    this.world = this.startStepped(world, generation);
    this.lastCheck = { work: 0, generation };
    this.steppingSince = generation;
    this.nextCheckAt = (PAYBACK_FACTOR / 2) * work;
  }

  /** The work by which HashLife may fall behind, if stepping costs `rate` for each generation. */
  private headStartAt(rate: number): number {
    return Math.min(rate * (this.end - this.world.generation) * HEAD_START_SHARE, MAX_LEAD);
  }
}

/** The least work for which a trial lasts, going by the cost of copying the pattern. */
function trialWorkOf(population: number): number {
  return MOVES_PER_TRIAL * WORK_TO_MOVE_A_CELL * population;
}

/** The work after which a trial is first checked. */
function firstCheckOf(population: number): number {
  return Math.max(MIN_TRIAL_WORK, trialWorkOf(population));
}

/**
 * Returns the work of a new world's fourth step. Every block is active at first, and by then the
 * still ones have dropped out.
 */
function measureSteppingRate(world: World): number {
  let before = 0;
  for (let step = 0; step < 4; step++) {
    before = world.work;
    world.advance(world.generation + 1);
  }
  return world.work - before;
}
