// Where --auto runs a pattern: on the plane, unless the file, the rule or the user calls for edges.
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

/** The settings are the given ones, with whatever else makes a loop and a stretch have these edges. */
export async function worldsFor(
  lineup: PanelPatterns,
  given: Settings,
  context: PlanContext,
): Promise<{ settings: Settings; topologies: Topology[] }> {
  let settings = given;
  const pass = () =>
    mapPanels(lineup, async ({ pattern }) => {
      const world = await worldFor(pattern, settings, context);
      settings = world.settings;
      return world.topology;
    });
  const topologies = await pass();
  // The edges that one panel needs are those of the panels before it too.
  return { topologies: lineup.length > 1 ? await pass() : topologies, settings };
}

async function worldFor(
  pattern: Pattern,
  given: Settings,
  context: PlanContext,
): Promise<{ settings: Settings; topology: Topology }> {
  const { grid, edges, limit } = given;
  const { ownGrid, rule } = pattern;
  const boardFor = (settings: Settings) => {
    const board = toBoardOptions({ ...settings, seamless: false });
    return placeEdges(
      pattern,
      chooseBoard(pattern, board, context),
      { board, searchLimit: limit },
      context.scheduler,
    );
  };

  if (ownGrid && !edges && (grid === undefined || grid === "fit")) {
    const isTooLarge = longerSideOf(ownGrid) > LIMITS.boardSide || isTooLargeForBoard(pattern);
    const hasOpenSide = ownGrid.width === 0 || ownGrid.height === 0;
    // B0 would fill an open side at once, so it gets the usual board in place of this grid.
    if (needsEdges(rule) && (isTooLarge || hasOpenSide))
      return worldFor(pattern, { grid: usualBoardFor(pattern), ...given, edges: "dead" }, context);
    if (isTooLarge) return worldFor(pattern, { grid: "none", ...given, edges: "open" }, context);
    return { settings: given, topology: (await boardFor(given)).topology };
  }
  if (grid === "none" || (edges ? edges === "open" : !needsEdges(rule))) {
    const hasBoard = (grid && grid !== "none") || given.camera === "board";
    return {
      settings: hasBoard ? { grid: "fit", edges: "open", ...given } : given,
      topology: PLANE,
    };
  }
  const edged: Settings = { edges: "dead", ...given };
  const { box, topology } = await boardFor(edged);
  if (grid) return { settings: edged, topology };
  const settings: Settings = { ...edged, grid: { width: box!.width, height: box!.height } };
  return { settings, topology: (await boardFor(settings)).topology };
}

function usualBoardFor({ size }: Pattern): Size {
  return {
    width: Math.max(DEFAULT_BOARD.width, size.width),
    height: Math.max(DEFAULT_BOARD.height, size.height),
  };
}
