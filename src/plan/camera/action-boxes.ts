// A first run, to find where the action is at each shot.
import { WorkBudget } from "../../analysis/common/work-budget.js";
import { ShipDetector } from "../../analysis/ships/ship.js";
import { isFlotilla, type Split, splitOffShips } from "../../analysis/ships/split.js";
import type { LiveCells } from "../../cells/cells.js";
import { boxOf } from "../../cells/pattern.js";
import { type Box, boxBetween, encloses, overlap } from "../../core/geometry.js";
import { START_BOUNDS } from "../../world/stepping-limits.js";
import type { PlanContext } from "../model/context.js";
import type { SimulationInput } from "../model/plan.js";
import { frameCount, generationAt, type Span } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import { drawnBox, measureDrawnBounds } from "./drawn.js";

/** A longer film is looked at this many times, and what lies between is filled in. */
export const MAX_LOOKS = 400;
/** Telling ships from the rest lists every cell. This many cells are listed in a run, and at once. */
const CELLS_TO_LIST = 1_500_000;
const MAX_CELLS = 100_000;
/**
 * Ships stay in the picture if they come to be this share of the cells, as a breeder's do, and do not
 * make it wider by more than this factor.
 */
const SHARE_TO_KEEP = 0.2;
const CHEAP_TO_KEEP = 1.5;

interface Look {
  generation: number;
  whole: Box;
  /** Without the ships that are leaving. */
  action: Box;
}

/** Where the action is drawn at each shot: all the cells but the spaceships that fly far from it. */
export async function findActionBoxes(
  { pattern, topology, span }: SimulationInput,
  context: PlanContext,
): Promise<Box[]> {
  const count = frameCount(span);
  const lookCount = Math.min(count, MAX_LOOKS);
  const shotsPerLook = (count - 1) / Math.max(1, lookCount - 1);
  const simulation = new Simulation({ pattern, topology, span }, context, "framing");
  const spotter = new ShipDetector(
    new WorkBudget({ rule: pattern.rule, topology }, context.scheduler),
  );
  const boundsOf = (cells: LiveCells) =>
    measureDrawnBounds(pattern.rule, cells, pattern.cells.anchor);
  const start = drawnBox(pattern.rule, boxOf(pattern));
  const looks: Look[] = [];
  let [listed, shipShare] = [0, 0];

  for (let at = 0; at < lookCount; at++) {
    const generation = generationAt(span, Math.round(at * shotsPerLook));
    const before = looks.at(-1);
    if (before?.generation === generation) continue;
    const world = await simulation.worldAt(generation);
    const [whole, population] = [boundsOf(world), world.population()];
    const isDue = listed <= (CELLS_TO_LIST * at) / lookCount;
    const canList = topology.kind === "plane" && population <= MAX_CELLS;
    if (!whole) looks.push({ whole: start, action: start, ...before, generation });
    else if (isDue && canList && encloses(START_BOUNDS, whole)) {
      const split = splitOffShips(world, spotter);
      listed += population;
      shipShare = 1 - split.core.length / population;
      looks.push({
        generation,
        whole,
        action: actionIn(boundsOf(split.core), split, whole, before),
      });
    } else looks.push({ generation, whole, action: before ? carriedOn(before, whole) : whole });
  }

  const widest = (part: "whole" | "action") =>
    Math.max(...looks.map((look) => Math.max(look[part].width, look[part].height)));
  const keepsShips =
    shipShare >= SHARE_TO_KEEP && widest("whole") <= CHEAP_TO_KEEP * widest("action");
  return filledIn(looks, keepsShips ? "whole" : "action", span);
}

function filledIn(looks: Look[], part: "whole" | "action", span: Span): Box[] {
  let next = 0;
  return Array.from({ length: frameCount(span) }, (_, shot) => {
    const generation = generationAt(span, shot);
    while (looks[next]!.generation < generation) next++;
    const [from, to] = [looks[next - 1], looks[next]!];
    if (!from || to.generation === generation) return to[part];
    const share = (generation - from.generation) / (to.generation - from.generation);
    const between = (key: keyof Box) => from[part][key] + (to[part][key] - from[part][key]) * share;
    return { x: between("x"), y: between("y"), width: between("width"), height: between("height") };
  });
}

/** With nothing but ships, they are the action if they fly together or have yet to meet. */
function actionIn(core: Box | undefined, split: Split, whole: Box, before: Look | undefined): Box {
  if (core || isFlotilla(split) || !before) return core ?? whole;
  // Ships that fly apart are let go, and the camera stays where they came from.
  const isSpreading = whole.width + whole.height > before.whole.width + before.whole.height;
  return isSpreading || !encloses(before.action, before.whole) ? before.action : whole;
}

/** A guess at the action. Where ships were outermost it stays, and elsewhere it goes with the cells. */
function carriedOn(before: Look, whole: Box): Box {
  const edgesOf = ({ x, y, width, height }: Box) => [x, y, x + width, y + height];
  const [oldWhole, oldAction] = [edgesOf(before.whole), edgesOf(before.action)];
  const [left, top, right, bottom] = edgesOf(whole).map((edge, side) =>
    oldWhole[side] === oldAction[side] ? edge : oldAction[side]!,
  );
  const action = overlap(whole, boxBetween(left!, top!, right!, bottom!));
  return action.width > 0 && action.height > 0 ? action : whole;
}
