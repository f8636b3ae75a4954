// Finds where the action is in each frame, by running the pattern once before it is filmed.
//
// The action is every live cell except the spaceships that are flying away. An R-pentomino's ash is
// about 100 cells wide, but the gliders that it sends out never stop, and a camera that kept them
// in view would shrink the rest to a dot.
//
//   +-------------------------+
//   | glider                  |
//   |        +--------+       |
//   |        | action |       |   <- whole
//   |        +--------+       |
//   |                  glider |
//   +-------------------------+
//
// A long film is sampled, and the frames between two samples are interpolated. Telling ships from
// the rest means listing every cell, so it is rationed. A sample that goes without it estimates the
// action from the sample before.
import { WorkBudget } from "../../analysis/common/work-budget.js";
import { ShipDetector } from "../../analysis/ships/ship.js";
import { isFlotilla, type Split, splitOffShips } from "../../analysis/ships/split.js";
import type { LiveCells } from "../../cells/cells.js";
import { boxOf } from "../../cells/pattern.js";
import {
  type Box,
  boxBetween,
  boxPartWay,
  encloses,
  longerSideOf,
  overlap,
} from "../../core/geometry.js";
import { START_BOUNDS } from "../../world/stepping-limits.js";
import type { PlanContext } from "../model/context.js";
import type { SimulationInput } from "../model/plan.js";
import { frameCount, generationAt, type Span, timeAt } from "../model/span.js";
import { Simulation } from "../simulation/simulation.js";
import { drawnBox, measureDrawnBounds } from "./drawn.js";

/** A film with more frames than this is sampled this many times. */
export const MAX_SAMPLES = 400;
/** How many cells may be listed in search of ships, over the whole run. */
const MAX_LISTED_PER_RUN = 1_500_000;
/** A sample with a larger population than this is not searched for ships. */
const MAX_LISTED_PER_SAMPLE = 100_000;
/** Ships may stay in the picture if they end up as this share of the cells, as a breeder's do. */
const MIN_SHIP_SHARE_TO_KEEP = 0.2;
/** Even then, they are left out if they would widen the picture by more than this factor. */
const MAX_WIDENING_FOR_SHIPS = 1.5;

interface Sample {
  generation: number;
  /** The box of all the live cells. */
  whole: Box;
  /** The box without the ships that are leaving. */
  action: Box;
}

type BoxName = "whole" | "action";

/** Returns the box of the action for each frame of the span, in drawn coordinates. */
export async function findActionBoxes(
  { pattern, topology, span }: SimulationInput,
  context: PlanContext,
): Promise<Box[]> {
  const { rule } = pattern;
  const frames = frameCount(span);
  const sampleCount = Math.min(frames, MAX_SAMPLES);
  const framesPerSample = (frames - 1) / Math.max(1, sampleCount - 1);
  // Splitting off ships is a search, whose ties go by the order of the cells.
  const simulation = new Simulation(
    { pattern, topology, span, needsCellOrder: true },
    context,
    "framing",
  );
  const detector = new ShipDetector(new WorkBudget({ rule, topology }, context.scheduler));
  const measure = (cells: LiveCells) => measureDrawnBounds(rule, cells, pattern.cells.anchor);
  const start = drawnBox(rule, boxOf(pattern));
  const samples: Sample[] = [];
  let listedCells = 0;
  let shipShare = 0;

  for (let at = 0; at < sampleCount; at++) {
    const generation = generationAt(span, Math.round(at * framesPerSample));
    const previous = samples.at(-1);
    if (previous?.generation === generation) continue;
    const world = await simulation.worldAt(generation);
    const whole = measure(world);
    const population = world.population();
    // The budget is spread evenly over the run, so that its end is searched for ships too.
    const isWithinBudget = listedCells <= (MAX_LISTED_PER_RUN * at) / sampleCount;
    const canList = topology.kind === "plane" && population <= MAX_LISTED_PER_SAMPLE;
    if (!whole) {
      // The world is empty, so the boxes stay as they were.
      samples.push({ whole: start, action: start, ...previous, generation });
    } else if (isWithinBudget && canList && encloses(START_BOUNDS, whole)) {
      const split = splitOffShips(world, detector);
      listedCells += population;
      shipShare = 1 - split.core.length / population;
      const action = measure(split.core) ?? chooseActionAmongShips(split, whole, previous);
      samples.push({ generation, whole, action });
    } else {
      const action = previous ? estimateAction(previous, whole) : whole;
      samples.push({ generation, whole, action });
    }
  }

  // A ship that the user placed is in the first view, even if it is already leaving.
  if (pattern.addedSizes && span.first === 0) samples[0]!.action = samples[0]!.whole;

  const widest = (name: BoxName) =>
    Math.max(...samples.map((sample) => longerSideOf(sample[name])));
  const keepsShips =
    shipShare >= MIN_SHIP_SHARE_TO_KEEP &&
    widest("whole") <= MAX_WIDENING_FOR_SHIPS * widest("action");
  return interpolateBoxes(samples, keepsShips ? "whole" : "action", span);
}

/** Gives each frame a box, by linear interpolation between the samples on either side of it. */
function interpolateBoxes(samples: Sample[], name: BoxName, span: Span): Box[] {
  let next = 0;
  return Array.from({ length: frameCount(span) }, (_, frame) => {
    const time = timeAt(span, frame);
    while (samples[next]!.generation < time) next++;
    const from = samples[next - 1];
    const to = samples[next]!;
    if (!from || to.generation === time) return to[name];
    const share = (time - from.generation) / (to.generation - from.generation);
    return boxPartWay(from[name], to[name], share);
  });
}

/**
 * Chooses the action of a world that has nothing but ships. They are the action if they fly
 * together or have yet to meet. If they fly apart, the camera stays where they came from.
 */
function chooseActionAmongShips(split: Split, whole: Box, previous: Sample | undefined): Box {
  if (isFlotilla(split) || !previous) return whole;
  const isSpreading = whole.width + whole.height > previous.whole.width + previous.whole.height;
  return isSpreading || !encloses(previous.action, previous.whole) ? previous.action : whole;
}

/**
 * Estimates the action without looking for ships. On a side where ships were outermost in the
 * previous sample, the action's edge stays where it was. On any other side it follows the cells.
 */
function estimateAction(previous: Sample, whole: Box): Box {
  const edgesOf = ({ x, y, width, height }: Box) => [x, y, x + width, y + height];
  const oldWhole = edgesOf(previous.whole);
  const oldAction = edgesOf(previous.action);
  const [left, top, right, bottom] = edgesOf(whole).map((edge, side) =>
    oldWhole[side] === oldAction[side] ? edge : oldAction[side]!,
  );
  const action = overlap(whole, boxBetween(left!, top!, right!, bottom!));
  return action.width > 0 && action.height > 0 ? action : whole;
}
