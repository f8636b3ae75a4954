// The board is the box that users ask for with --grid, --edges and --offset. It has three jobs: it
// is where the world ends, what a picture shows, and what a table holds. The planner turns it into
// a topology, a camera and a region, and no later stage knows about boards.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import {
  areaOf,
  type Box,
  grown,
  longerSideOf,
  type Offset,
  type Size,
} from "../../core/geometry.js";
import { checkBoardSize, checkListable, LIMITS } from "../../core/limits.js";
import { startWorld } from "../../engine/engines.js";
import { needsEdges } from "../../rules/rule.js";
import { estimateStepCost } from "../../rules/table.js";
import { type BoundedGrid, isClosed, PLANE, type Topology } from "../../rules/topology.js";
import { fillsEmptySpace } from "../../world/universe.js";
import type { PlanContext } from "../model/context.js";
import type { BoardOptions, Edges } from "../model/options.js";
import { boardBoxAround, checkOffset, DEFAULT_BOARD, fitsIn, placeBoard } from "./placement.js";

/** What is known of the board before the pattern has been run. */
export interface Board {
  /** "own" means that the edges are those of the pattern's own bounded grid. */
  edges: Edges | "own";
  /** The box is absent if it must still be fitted to the run. */
  box?: Box;
  /** While the box is absent, this is where the pattern is run to fit it: the plane or a tube. */
  topology: Topology;
  /** Whether there is no board at all. Then the world is the plane, and all of it is output. */
  isNone?: boolean;
}

/** Decides as much about the board as the options and the pattern's own grid allow. */
export function chooseBoard(pattern: Pattern, options: BoardOptions, context: PlanContext): Board {
  const { scheduler, notify } = context;
  const { ownGrid, rule } = pattern;
  if (!hasNoBoard(pattern, options)) checkOffset(pattern, options.offset);
  let board: Board;
  if (hasNoBoard(pattern, options)) {
    board = { edges: "open", topology: PLANE, isNone: true };
    if (ownGrid) notify({ kind: "replaced grid", own: ownGrid, edges: "open", size: undefined });
  } else if (ownGrid && typeof options.size !== "object" && !options.edges) {
    board = useOwnGrid(pattern, ownGrid, options.offset, notify);
  } else {
    checkBoardSize(pattern.size, "the pattern is", "Use --grid none, which has no board.");
    const edges = options.edges ?? (options.isLoop ? "open" : "dead");
    const box = chooseBox(pattern, options, edges);
    board = { edges, box, topology: box ? topologyOf(box, edges, true) : PLANE };
    if (ownGrid) notify({ kind: "replaced grid", own: ownGrid, edges, size: box });
  }
  if (fillsEmptySpace({ rule, topology: board.topology })) {
    if (!isClosed(board.topology)) {
      const problem = `rule ${rule.name} has B0, which would fill the open plane at once`;
      throw new LifeError("input", problem, "Give it a board: --grid N with --edges dead or wrap.");
    }
    notify({
      kind: "fills empty space",
      rule: rule.name,
      isEmulated: rule.emulatingRules !== undefined,
    });
  }
  // Every caller goes on to run the pattern, and the cost of one step can grow with its area.
  if (!board.isNone)
    scheduler.expectCost(estimateStepCost(rule, areaOf(grown(boxOf(pattern), rule.range - 1))));
  return board;
}

export function isTooLargeForBoard({ size }: Pattern): boolean {
  return longerSideOf(size) > LIMITS.boardSide;
}

/**
 * Whether the run goes without a board. `--grid none` asks for that. So does a free camera, or a
 * pattern that is too large for a board, unless the options, the file or the rule call for one.
 */
export function hasNoBoard(pattern: Pattern, { size, edges, isShown }: BoardOptions): boolean {
  if (size) return size === "none";
  const hasEdges = edges ? edges !== "open" : pattern.ownGrid !== undefined;
  if (hasEdges || isShown || needsEdges(pattern.rule)) return false;
  return isShown === false || isTooLargeForBoard(pattern);
}

/** A board that was not fitted sets `skipsB0Emulation`, to show what a rule with B0 really does. */
export function topologyOf(box: Box, edges: Edges, skipsB0Emulation = false): Topology {
  if (edges === "open") return PLANE;
  const { width, height } = box;
  const shape = edges === "wrap" ? "torus" : "dead-edged";
  return { kind: "bounded", grid: { shape, width, height }, box, skipsB0Emulation };
}

/** Returns the board's box, or undefined if it must be fitted to the run. */
function chooseBox(
  pattern: Pattern,
  { size, offset, isLoop }: BoardOptions,
  edges: Edges,
): Box | undefined {
  if (typeof size === "object") return placeBoard(pattern, size, offset);
  if (pattern.isSoup && edges === "wrap" && !offset) return boxOf(pattern);
  if (size === "fit") return undefined;
  const { ownGrid } = pattern;
  if (ownGrid?.width && ownGrid.height && !(isLoop && edges === "open")) {
    const own = placeOwnGrid(pattern, ownGrid, offset);
    if (fitsIn(own, pattern)) return own;
  }
  if (isLoop) return undefined;
  const defaultBox = boardBoxAround(pattern, DEFAULT_BOARD, offset);
  if (fitsIn(defaultBox, pattern)) return defaultBox;
  // Under B0 the board fills up, so there is no run to fit it to.
  return pattern.rule.fillsEmptySpace && edges !== "open"
    ? placeBoard(pattern, pattern.size, offset)
    : undefined;
}

/** Makes a board of the pattern's own bounded grid, and reports any cells that fall outside it. */
function useOwnGrid(
  pattern: Pattern,
  grid: BoundedGrid,
  offset: Offset | undefined,
  notify: PlanContext["notify"],
): Board {
  const { rule, cells } = pattern;
  const box = placeOwnGrid(pattern, grid, offset);
  const topology: Topology = { kind: "bounded", grid, box };
  if (!fitsIn(box, pattern)) {
    checkListable(cells.population, "Use --grid none in place of the file's own grid.");
    const count = cells.population - startWorld({ rule, topology }, cells).population();
    if (count > 0) notify({ kind: "dropped cells", count });
  }
  return { edges: "own", box: isClosed(topology) ? box : undefined, topology };
}

/** Finds where the pattern's own grid lies. A tube's open axis gets the pattern's length. */
function placeOwnGrid(pattern: Pattern, grid: BoundedGrid, offset: Offset | undefined): Box {
  checkBoardSize(grid, "the rule's bounded grid is", "Replace it with --grid N, or --grid none.");
  const size: Size = {
    width: grid.width || pattern.size.width,
    height: grid.height || pattern.size.height,
  };
  const at = pattern.ownGridAt;
  if (!at || offset) return placeBoard(pattern, size, offset);
  return { x: grid.width ? at.x : 0, y: grid.height ? at.y : 0, ...size };
}
