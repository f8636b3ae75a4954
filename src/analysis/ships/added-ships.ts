// Finds what a gun has fired: the cells that one world has and an earlier one lacks, as ships.
import type { CellList } from "../../cells/cell-list.js";
import { listCells, type World } from "../../world/world.js";
import { splitIntoClusters } from "../common/clusters.js";
import type { WorkBudget } from "../common/work-budget.js";
import { type Ship, ShipDetector } from "./ship.js";
import { splitOffShips } from "./split.js";

/**
 * A large ship, such as a Cordership, may be in pieces. So the cells are first tried as a single
 * ship, and then as clusters that are linked at each shorter distance.
 */
const LINK_DISTANCES = [Infinity, 32, 12];

/**
 * Returns the ships that `later` has in addition to the cells of `earlier`, or undefined if it has
 * anything else in addition. Large ships are looked for only if a budget is given for them.
 */
export function findAddedShips(
  earlier: World,
  later: World,
  detector: ShipDetector,
  largeShipBudget: WorkBudget | undefined,
): Ship[] | undefined {
  const added = listCells(later).filter((x, y) => earlier.stateAt(x, y) === 0);
  const addedAlone = detector.budget.startWorld(added, later.generation);
  const { core, leaving } = splitOffShips(addedAlone, detector, added);
  if (core.length === 0) return leaving;
  return largeShipBudget && findLargeShips(added, later.generation, largeShipBudget);
}

/** Returns the cells as ships, if they are nothing but ships and at least one is truly large. */
function findLargeShips(
  cells: CellList,
  generation: number,
  budget: WorkBudget,
): Ship[] | undefined {
  const detector = new ShipDetector(budget, "large");
  for (const distance of LINK_DISTANCES) {
    const ships = identifyAll(splitIntoClusters(cells, distance, budget), generation, detector);
    if (ships) return ships.every((ship) => isSmallInSomePhase(ship, budget)) ? undefined : ships;
  }
  return undefined;
}

function identifyAll(
  clusters: CellList[],
  generation: number,
  detector: ShipDetector,
): Ship[] | undefined {
  const ships: Ship[] = [];
  for (const cluster of clusters) {
    const ship = !detector.budget.exhausted && detector.identify(cluster, generation);
    if (!ship) return undefined;
    ships.push(ship);
  }
  return ships;
}

/**
 * A small ship is more than one cluster in a phase where it has a loose spark. It is not accepted
 * as a large ship then, but left for the search to meet in a phase where it is known as small.
 */
function isSmallInSomePhase(ship: Ship, budget: WorkBudget): boolean {
  const detector = new ShipDetector(budget);
  const phases = Array.from({ length: ship.period }, (_, generation) => ship.cellsAt(generation));
  return phases.some(
    (cells) => splitOffShips(budget.startWorld(cells, 0), detector, cells).core.length === 0,
  );
}
