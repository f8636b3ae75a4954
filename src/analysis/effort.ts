import type { Pacer } from "../core/pacer.js";
import type { CellList } from "../cells/cell-list.js";
import { type Universe, worldFromCells } from "../engine/engines.js";
import type { World } from "../engine/world.js";

/** Handling one cell on its own costs about as much as stepping this many words. */
const WORDS_PER_CELL = 6;
/** And a step has this much overhead, however small the world. */
const WORDS_PER_STEP = 60;

/** Runs worlds and adds up the cost in words stepped, so that giving up is the same everywhere. */
export class Effort {
  spent = 0;
  private readonly wordCost: number;

  constructor(
    readonly universe: Universe,
    readonly pacer: Pacer,
    private readonly budget = Infinity,
  ) {
    const { counts, states, name } = universe.rule;
    this.wordCost = (name === "B3/S23" ? 1 : counts ? 2 : 4) + (states > 2 ? 3 : 0);
  }

  get exhausted(): boolean {
    return this.spent > this.budget;
  }

  handle(cells: number): void {
    this.spent += cells * WORDS_PER_CELL;
  }

  restore(cells: CellList, generation: number): World {
    this.handle(cells.length);
    return worldFromCells(this.universe, cells, generation);
  }

  step(world: World): void {
    const before = world.work;
    world.step();
    this.spent += (world.work - before) * this.wordCost + WORDS_PER_STEP;
  }

  async advance(world: World, generation: number): Promise<void> {
    while (world.generation < generation) {
      this.step(world);
      if (this.pacer.due) await this.pacer.rest();
    }
  }
}
