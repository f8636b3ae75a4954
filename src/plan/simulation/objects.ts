// Gives a run's objects at any generation. The code that finds them is loaded when they are first
// asked for.
import type { Census } from "../../analysis/objects/object.js";
import type { ObjectTracker, TrackerOptions } from "../../analysis/objects/tracker.js";
import { type Box, grown, longerSideOf, union } from "../../core/geometry.js";
import { isInteractive } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import { framePlanAt, type Plan, type SimulationInput } from "../model/plan.js";
import { frameCount } from "../model/span.js";
import type { CheckpointLimits } from "./checkpoints.js";
import { Simulation } from "./simulation.js";

export type CensusSource = (generation: number) => Promise<Census>;

/** A census runs the simulation to some earlier generations, and then to its own. */
export function trackObjects(
  { pattern, topology }: SimulationInput,
  simulation: Simulation,
  { scheduler }: PlanContext,
  options: TrackerOptions,
): CensusSource {
  let tracker: ObjectTracker | undefined;
  // A slow film shows one generation in several frames.
  let last: { generation: number; census: Census } | undefined;
  return async (generation) => {
    tracker ??= new (await import("../../analysis/objects/tracker.js")).ObjectTracker(
      { rule: pattern.rule, topology },
      (each) => simulation.worldAt(each),
      scheduler,
      options,
    );
    if (last?.generation !== generation)
      last = { generation, census: await tracker.censusAt(generation) };
    return last.census;
  };
}

/**
 * Tracks the objects that a film can show, on a world of its own. `flag` is the option that needs
 * them.
 */
export function trackObjectsInView(
  plan: Plan,
  flag: string,
  context: PlanContext,
  checkpoints?: CheckpointLimits,
): CensusSource {
  let views: Box | undefined;
  for (let frame = 0; frame < frameCount(plan.span); frame++)
    views = union(views, framePlanAt(plan, frame).view.box);
  // A picture may show more than its view, and hexagons are drawn on a slant.
  const needsAll = plan.pattern.rule.isHexagonal || isInteractive(plan.camera);
  const wanted = needsAll ? undefined : grown(views!, longerSideOf(views!) / 2);
  const simulation = new Simulation(
    { ...plan, warnsAtEdges: false },
    context,
    "rendering",
    checkpoints,
  );
  return trackObjects(plan, simulation, context, { wanted, remedy: `Leave out ${flag}.` });
}
