// Chooses where --auto runs a pattern. That is the plane, unless the file, the rule or the user
// calls for edges.
import type { Pattern } from "../../cells/pattern.js";
import { longerSideOf, type Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { chooseBoard, isTooLargeForBoard } from "../../plan/board/board.js";
import { placeEdges } from "../../plan/board/place-edges.js";
import { DEFAULT_BOARD } from "../../plan/board/placement.js";
import type { PlanContext } from "../../plan/model/context.js";
import { mapPanels, type PanelPatterns } from "../../plan/model/panel.js";
import { needsEdges } from "../../rules/rule.js";
import { PLANE, type Topology } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";
import { toBoardOptions } from "../options/stage-options.js";

/**
 * Returns each panel's topology, and the given settings with whatever must be added so that the
 * film has those edges, whether it turns out to be a loop or a range.
 */
export async function chooseEdges(
  patterns: PanelPatterns,
  given: Settings,
  context: PlanContext,
): Promise<{ settings: Settings; topologies: Topology[] }> {
  let settings = given;
  const chooseEach = () =>
    mapPanels(patterns, async ({ pattern }) => {
      const chosen = await choosePanelEdges(pattern, settings, context);
      settings = chosen.settings;
      return chosen.topology;
    });
  let topologies = await chooseEach();
  // The edges that one panel needs apply to the panels before it too, so those are chosen again.
  if (patterns.length > 1) topologies = await chooseEach();
  return { topologies, settings };
}

async function choosePanelEdges(
  pattern: Pattern,
  given: Settings,
  context: PlanContext,
): Promise<{ settings: Settings; topology: Topology }> {
  const { grid, edges, limit } = given;
  const { ownGrid, rule } = pattern;
  const placeBoard = (settings: Settings) => {
    const board = toBoardOptions({ ...settings, seamless: false });
    return placeEdges(
      pattern,
      chooseBoard(pattern, board, context),
      { board, searchLimit: limit },
      context.scheduler,
    );
  };

  // The file has a grid of its own, and the user has asked for no other.
  if (ownGrid && !edges && (grid === undefined || grid === "fit")) {
    const isTooLarge = longerSideOf(ownGrid) > LIMITS.boardSide || isTooLargeForBoard(pattern);
    const hasOpenSide = ownGrid.width === 0 || ownGrid.height === 0;
    // B0 would fill an open side at once, so it gets the usual board in place of this grid.
    if (needsEdges(rule) && (isTooLarge || hasOpenSide))
      return choosePanelEdges(
        pattern,
        { grid: defaultBoardOf(pattern), ...given, edges: "dead" },
        context,
      );
    if (isTooLarge)
      return choosePanelEdges(pattern, { grid: "none", ...given, edges: "open" }, context);
    return { settings: given, topology: (await placeBoard(given)).topology };
  }

  const isOnPlane = grid === "none" || (edges ? edges === "open" : !needsEdges(rule));
  if (isOnPlane) {
    const hasBoard = (grid && grid !== "none") || given.camera === "board";
    return {
      settings: hasBoard ? { grid: "fit", edges: "open", ...given } : given,
      topology: PLANE,
    };
  }

  // There must be edges. Unless the user gave a grid, the board's size is pinned in the settings.
  const withEdges: Settings = { edges: "dead", ...given };
  const { box, topology } = await placeBoard(withEdges);
  if (grid) return { settings: withEdges, topology };
  const settings: Settings = { ...withEdges, grid: { width: box!.width, height: box!.height } };
  return { settings, topology: (await placeBoard(settings)).topology };
}

/** The default board, or a larger one if the pattern needs it. */
function defaultBoardOf({ size }: Pattern): Size {
  return {
    width: Math.max(DEFAULT_BOARD.width, size.width),
    height: Math.max(DEFAULT_BOARD.height, size.height),
  };
}
