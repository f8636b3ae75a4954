import type { WorkBudget } from "../../analysis/common/work-budget.js";
import type { Box, Size } from "../../core/geometry.js";
import type { Drift } from "../model/camera.js";

/** What a loop needs to know of a pattern that repeats. Its boxes move with the drift. */
export interface LoopSubject {
  period: number;
  settlesAt: number;
  drift: Drift | undefined;
  /** Whether something that does not repeat must first leave the view. */
  hasLeavers: boolean;
  /** The first generation from which a view of this box repeats. */
  whenClear(box: Box): number;
  /** Undefined if nothing stays. */
  framing(effort: WorkBudget): Promise<Framing | undefined>;
}

export interface Framing {
  /** What a board must hold. */
  subject: Box;
  /** With room, and some of any stream or wake. */
  needed: Box;
  /** Where a board of a given size lies. */
  boardOf(size: Size): Box;
}
