import type { Pattern } from "../cells/pattern.js";
import { boardOf } from "./board.js";
import type { PlanContext } from "./context.js";
import { planLoop } from "./loop.js";
import type { PlanOptions } from "./options.js";
import type { Plan } from "./plan.js";
import { checkSpan, lastOf, type Span } from "./span.js";
import { planStretch } from "./stretch.js";

/**
 * Works out the topology, the camera, the region and the span. That may take a search, or a first
 * run.
 */
export async function planOf(
  pattern: Pattern,
  options: PlanOptions,
  context: PlanContext,
): Promise<Plan> {
  const { isStill } = options;
  // A search can take seconds, so what is over a limit already is refused first.
  checkSpan(shortestSpan(options), isStill);
  if (pattern.cells.population === 0) context.notify({ kind: "no cells" });
  const board = boardOf(pattern, options.board, context);
  const planner = options.length === "loop" ? planLoop : planStretch;
  const plan = await planner(pattern, board, options, context);
  checkSpan(plan.span, isStill);
  return isStill ? { ...plan, span: { first: lastOf(plan.span), length: 1, every: 1 } } : plan;
}

function shortestSpan({ first, length, every }: PlanOptions): Span {
  return {
    first,
    length: typeof length === "number" ? length : length === "loop" ? every : 1,
    every,
  };
}
