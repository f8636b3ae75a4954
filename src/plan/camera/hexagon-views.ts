// Hexagons are always seen through a free camera, since a board of them is drawn as a slanting shape.
import { copyToBlocks } from "../../cells/builder.js";
import {
  type Box,
  grown,
  largestOf,
  longerSideOf,
  moved,
  scaled,
  union,
} from "../../core/geometry.js";
import { hexagonToPicture } from "../../core/hexagons.js";
import { cellsWithin } from "../../world/world.js";
import type { LoopSubject } from "../board/subject.js";
import { type FreeCamera, viewAt } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { BoardRun, SimulationInput } from "../model/plan.js";
import { Simulation } from "../simulation/simulation.js";
import { drawnBox, measureDrawnBounds } from "./drawn.js";
import { centreOf, viewAround } from "./views.js";

/** Around a board, as a share of its size. */
const MARGIN = 0.025;
/** Around a loop, in cells. */
const ROOM = 2.5;
const MAX_LOOKS = 100;

/** For each run, a view of its whole board. All have one size. */
export function viewsOfBoards(runs: BoardRun[]): FreeCamera[] {
  const boxes = runs.map(({ pattern, boardCamera }) => drawnBox(pattern.rule, boardCamera!.box));
  const largest = largestOf(boxes);
  const { width, height } = grown({ x: 0, y: 0, ...largest }, MARGIN * longerSideOf(largest));
  return boxes.map((box) => ({
    kind: "free",
    views: [viewAround(centreOf(box), width, width / height)],
    isExact: false,
  }));
}

/** Where the cells of a loop's box are drawn. Like that box, it moves with the drift. */
export async function drawnLoopOf(
  { pattern, topology }: Omit<SimulationInput, "span">,
  cycle: LoopSubject,
  box: Box,
  context: PlanContext,
): Promise<Box> {
  const { rule, cells } = pattern;
  const { period, drift } = cycle;
  const span = {
    first: cycle.whenClear(box),
    length: period,
    every: Math.ceil(period / MAX_LOOKS),
  };
  const simulation = new Simulation({ pattern, topology, span }, context, "framing");
  let drawn: Box | undefined;
  for (let age = 0; age < period; age += span.every) {
    const world = await simulation.worldAt(span.first + age);
    const view = viewAt(
      drift ? { kind: "tracking", box, drift } : { kind: "fixed", box },
      world.generation,
    );
    const within = copyToBlocks(cellsWithin(world, view.box), rule.states, view.box);
    const bounds = measureDrawnBounds(rule, within, cells.anchor);
    const gone = { x: view.box.x - box.x + view.scroll.x, y: view.box.y - box.y + view.scroll.y };
    drawn = union(drawn, bounds && moved(bounds, scaled(hexagonToPicture(gone), -1)));
  }
  return drawn ? grown(drawn, ROOM) : drawnBox(rule, box);
}
