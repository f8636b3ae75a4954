// Recognises spaceships, and predicts where they will be.
//
// There is no table of known ships, so this works under any rule. Some cells are a spaceship if,
// when they are run alone, they come back in another place. A glider does so after four
// generations, one cell down and to the right:
//
//     . O . .     . . . .     . . . .     . . . .     . . . .
//     . . O .     O . O .     . . O .     . O . .     . . O .
//     O O O .     . O O .     O . O .     . . O O     . . . O
//     . . . .     . O . .     . O O .     . O O .     . O O O
//
// Those four phases and the shift of (1, 1) then give its cells at any generation.
import type { CellList } from "../../cells/cell-list.js";
import { modulo } from "../../core/arithmetic.js";
import { isZero, type Point } from "../../core/geometry.js";
import { isUniformPlane } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";
import type { WorkBudget } from "../common/work-budget.js";
import { DIRECTIONS, type Hull } from "./hull.js";

/**
 * A small ship is a single cluster of at most this many cells. Only small ships are picked out from
 * among the other cells of a world. Large ones are looked for only in what a gun has fired.
 */
export const MAX_SMALL_SHIP_CELLS = 120;
/** Cells that have not come back within this many generations are taken to be no ship. */
const MAX_PERIOD = { small: 48, large: 1000 };

type ShipSize = keyof typeof MAX_PERIOD;

/** One kind of spaceship, placed so that its first cell is at (0, 0) at generation 0. */
interface ShipType {
  /** Its cells at each generation of one period. */
  phases: CellList[];
  /** How far it moves in a period. */
  shift: Point;
  hull: Hull;
  size: ShipSize;
}

/** A spaceship in free flight, whose cells are known at any generation, past or future. */
export class Ship {
  readonly hull: Hull;

  /** The ship is in its type's first phase at `generation`, with its first cell at `origin`. */
  constructor(
    private readonly type: ShipType,
    private readonly origin: Point,
    generation: number,
  ) {
    const { extent, speed } = type.hull;
    const placed = DIRECTIONS.map((to, side) => extent[side]! + to.x * origin.x + to.y * origin.y);
    this.hull = { generation, extent: placed, speed };
  }

  get period(): number {
    return this.type.phases.length;
  }

  get isLarge(): boolean {
    return this.type.size === "large";
  }

  hasSameVelocityAs({ hull }: Ship): boolean {
    // Sides 0 and 2 face along x and y.
    return hull.speed[0] === this.hull.speed[0] && hull.speed[2] === this.hull.speed[2];
  }

  /**
   * Whether the world has the cells that this ship has at `generation`. That need not be the
   * world's own generation: another one finds a ship that is ahead or behind in the same lane.
   */
  isIn(world: World, generation: number): boolean {
    return new Matcher(this.cellsAt(generation)).isWithin(world);
  }

  cellsAt(generation: number): CellList {
    const { phases, shift } = this.type;
    const { x, y } = this.origin;
    const age = generation - this.hull.generation;
    const periods = Math.floor(age / this.period);
    const phase = phases[modulo(age, this.period)]!;
    return phase.moved({ x: x + periods * shift.x, y: y + periods * shift.y });
  }
}

/**
 * Adds up the ships' populations at `generation`. If the world lacks any of their cells the result
 * is NaN, so a sum that includes it equals no population.
 */
export function countCellsIfPresent(ships: Ship[], generation: number, world: World): number {
  const countCells = (ship: Ship) =>
    ship.isIn(world, generation) ? ship.cellsAt(generation).length : NaN;
  return ships.reduce((sum, ship) => sum + countCells(ship), 0);
}

/** Tells whether a cluster is a spaceship. The answer for each shape is cached. */
export class ShipDetector {
  private readonly typesByShape = new Map<string, ShipType | undefined>();

  constructor(
    readonly budget: WorkBudget,
    private readonly size: ShipSize = "small",
  ) {}

  /** Returns the ship that has exactly these cells at `generation`, if they are one. */
  identify(cluster: CellList, generation: number): Ship | undefined {
    if (!isUniformPlane(this.budget.universe)) return undefined;
    const origin = { x: cluster.xs[0]!, y: cluster.ys[0]! };
    const shape = cluster.moved({ x: -origin.x, y: -origin.y });
    const key = `${shape.xs.join()};${shape.ys.join()};${shape.states.join()}`;
    if (!this.typesByShape.has(key)) this.typesByShape.set(key, this.runAlone(shape));
    const type = this.typesByShape.get(key);
    return type && new Ship(type, origin, generation);
  }

  private runAlone(shape: CellList): ShipType | undefined {
    const { budget, size } = this;
    const start = new Matcher(shape);
    const world = budget.startWorld(shape, 0);
    const maxCells = 2 * Math.max(MAX_SMALL_SHIP_CELLS, size === "large" ? 2 * shape.length : 0);
    let shift: Point | undefined;
    while (!shift) {
      budget.step(world);
      const population = world.population();
      const hasDiedOrExploded = population === 0 || population > maxCells;
      if (hasDiedOrExploded || world.generation > MAX_PERIOD[size]) return undefined;
      shift = start.findShift(world, { x: true, y: true });
    }
    if (isZero(shift)) return undefined;

    // Most shapes are not ships, so the phases are recorded only in a second run.
    const replay = budget.startWorld(shape, 0);
    const phases: CellList[] = [];
    while (phases.length < world.generation) {
      phases.push(listCells(replay));
      replay.advance(phases.length);
    }
    return { phases, shift, hull: fitHull(phases, shift), size };
  }
}

/** Finds the tightest hull that moves at the ship's average speed and holds every phase. */
function fitHull(phases: CellList[], shift: Point): Hull {
  const speed = DIRECTIONS.map((to) => (to.x * shift.x + to.y * shift.y) / phases.length);
  const extent = DIRECTIONS.map((to, side) =>
    Math.max(...phases.map((cells, age) => cells.extentAlong(to) - speed[side]! * age)),
  );
  return { generation: 0, extent, speed };
}
