// The census of one generation, taken without knowing what the world did before or does next. Each
// cluster is clear of its neighbours, so it is an object, or several, if it repeats when run alone.
import type { Cells } from "../../cells/cells.js";
import { grown } from "../../core/geometry.js";
import type { Topology } from "../../rules/topology.js";
import { INTERACTION_DISTANCE } from "../common/clusters.js";
import type { CellPool } from "./cell-pool.js";
import type { Classifier } from "./classifier.js";
import type { Census, LifeObject, PlacedCells } from "./object.js";

/** Most clusters never repeat, and each is run this long. A survey finds the longer periods. */
const MAX_PERIOD = 16;
/** A larger cluster is all but sure to be a reaction. A survey finds it if it is not. */
const MAX_CELLS = 300;

/** Takes all that is still in the pool. `cells` are those that it was filled with. */
export async function takeClearObjects(
  classifier: Classifier,
  pool: CellPool,
  cells: Cells,
  generation: number,
): Promise<Census> {
  const { scheduler, universe } = classifier;
  const objects: LifeObject[][] = [];
  const active: PlacedCells[] = [];
  for (const cluster of pool.takeClusters(cells)) {
    const mayBeObject =
      cluster.cells.length <= MAX_CELLS && !meetsItself(cluster, universe.topology);
    const found = mayBeObject && (await classifier.identify(cluster, generation, MAX_PERIOD));
    if (found) objects.push(found);
    else active.push(cluster);
    if (scheduler.due) await scheduler.yield();
  }
  return { objects: objects.flat(), active };
}

/** Whether a cluster is so wide that across a joined edge it may be its own neighbour. */
export function meetsItself({ cells }: PlacedCells, topology: Topology): boolean {
  if (topology.kind === "plane" || topology.grid.shape === "dead-edged") return false;
  const { width, height } = grown(cells.bounds()!, INTERACTION_DISTANCE / 2);
  return width > (topology.grid.width || Infinity) || height > (topology.grid.height || Infinity);
}
