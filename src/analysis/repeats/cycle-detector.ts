import type { Point } from "../../core/geometry.js";
import { shiftableAxesOf, type Universe } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";

/** Below this many generations to go, looking for a cycle is not worth its cost. */
const LONG_WAY = 20_000;
/** It is even, because two rules may take turns. */
const LOOK_EVERY = 60;
const MAX_CELLS = 500_000;

export interface Cycle {
  period: number;
  shift: Point;
}

/** Notices cheaply that a long run repeats. The period that it finds need not be the shortest. */
export class CycleDetector {
  private mark: { generation: number; cells: Matcher } | undefined;

  constructor(
    private readonly universe: Universe,
    private readonly target: number,
  ) {}

  /** To be called after every step. */
  sample(world: World): Cycle | undefined {
    const { generation } = world;
    if (generation % LOOK_EVERY !== 0 || this.target - generation < LONG_WAY) return undefined;
    const { mark } = this;
    const shift = mark?.cells.shiftTo(world, shiftableAxesOf(this.universe));
    if (mark && shift) return { period: generation - mark.generation, shift };
    if (generation >= 2 * (mark?.generation ?? 0) && world.population() <= MAX_CELLS) {
      this.mark = { generation, cells: new Matcher(listCells(world)) };
    }
    return undefined;
  }
}
