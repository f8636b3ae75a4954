import type { Point } from "../../core/geometry.js";
import { shiftableAxesOf, type Universe } from "../../world/universe.js";
import { listCells, type World } from "../../world/world.js";
import { Matcher } from "../common/matcher.js";

/** With fewer generations than this to go, looking for a cycle costs more than it could save. */
const MIN_GENERATIONS_LEFT = 20_000;
/** The generations between two samples. The number is even, because two rules may take turns. */
const SAMPLE_INTERVAL = 60;
/** A world with more cells than this is not copied. */
const MAX_CELLS = 500_000;

/** After each `period` the whole world is the same again, moved by `shift`. */
export interface Cycle {
  period: number;
  shift: Point;
}

/**
 * Notices cheaply that a long run repeats, so that its caller can skip the rest. This is Brent's
 * algorithm: each sample is compared with one saved copy of the cells, which is replaced whenever
 * the generation has doubled. The period that it finds is a multiple of `SAMPLE_INTERVAL`, and so
 * need not be the shortest: a blinker's is 60.
 */
export class CycleDetector {
  private saved: { generation: number; cells: Matcher } | undefined;

  /** `target` is the generation that the run is heading for. */
  constructor(
    private readonly universe: Universe,
    private readonly target: number,
  ) {}

  /** Call this after every step. It ignores the generations between its samples. */
  sample(world: World): Cycle | undefined {
    const { generation } = world;
    if (generation % SAMPLE_INTERVAL !== 0 || this.target - generation < MIN_GENERATIONS_LEFT)
      return undefined;
    const { saved } = this;
    const shift = saved?.cells.findShift(world, shiftableAxesOf(this.universe));
    if (saved && shift) return { period: generation - saved.generation, shift };
    if (generation >= 2 * (saved?.generation ?? 0) && world.population() <= MAX_CELLS) {
      this.saved = { generation, cells: new Matcher(listCells(world)) };
    }
    return undefined;
  }
}
