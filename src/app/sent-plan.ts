import { BlockCells, type StoredCells } from "../cells/block-cells.js";
import { CellsBuilder } from "../cells/builder.js";
import type { Pattern } from "../cells/pattern.js";
import type { Plan } from "../plan/plan.js";

/** A plan as plain data, which a worker thread can send. */
export interface SentPlan extends Omit<Plan, "pattern"> {
  pattern: Omit<Pattern, "cells"> & { cells: StoredCells };
}

export function sendable({ pattern, ...plan }: Plan): SentPlan {
  const builder = new CellsBuilder(pattern.rule.states);
  pattern.cells.forEach((x, y, state) => builder.add(x, y, 1, state));
  return { ...plan, pattern: { ...pattern, cells: builder.build().stored } };
}

export function received({ pattern, ...plan }: SentPlan): Plan {
  return { ...plan, pattern: { ...pattern, cells: new BlockCells(pattern.cells) } };
}
