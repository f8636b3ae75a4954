import type { LiveCells } from "../cells/cells.js";
import { boundedEngine } from "./bounded-world.js";
import { planeEngine } from "./plane-world.js";
import { tubeEngine } from "./tube-world.js";
import type { Engine, Universe, World } from "./world.js";

/** Every engine. The first that can run a universe takes it. */
const ENGINES: Engine[] = [planeEngine, boundedEngine, tubeEngine];

export function startWorld(universe: Universe, cells: LiveCells, generation = 0): World {
  for (const engine of ENGINES) {
    const world = engine(universe, cells, generation);
    if (world) return world;
  }
  throw new Error(`no engine runs rule ${universe.rule.name}`);
}
