// Tells which objects some cells are, by running them alone until they repeat. There is no table of
// known objects, so it works under any two-state 3x3 rule. Ash has few shapes, so each is cached.
import type { CellList } from "../../cells/cell-list.js";
import { added, type Point, vectorBetween } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { PLANE } from "../../rules/topology.js";
import { effectiveRulesOf, shiftableAxesOf, type Universe } from "../../world/universe.js";
import { listCells } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import type { Cycle } from "../repeats/cycle-detector.js";
import { listOrientations, type Orientation, toApgcode, toWechsler } from "./apgcode.js";
import { toRule3x3 } from "./census-rule.js";
import { nameOfCode } from "./names.js";
import type { LifeObject, ObjectType, PlacedCells } from "./object.js";
import { separate } from "./separate.js";

/** Cells are not identified if all their phases together would have about this many or more. */
const MAX_CELLS_IN_CYCLE = 2 ** 21;
/** A shape of more cells than this is unlikely to be met again. */
const MAX_CACHED_SHAPE = 20_000;
/** The cache starts afresh once its shapes have this many cells in all. */
const MAX_CACHED_CELLS = 2 ** 23;
/** An entry takes about as much memory as this many cells, however small its shape. */
const CELLS_PER_ENTRY = 20;

/** Whether a pattern has grown so much that it is taken never to come back. */
export function hasExploded(population: number, firstPopulation: number): boolean {
  return population > 2000 + 8 * firstPopulation;
}

/** The objects that a shape was found to be, when its box had this corner at this generation. */
interface Finding {
  objects: LifeObject[];
  period: number;
  corner: Point;
  generation: number;
}

export class Classifier {
  /** A mask of the places in a 3x3 square that touch its middle. */
  readonly neighbours: number;
  readonly orientations: Orientation[];
  private readonly plane: Universe;
  /** The rules that take turns. There are two only under B0. */
  private readonly rules: Rule3x3[];
  /** For a shape that did not repeat, this has the number of generations that it was given. */
  private readonly cache = new Map<string, Finding | number>();
  private cachedCells = 0;

  /** The universe must have no `findCensusProblem`. */
  constructor(
    readonly universe: Universe,
    readonly scheduler: Scheduler,
  ) {
    const rule = toRule3x3(universe.rule);
    this.neighbours = rule.neighbours;
    this.plane = { rule, topology: PLANE };
    this.rules = effectiveRulesOf(rule, PLANE);
    this.orientations = listOrientations(rule);
  }

  /** Gives the objects that make up the cells, if on the plane they repeat within `maxPeriod`. */
  async identify(
    { cells, origin }: PlacedCells,
    generation: number,
    maxPeriod: number,
  ): Promise<LifeObject[] | undefined> {
    const key = this.keyOf(cells, generation);
    let known = (key && this.cache.get(key)) || 0;
    if (typeof known === "number" && known < maxPeriod) {
      known = (await this.runAlone(cells, generation, maxPeriod)) ?? maxPeriod;
      if (typeof known === "number") this.remember(key, known, cells);
    }
    if (typeof known === "number" || known.period > maxPeriod) return undefined;
    const shift = added(origin, vectorBetween(known.corner, cells.bounds()!));
    const delay = generation - known.generation;
    return known.objects.map(({ type, origin, generation }) => {
      return { type, origin: added(origin, shift), generation: generation + delay };
    });
  }

  /** Takes the cells for one object, whatever their parts. On a grid it gets no code. */
  async identifyWhole(
    cells: CellList,
    generation: number,
    maxPeriod: number,
    universe = this.plane,
  ): Promise<ObjectType | undefined> {
    const cycle = await this.findCycle(cells, generation, maxPeriod, universe);
    const phases = cycle && (await this.listPhases(cells, generation, cycle, universe));
    if (!phases) return undefined;
    if (universe === this.plane) return this.toType(cycle, phases, generation);
    return { ...cycle, phases, code: null, name: null };
  }

  async findCycle(
    cells: CellList,
    generation: number,
    maxPeriod: number,
    universe: Universe,
  ): Promise<Cycle | undefined> {
    const { scheduler, rules } = this;
    const start = new Matcher(cells);
    const axes = shiftableAxesOf(universe);
    const world = startWorld(universe, cells, generation);
    for (let period = 1; period <= maxPeriod; period++) {
      world.advance(generation + period);
      const population = world.population();
      if (population === 0 || hasExploded(population, cells.length)) break;
      const shift = period % rules.length === 0 && start.findShift(world, axes);
      if (shift) return { period, shift };
      if (period % 32 === 0 && scheduler.due) await scheduler.yield();
    }
    return undefined;
  }

  /** If the cells repeat, it caches the finding for each of their phases. */
  private async runAlone(
    cells: CellList,
    generation: number,
    maxPeriod: number,
  ): Promise<Finding | undefined> {
    const cycle = await this.findCycle(cells, generation, maxPeriod, this.plane);
    const phases = cycle && (await this.listPhases(cells, generation, cycle, this.plane));
    if (!phases) return undefined;
    // A tie between separations goes by the order of the cells. So that it does not depend on which
    // phase was met first, the one with the lowest key is always put first, in reading order.
    const keys = phases.map((each, age) => this.keyOf(each, generation + age));
    const first = keys.indexOf(keys.reduce((a, b) => (b < a ? b : a)));
    const inOrder = [
      phases[first]!.inReadingOrder(),
      ...phases.slice(first + 1),
      ...phases.slice(0, first).map((each) => each.moved(cycle.shift)),
    ];
    const objects = await this.findParts(inOrder, cycle, generation + first);
    const findings = phases.map((each, age) => {
      return {
        objects,
        period: cycle.period,
        corner: each.bounds()!,
        generation: generation + age,
      };
    });
    findings.forEach((finding, age) => this.remember(keys[age]!, finding, phases[age]!));
    return findings[0];
  }

  private async findParts(phases: CellList[], cycle: Cycle, generation: number) {
    const { rules, scheduler } = this;
    const inTurn = generation % rules.length === 0 ? rules : rules.toReversed();
    const parts = await separate(phases, cycle.shift, inTurn, scheduler);
    const origin = { x: 0, y: 0 };
    // A part may have a shorter period than the whole.
    const found: (LifeObject[] | undefined)[] = [];
    for (const cells of parts.length > 1 ? parts : [])
      found.push(await this.identify({ cells, origin }, generation, cycle.period));
    if (parts.length > 1 && found.every((each) => each !== undefined)) return found.flat();
    return [{ type: this.toType(cycle, phases, generation), origin, generation }];
  }

  /** Most cells never repeat, so the phases are kept only in a second run. */
  private async listPhases(
    cells: CellList,
    generation: number,
    { period }: Cycle,
    universe: Universe,
  ): Promise<CellList[] | undefined> {
    if (period * cells.length > MAX_CELLS_IN_CYCLE) return undefined;
    const phases = [cells];
    if (period === 1) return phases;
    const world = startWorld(universe, cells, generation);
    while (phases.length < period) {
      world.advance(generation + phases.length);
      phases.push(listCells(world));
      if (this.scheduler.due) await this.scheduler.yield();
    }
    return phases;
  }

  private toType(cycle: Cycle, phases: CellList[], generation: number): ObjectType {
    // A code is read as generation 0, so it must show a phase in which it is that rule's turn.
    const readable = phases.filter((_, age) => (generation + age) % this.rules.length === 0);
    const code = toApgcode(cycle, readable, this.orientations);
    return { ...cycle, phases, code, name: nameOfCode(code, this.universe.rule) ?? code };
  }

  /** A shape that is too large to cache has an empty key. */
  private keyOf(cells: CellList, generation: number): string {
    if (cells.length > MAX_CACHED_SHAPE) return "";
    return `${generation % this.rules.length}${toWechsler(cells)}`;
  }

  private remember(key: string, known: Finding | number, cells: CellList): void {
    if (!key) return;
    this.cachedCells += cells.length + CELLS_PER_ENTRY;
    if (this.cachedCells > MAX_CACHED_CELLS) {
      this.cache.clear();
      this.cachedCells = 0;
    }
    this.cache.set(key, known);
  }
}
