// Converts a plan to plain data and back, so that a worker thread can send it to `life play`. Only
// the pattern's cells need converting: they are class instances, and a message drops their methods.
import type { Pattern } from "../cells/pattern.js";
import { deserialiseCells, serialiseCells, type SerialisedCells } from "../cells/serialise.js";
import type { Plan } from "../plan/model/plan.js";

export interface SerialisedPlan extends Omit<Plan, "pattern"> {
  pattern: Omit<Pattern, "cells"> & { cells: SerialisedCells };
}

export function serialisePlan({ pattern, ...plan }: Plan): SerialisedPlan {
  return {
    ...plan,
    pattern: { ...pattern, cells: serialiseCells(pattern.cells, pattern.rule.states) },
  };
}

export function deserialisePlan({ pattern, ...plan }: SerialisedPlan): Plan {
  return { ...plan, pattern: { ...pattern, cells: deserialiseCells(pattern.cells) } };
}
