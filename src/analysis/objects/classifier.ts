// Tells which objects some cells are, by running them alone until they repeat. There is no table of
// known objects, so it works under any two-state 3x3 rule. Ash has few shapes, so each is cached.
import type { CellList } from "../../cells/cell-list.js";
import { added } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import { startWorld } from "../../engine/engines.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { PLANE } from "../../rules/topology.js";
import { effectiveRulesOf, shiftableAxesOf, type Universe } from "../../world/universe.js";
import { listCells } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import { listOrientations, type Orientation, toApgcode, toWechsler } from "./apgcode.js";
import { toRule3x3 } from "./census-rule.js";
import { nameOfCode } from "./names.js";
import type { Cycle, LifeObject, ObjectType, PlacedCells } from "./object.js";
import { separate } from "./separate.js";

/** Cells are not identified if all their phases together would have about this many or more. */
const MAX_CELLS_IN_CYCLE = 2 ** 21;
/** A shape of more cells than this is unlikely to be met again. */
const MAX_CACHED_SHAPE = 2000;
/** The cache starts afresh once it has been asked about this many cells that it did not know. */
const MAX_CACHED_CELLS = 2 ** 21;

/** Whether a pattern has grown so much that it is taken never to come back. */
export function hasExploded(population: number, firstPopulation: number): boolean {
  return population > 2000 + 8 * firstPopulation;
}

/** What is known of a shape. Its objects count from the top left of its box, and from generation 0. */
type Answer = { period: number; objects: LifeObject[] } | { period: undefined; tried: number };

export class Classifier {
  /** A mask of the places in a 3x3 square that touch its middle. */
  readonly neighbours: number;
  readonly orientations: Orientation[];
  private readonly plane: Universe;
  /** The rules that take turns. There are two only under B0. */
  private readonly rules: Rule3x3[];
  private readonly answers = new Map<string, Answer>();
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
    const turn = generation % this.rules.length;
    const { x, y } = cells.bounds()!;
    const key = cells.length <= MAX_CACHED_SHAPE && `${turn}${toWechsler(cells)}`;
    let answer = key && this.answers.get(key);
    if (!answer || (answer.period === undefined && answer.tried < maxPeriod)) {
      answer = await this.runAlone(cells.moved({ x: 0 - x, y: 0 - y }), turn, maxPeriod);
      if (key) this.remember(key, answer, cells.length);
    }
    if (answer.period === undefined || answer.period > maxPeriod) return undefined;
    const corner = added(origin, { x, y });
    return answer.objects.map(({ type, origin: within }) => {
      return { type, origin: added(corner, within), generation };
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

  private async runAlone(cells: CellList, turn: number, maxPeriod: number): Promise<Answer> {
    const { plane, rules } = this;
    const cycle = await this.findCycle(cells, turn, maxPeriod, plane);
    const phases = cycle && (await this.listPhases(cells, turn, cycle, plane));
    if (!phases) return { period: undefined, tried: maxPeriod };
    const { period, shift } = cycle;
    const origin = { x: 0, y: 0 };
    const parts = await separate(
      phases,
      shift,
      turn === 0 ? rules : rules.toReversed(),
      this.scheduler,
    );
    // A part may have a shorter period than the whole.
    const found: (LifeObject[] | undefined)[] = [];
    for (const part of parts.length > 1 ? parts : [])
      found.push(await this.identify({ cells: part, origin }, turn, period));
    if (parts.length > 1 && found.every((each) => each !== undefined))
      return { period, objects: found.flat() };
    return { period, objects: [{ type: this.toType(cycle, phases, turn), origin, generation: 0 }] };
  }

  /** Most cells never repeat, so the phases are kept only in a second run. */
  private async listPhases(
    cells: CellList,
    generation: number,
    { period }: Cycle,
    universe: Universe,
  ): Promise<CellList[] | undefined> {
    if (period * cells.length > MAX_CELLS_IN_CYCLE) return undefined;
    // The order of the cells settles a tie between separations, so it must be the same every time.
    const phases = [cells.inReadingOrder()];
    if (period === 1) return phases;
    const world = startWorld(universe, phases[0]!, generation);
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

  private remember(key: string, answer: Answer, cellCount: number): void {
    this.cachedCells += cellCount * (answer.period ?? 1);
    if (this.cachedCells > MAX_CACHED_CELLS) {
      this.answers.clear();
      this.cachedCells = 0;
    }
    this.answers.set(key, answer);
  }
}
