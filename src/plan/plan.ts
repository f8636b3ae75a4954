import type { Pattern } from "../cells/pattern.js";
import type { Size } from "../core/geometry.js";
import type { Topology } from "../rules/topology.js";
import { type Camera, type View, viewAt } from "./camera.js";
import type { Region } from "./region.js";
import { shotCount, type Span } from "./span.js";

/**
 * A run with every "auto" and "fit" worked out. Apart from the pattern's cells, it is plain data.
 */
export interface Plan {
  pattern: Pattern;
  /** Where the world ends. */
  topology: Topology;
  /** What a picture shows. */
  camera: Camera;
  /** What a table or an RLE holds. */
  region: Region;
  span: Span;
  timing: Timing;
  /** Whether to give notice when a dead edge first changes the outcome. */
  watchesEdges: boolean;
}

export interface Timing {
  secondsAFrame: number;
  /** Seconds added to the last shot. */
  hold: number;
  plays: number | "forever";
}

/** One generation that is shown. */
export interface Shot {
  generation: number;
  view: View;
  /**
   * Seconds from the start. An encoder rounds this and not each delay, so that no error adds up.
   */
  endsAt: number;
}

export function shotAt({ camera, span, timing }: Plan, index: number): Shot {
  const generation = span.first + index * span.every;
  const hold = index === shotCount(span) - 1 ? timing.hold : 0;
  const endsAt = (index + 1) * timing.secondsAFrame + hold;
  return { generation, view: viewAt(camera, generation), endsAt };
}

/** In cells. Every view of a plan has this size, so a picture is laid out once. */
export function viewSizeOf(plan: Plan): Size {
  return shotAt(plan, 0).view.box;
}

export function* shotsOf(plan: Plan): Generator<Shot> {
  for (let index = 0; index < shotCount(plan.span); index++) yield shotAt(plan, index);
}
