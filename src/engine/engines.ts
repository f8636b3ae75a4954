// Chooses the engine that steps a universe. HashLife is not among these: runner.ts switches to it
// when that pays.
import type { LiveCells } from "../cells/cells.js";
import type { Universe } from "../world/universe.js";
import type { Engine, EngineOptions, World } from "../world/world.js";
import { boundedEngine } from "./bits/bounded-world.js";
import { planeEngine } from "./bits/plane-world.js";
import { rangeEngine } from "./range/range-world.js";
import { tableEngine } from "./table/table-world.js";
import { tubeEngine } from "./tube-world.js";
import { walledEngine } from "./walled-world.js";

/**
 * The first engine that can run a universe takes it. The first two only adapt a universe, and then
 * start one of the others.
 */
const ENGINES: Engine[] = [
  walledEngine(startWorld),
  tubeEngine(startWorld),
  planeEngine,
  boundedEngine,
  tableEngine,
  rangeEngine,
];

/** Starts a world that steps one generation at a time. */
export function startWorld(
  universe: Universe,
  cells: LiveCells,
  generation = 0,
  options?: EngineOptions,
): World {
  for (const engine of ENGINES) {
    const world = engine(universe, cells, generation, options);
    if (world) return world;
  }
  throw new Error(`no engine runs rule ${universe.rule.name}`);
}
