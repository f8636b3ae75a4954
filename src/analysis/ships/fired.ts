import type { CellList } from "../../cells/cell-list.js";
import { listCells, type World } from "../../world/world.js";
import { groupsOf } from "../common/clusters.js";
import type { WorkBudget } from "../common/work-budget.js";
import { type Ship, ShipDetector } from "./ship.js";
import { splitOffShips } from "./split.js";

/** A large ship may be in pieces. These are the gaps, in cells, that are tried as lying within one. */
const LINKS = [Infinity, 32, 12];

/**
 * The ships that `later` has beyond `earlier`, if it has nothing else beyond it. Large ones are looked
 * for only with an effort to spend on them.
 */
export function shipsAdded(
  earlier: World,
  later: World,
  spotter: ShipDetector,
  forLarge: WorkBudget | undefined,
): Ship[] | undefined {
  const added = listCells(later).filter((x, y) => earlier.stateAt(x, y) === 0);
  const alone = spotter.budget.startWorld(added, later.generation);
  const { core, leaving } = splitOffShips(alone, spotter, added);
  return core.length === 0 ? leaving : forLarge && largeShipsIn(added, later.generation, forLarge);
}

/** The spaceships that these cells are, if that is all they are and one of them is large. */
function largeShipsIn(cells: CellList, generation: number, effort: WorkBudget): Ship[] | undefined {
  const spotter = new ShipDetector(effort, "large");
  for (const link of LINKS) {
    const ships = allAsShips(groupsOf(cells, link, effort), generation, spotter);
    if (ships) return ships.every((ship) => isEverSmall(ship, effort)) ? undefined : ships;
  }
  return undefined;
}

function allAsShips(
  groups: CellList[],
  generation: number,
  spotter: ShipDetector,
): Ship[] | undefined {
  const ships: Ship[] = [];
  for (const group of groups) {
    const ship = !spotter.budget.exhausted && spotter.identify(group, generation);
    if (!ship) return undefined;
    ships.push(ship);
  }
  return ships;
}

/** A small ship with a loose spark is left for another of its phases, where it is known as small. */
function isEverSmall(ship: Ship, effort: WorkBudget): boolean {
  const spotter = new ShipDetector(effort);
  return Array.from({ length: ship.period }, (_, phase) => ship.cellsAt(phase)).some(
    (cells) => splitOffShips(effort.startWorld(cells, 0), spotter, cells).core.length === 0,
  );
}
