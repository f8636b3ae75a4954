import type { WorkBudget } from "../../analysis/common/work-budget.js";
import type { Box, Size } from "../../core/geometry.js";
import type { Drift } from "../model/camera.js";

/**
 * What the planner needs to know about a repeating pattern in order to film it as a loop.
 * `repeating.ts` and `puffer.ts` each make one. If the subject drifts, every box here moves along
 * with it, and is given as it lies at generation `drift.origin`.
 */
export interface LoopSubject {
  period: number;
  /** The generation from which the pattern repeats. */
  settlesAt: number;
  /** How the subject moves, or undefined if it stays in place. */
  drift: Drift | undefined;
  /** Whether something that does not repeat, such as an escaping ship, must leave the view. */
  mustClearView: boolean;
  /** Finds the generation from which everything seen in this box repeats. */
  findClearGeneration(box: Box): number;
  /** Runs one period to see how much room it needs. The result is undefined if nothing stays. */
  measureFraming(budget: WorkBudget): Promise<Framing | undefined>;
}

export interface Framing {
  /** The box that any board must hold. */
  required: Box;
  /** The box that a fitted board shows. It has padding, and some of any stream or exhaust. */
  preferred: Box;
  /** Chooses where a board of a given size lies. */
  positionBoard(size: Size): Box;
}
