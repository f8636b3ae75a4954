// Tells what a panel shows in any frame, without running its world.
import { toOffset } from "../../cells/pattern.js";
import { added, type Size } from "../../core/geometry.js";
import { framePlanAt, type Plan } from "../../plan/model/plan.js";
import type { ViewSummary } from "../film/film.js";
import { Projection } from "../film/projection.js";
import type { Page } from "../page/page.js";
import { Viewports } from "./viewport.js";

/** `width` is a whole number of cells. */
export type ViewFinder = (frame: number) => { projection: Projection; width: number };

/**
 * `size` is the panel's, and `cellSide` the scale that --cell asks for. Tiles scroll by whole
 * pixels, but these projections are not rounded, so that what travels with the view keeps still.
 */
export function createViewFinder(
  plan: Plan,
  size: Size,
  tiles: Page["tiles"],
  cellSide: number | undefined,
): ViewFinder {
  const viewports = new Viewports(plan, size, cellSide);
  return (frame) => {
    const framePlan = framePlanAt(plan, frame);
    const { box, scroll } = framePlan.view;
    if (tiles) {
      const projection = new Projection(added(box, scroll), tiles.tileSide, false);
      return { projection, width: box.width };
    }
    const { projection } = viewports.forFrame(framePlan);
    return { projection, width: Math.max(1, Math.round(size.width / projection.scale)) };
  };
}

/** Gives the shot that has the same view. Of two cells in the middle, a shot names the left one. */
export function summariseView(
  { pattern }: Plan,
  size: Size,
  { projection, width }: ReturnType<ViewFinder>,
): ViewSummary {
  // The pixel that closes a board's lines is left out of the middle.
  const nudge = Math.min(1, projection.scale / 4);
  const cell = projection.cellAt({ x: size.width / 2 - nudge, y: size.height / 2 - nudge / 2 });
  const { r, c } = toOffset(pattern, cell);
  return { at: [r + 0, c + 0], width };
}
