import type { Size } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { BoundedGrid } from "../../rules/topology.js";
import type { Edges } from "./options.js";

/**
 * A fact about a run that the user may not expect. `app/advice/` turns it into a warning, because
 * the right advice depends on which options the user gave.
 */
export type Notice =
  | { kind: "no cells" }
  | { kind: "no cells in view" }
  | { kind: "cut label"; text: string }
  | { kind: "missing letters"; letters: string }
  /** The notes with these numbers are in no frame. */
  | { kind: "unseen notes"; numbers: number[] }
  /** The rule has B0. `isEmulated` says whether it has emulating rules, for use on the plane. */
  | { kind: "fills empty space"; rule: string; isEmulated: boolean }
  /** These cells were dropped because they lie outside the pattern's own bounded grid. */
  | { kind: "dropped cells"; count: number }
  /** The options have put other edges, or none, in place of the pattern's own bounded grid. */
  | { kind: "replaced grid"; own: BoundedGrid; edges: Edges; size: Size | undefined }
  /** The loop begins only after the pattern has turned into something else. */
  | { kind: "skipped lead-in"; settlesAt: number; isOpen: boolean }
  /** A dissolve was asked for, but the film loops without one. */
  | { kind: "needless dissolve" }
  /** A dead edge first changes the outcome here: on the plane a cell would be born beyond it. */
  | { kind: "crossed edge"; generation: number };

/** How planning and rendering pause during long work, and report what the user should know. */
export interface PlanContext {
  scheduler: Scheduler;
  notify: (notice: Notice) => void;
}
