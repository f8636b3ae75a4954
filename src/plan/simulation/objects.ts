import { ObjectTracker, type TrackerOptions } from "../../analysis/objects/tracker.js";
import type { PlanContext } from "../model/context.js";
import type { SimulationInput } from "../model/plan.js";
import type { Simulation } from "./simulation.js";

export function trackObjects(
  { pattern, topology }: SimulationInput,
  simulation: Simulation,
  { scheduler }: PlanContext,
  options: TrackerOptions,
): ObjectTracker {
  const worldAt = (generation: number) => simulation.worldAt(generation);
  return new ObjectTracker({ rule: pattern.rule, topology }, worldAt, scheduler, options);
}
