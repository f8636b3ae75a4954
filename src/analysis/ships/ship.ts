import type { CellList } from "../../cells/cell-list.js";
import { modulo } from "../../core/arithmetic.js";
import { isZero, type Point } from "../../core/geometry.js";
import { isUniformPlane } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import { DIRECTIONS, type Hull } from "./hull.js";

/** A small ship is one cluster. Only those are told apart from whatever else is in a world. */
export const MAX_SHIP_CELLS = 120;
const LONGEST_PERIOD = { small: 48, large: 1000 };
type ShipSize = keyof typeof LONGEST_PERIOD;

/** The phases of one kind of spaceship. At generation 0 its first cell is at (0, 0). */
interface Design {
  phases: CellList[];
  shift: Point;
  hull: Hull;
  size: ShipSize;
}

/** A spaceship in free flight, whose cells are known at any generation, past or future. */
export class Ship {
  readonly hull: Hull;

  constructor(
    private readonly design: Design,
    private readonly origin: Point,
    generation: number,
  ) {
    const { reach, speed } = design.hull;
    const placed = DIRECTIONS.map((to, side) => reach[side]! + to.x * origin.x + to.y * origin.y);
    this.hull = { generation, reach: placed, speed };
  }

  get period(): number {
    return this.design.phases.length;
  }

  get isLarge(): boolean {
    return this.design.size === "large";
  }

  hasSameVelocityAs({ hull }: Ship): boolean {
    return hull.speed[0] === this.hull.speed[0] && hull.speed[2] === this.hull.speed[2];
  }

  /** Whether the world has the cells that this ship has at `generation`. */
  isIn(world: World, generation: number): boolean {
    return new Matcher(this.cellsAt(generation)).isWithin(world);
  }

  cellsAt(generation: number): CellList {
    const { phases, shift } = this.design;
    const age = generation - this.hull.generation;
    const laps = Math.floor(age / this.period);
    const phase = phases[modulo(age, this.period)]!;
    return phase.moved({ x: this.origin.x + laps * shift.x, y: this.origin.y + laps * shift.y });
  }
}

/** The ships' total population at `generation`, or NaN unless the world has all their cells. */
export function populationOfShips(ships: Ship[], generation: number, world: World): number {
  const populationOf = (ship: Ship) =>
    ship.isIn(world, generation) ? ship.cellsAt(generation).length : NaN;
  return ships.reduce((sum, ship) => sum + populationOf(ship), 0);
}

/** Tells whether a cluster is a spaceship by running it alone. Each shape is tried once. */
export class ShipDetector {
  private readonly designs = new Map<string, Design | undefined>();

  constructor(
    readonly budget: WorkBudget,
    private readonly size: ShipSize = "small",
  ) {}

  identify(cluster: CellList, generation: number): Ship | undefined {
    if (!isUniformPlane(this.budget.universe)) return undefined;
    const origin = { x: cluster.xs[0]!, y: cluster.ys[0]! };
    const shape = cluster.moved({ x: -origin.x, y: -origin.y });
    const key = `${shape.xs.join()};${shape.ys.join()};${shape.states.join()}`;
    if (!this.designs.has(key)) this.designs.set(key, this.designOf(shape));
    const design = this.designs.get(key);
    return design && new Ship(design, origin, generation);
  }

  private designOf(shape: CellList): Design | undefined {
    const start = new Matcher(shape);
    const world = this.budget.startWorld(shape, 0);
    const { size } = this;
    const maxCells = 2 * Math.max(MAX_SHIP_CELLS, size === "large" ? 2 * shape.length : 0);
    let shift: Point | undefined;
    while (!shift) {
      this.budget.step(world);
      const population = world.population();
      const isLost = population === 0 || population > maxCells;
      if (isLost || world.generation > LONGEST_PERIOD[size]) return undefined;
      shift = start.shiftTo(world, { x: true, y: true });
    }
    if (isZero(shift)) return undefined;

    const replay = this.budget.startWorld(shape, 0);
    const phases: CellList[] = [];
    while (phases.length < world.generation) {
      phases.push(listCells(replay));
      replay.advance(phases.length);
    }
    return { phases, shift, hull: hullOfPhases(phases, shift), size };
  }
}

function hullOfPhases(phases: CellList[], shift: Point): Hull {
  const speed = DIRECTIONS.map((to) => (to.x * shift.x + to.y * shift.y) / phases.length);
  const reach = DIRECTIONS.map((to, side) =>
    Math.max(...phases.map((cells, age) => cells.extentAlong(to) - speed[side]! * age)),
  );
  return { generation: 0, reach, speed };
}
