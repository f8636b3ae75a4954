import { periodOf } from "../../analysis/fate.js";
import { BLOCK_SIDE } from "../../cells/block-cells.js";
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { grown, roundedOut } from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { Topology } from "../../rules/topology.js";
import { type Board, topologyOf } from "../board/board.js";
import { fitBoard, growToAtLeast, measureRun } from "../board/fit.js";
import { placeEdges } from "../board/place-edges.js";
import { withRoomForNotes } from "../camera/note-room.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import { type BoardRun, wholeRegion } from "../model/plan.js";
import { lastGenerationOf, type Span } from "../model/span.js";
import { requireFate } from "./known-fate.js";

/** The number of generations in a run if the user does not say. */
export const DEFAULT_LENGTH = 70;

/**
 * Plans a run over a range of generations: a given number of them, or until the pattern settles.
 * `checkSpan` is called as soon as the range is known, before any time goes into fitting a board.
 */
export async function planRange(
  pattern: Pattern,
  askedBoard: Board,
  options: PlanOptions,
  { scheduler }: PlanContext,
  checkSpan: (span: Span) => void,
): Promise<BoardRun> {
  // No cell reaches a fitted dead edge, so run on the plane first and size the board afterwards.
  // Wrapped edges are meant to be reached, so they must be in place before the search.
  const needsEdges = options.length === "until settled" && askedBoard.edges === "wrap";
  const board = needsEdges ? await placeEdges(pattern, askedBoard, options, scheduler) : askedBoard;
  const { edges } = board;
  const span = await chooseSpan(pattern, board.topology, options, scheduler);
  checkSpan(span);
  const { offset } = options.board;
  const run = { pattern, topology: board.topology, span, timing: options.timing };
  if (board.isNone)
    return {
      ...run,
      boardCamera: undefined,
      region: wholeRegion(pattern, offset),
      warnsAtEdges: false,
    };

  const last = lastGenerationOf(span);
  if (edges === "open") checkCertainGrowth(pattern, last);
  let box = board.box;
  if (!box) {
    const measured = await measureRun(pattern, board, last, scheduler);
    // A note must not change the run, as a larger torus would.
    const { fillsEmptySpace, isHexagonal } = pattern.rule;
    const keepsSize = edges === "wrap" || fillsEmptySpace || isHexagonal;
    const shown = keepsSize ? measured : roundedOut(withRoomForNotes(measured, run, options.notes));
    box = fitBoard(growToAtLeast(shown, options.minBoard), pattern, board.topology, offset);
  }
  // A user who asked for dead edges expects them to change the outcome, and gets no warning.
  const isDeadByDefault = edges === "dead" && !options.board.edges;
  const canReachEdge = board.box !== undefined || offset !== undefined;
  return {
    ...run,
    topology: edges === "own" || board.box ? board.topology : topologyOf(box, edges),
    boardCamera: { kind: "fixed", box },
    region: { kind: "board", box },
    warnsAtEdges: isDeadByDefault && canReachEdge && !pattern.rule.fillsEmptySpace,
    clearOfEdgesUntil:
      edges === "dead" && !canReachEdge && !pattern.rule.fillsEmptySpace ? last : undefined,
  };
}

async function chooseSpan(
  pattern: Pattern,
  topology: Topology,
  options: PlanOptions,
  scheduler: Scheduler,
): Promise<Span> {
  const { first, length = DEFAULT_LENGTH, every, minLength = 1 } = options;
  if (typeof length === "number") return { first, length, every };
  const fate = await requireFate(pattern, topology, options, scheduler);
  // The run goes on for one full cycle after the pattern has settled.
  const oneCycle = periodOf(fate) ?? 0;
  const untilSettled = Math.max(fate.settlesAt - first, 0) + oneCycle + 1;
  return { first, length: Math.max(untilSettled, minLength), every };
}

/** Under B1 the size at every generation is known, so too long a run is refused at once. */
function checkCertainGrowth(pattern: Pattern, last: number): void {
  if (!pattern.rule.alwaysSpreads || pattern.cells.population === 0) return;
  const { width, height } = grown(boxOf(pattern), last);
  if ((width / BLOCK_SIDE) * (height / BLOCK_SIDE) > LIMITS.planeBlocks) {
    throw planeTooLarge(
      "would outgrow",
      "Use fewer --ticks, --edges dead or wrap, or --grid none.",
    );
  }
}
