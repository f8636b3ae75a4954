// Finds the spaceship that a shot with follow=R,C keeps in the middle of its view.
import {
  boundsOf,
  cellsOf,
  envelopeOf,
  forEachOnGrid,
  kindOf,
  type LifeObject,
} from "../../analysis/objects/object.js";
import { toOffset, toWorldCell } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import {
  added,
  type Box,
  gapBetween,
  grown,
  type Offset,
  type Point,
  scaled,
} from "../../core/geometry.js";
import { withCommas } from "../../core/text.js";
import { turnsBackOf } from "../../rules/topology.js";
import type { PlanContext } from "../model/context.js";
import type { Run } from "../model/plan.js";
import { CHECKPOINT_LIMITS } from "../simulation/checkpoints.js";
import { trackObjects } from "../simulation/objects.js";
import { Simulation } from "../simulation/simulation.js";
import { centreOf } from "./views.js";

/**
 * In a world of more cells than this, only the ships within `SEARCH_RADIUS` of the cell are found.
 */
const MAX_CELLS_TO_SEARCH = 200_000;
const SEARCH_RADIUS = 500;

/** Gives the point of the world that the ship's middle is at, in any generation. */
export async function findFollowedPath(
  run: Run,
  at: Offset,
  generation: number,
  shotName: string,
  context: PlanContext,
): Promise<(generation: number) => Point> {
  const { pattern, topology } = run;
  const cell = { ...toWorldCell(pattern, at), width: 1, height: 1 };
  const nearest = await findNearestShip(run, cell, generation, context);
  if (!nearest?.isAtCell) {
    const problem = `${shotName} finds no spaceship at ${at.r},${at.c} at tick ${withCommas(generation + 1)}`;
    const place = nearest && toOffset(pattern, nearest.cell);
    const remedy = place
      ? `The nearest is the ${nearest.ship.type.name} at follow=${place.r},${place.c}.`
      : "There is none near it. Give another tick=, or use at=.";
    throw new LifeError("usage", problem, remedy);
  }

  const { period, shift } = nearest.ship.type;
  const start = centreOf(envelopeOf(nearest.ship, generation));
  return (now) => {
    const middle = added(start, scaled(shift, (now - generation) / period));
    // A ship that leaves a torus by one edge comes in by the other, and the view jumps with it.
    return added(middle, turnsBackOf(topology, middle));
  };
}

async function findNearestShip(run: Run, target: Box, generation: number, context: PlanContext) {
  const { topology } = run;
  // The census goes back a little from the generation that is counted, so checkpoints are kept.
  const quiet = { ...run, warnsAtEdges: false };
  const simulation = new Simulation(quiet, context, "framing", CHECKPOINT_LIMITS);
  const isLarge = (await simulation.worldAt(generation)).population() > MAX_CELLS_TO_SEARCH;
  const censusAt = trackObjects(run, simulation, context, {
    wanted: isLarge ? grown(target, SEARCH_RADIUS) : undefined,
    remedy: "In place of follow=, give the shot an at= and a move=.",
  });
  let nearest: { ship: LifeObject; cell: Point; distance: number; isAtCell: boolean } | undefined;
  for (const ship of (await censusAt(generation)).objects) {
    if (kindOf(ship.type) !== "spaceship") continue;
    const placed = cellsOf(ship, generation);
    // Users point at the dead cells in a ship's middle too, or just beside it.
    const isInBox = gapBetween(boundsOf(placed), target) === 0;
    forEachOnGrid(placed, topology, (cell) => {
      const distance = Math.abs(cell.x - target.x) + Math.abs(cell.y - target.y);
      if (distance < (nearest?.distance ?? Infinity))
        nearest = { ship, cell, distance, isAtCell: isInBox || distance <= 1 };
    });
  }
  return nearest;
}
