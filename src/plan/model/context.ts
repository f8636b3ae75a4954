import type { Size } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { BoundedGrid } from "../../rules/topology.js";
import type { Edges } from "./options.js";

/**
 * A fact about a run that a user may not expect. `app/` words it, with the option that avoids it.
 */
export type Notice =
  | { kind: "no cells" }
  | { kind: "no cells in view" }
  | { kind: "cut label"; text: string }
  | { kind: "missing letters"; letters: string }
  | { kind: "fills empty space"; rule: string; isEmulated: boolean }
  /** They lie outside the pattern's own grid. */
  | { kind: "dropped cells"; count: number }
  | { kind: "replaced grid"; own: BoundedGrid; edges: Edges; size: Size | undefined }
  /** The loop begins only after the pattern has turned into something else. */
  | { kind: "skipped lead-in"; settlesAt: number; isOpen: boolean }
  /** The first generation at which the plane would have a birth beyond a dead edge. */
  | { kind: "spill"; generation: number };

export interface PlanContext {
  scheduler: Scheduler;
  notify: (notice: Notice) => void;
}
