// Plans a seamless loop (--seamless): a film whose last frame leads straight back into its first.
//
// Knowing the period is not enough. A gun never repeats as a whole, because its stream keeps
// getting longer, and ash has gliders flying away from it. What repeats is the part inside a view,
// once those ships have left it. So the planner finds the pattern's fate, then chooses the view,
// and only then the generation to start at:
//
//   0              settlesAt           view is clear       first
//   |-- settling ------|-- ships leave ------|-- to the ------|== one period ==|
//                                               right phase
import { WorkBudget } from "../../analysis/common/work-budget.js";
import { changesBeforeRepeating } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { lcm, modulo } from "../../core/arithmetic.js";
import { LifeError } from "../../core/errors.js";
import { type Box, encloses, roundedOut, union } from "../../core/geometry.js";
import { hexagonsUnder } from "../../core/hexagons.js";
import { checkBoardSize } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import { isClosed } from "../../rules/topology.js";
import type { Board } from "../board/board.js";
import { fitBoard, growToAtLeast } from "../board/fit.js";
import { placeEdges } from "../board/place-edges.js";
import { boardTooSmall } from "../board/placement.js";
import { drawnBox } from "../camera/drawn.js";
import { withRoomInLoop } from "../camera/note-room.js";
import type { Drift } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import { type BoardRun, wholeRegion } from "../model/plan.js";
import type { Span } from "../model/span.js";
import { requireFate } from "../time/known-fate.js";
import { chooseLoopView, loopCameraOf, measureHexagonLoop } from "./loop-camera.js";
import { createPufferSubject } from "./puffer.js";
import { createRepeatingSubject } from "./repeating.js";
import type { LoopSubject } from "./subject.js";

/** Plans a run of one cycle. `checkSpan` is called with its span, and may refuse it. */
export async function planLoop(
  pattern: Pattern,
  askedBoard: Board,
  options: PlanOptions,
  context: PlanContext,
  checkSpan: (span: Span) => void,
): Promise<BoardRun> {
  const { scheduler, notify } = context;
  const { rule } = pattern;
  const board = await placeEdges(pattern, askedBoard, options, scheduler);
  const { topology } = board;
  const fate = await requireFate(pattern, topology, options, scheduler);
  if (fate.kind === "dies") throw nothingToLoop(`the pattern dies at generation ${fate.settlesAt}`);
  const subject =
    fate.kind === "puffer"
      ? createPufferSubject(fate.puffer, pattern.size)
      : createRepeatingSubject(fate);
  const { settlesAt, drift } = subject;
  const box = isClosed(topology)
    ? board.box!
    : await chooseLoopBox(subject, pattern, board, options, scheduler);
  // A user who asks to start after the pattern has settled means to skip what comes before.
  if (changesBeforeRepeating(fate) && (options.first === 0 || options.first < settlesAt))
    notify({ kind: "skipped lead-in", settlesAt, isOpen: board.edges === "open" });

  const hasFreeCamera = board.isNone || options.board.isShown === false;
  const aspects = hasFreeCamera ? options.aspects?.() : undefined;
  let view = box;
  if (aspects) {
    const hasTrailBehind = drift !== undefined && options.trail > 0;
    const fitsToHexagons = rule.isHexagonal && !board.box && !options.minBoard && !hasTrailBehind;
    const drawn = fitsToHexagons
      ? await measureHexagonLoop({ pattern, topology }, subject, box, context)
      : drawnBox(rule, growToAtLeast(box, options.minBoard));
    const noted = withRoomInLoop(drawn, pattern, drift, options.notes);
    view = chooseLoopView(noted, pattern, options.camera, aspects);
  }
  // Ships are followed a generation at a time until they leave, so a vast view would take too long.
  if (subject.mustClearView)
    checkBoardSize(view, "the loop's view is", "Use a smaller width, or leave out --seamless.");
  const cellsInView = aspects && rule.isHexagonal ? hexagonsUnder(view) : view;
  const span = chooseLoopSpan(subject, cellsInView, options);
  checkSpan(span);
  return {
    pattern,
    topology,
    boardCamera: loopCameraOf(view, drift),
    region: board.isNone
      ? wholeRegion(pattern, options.board.offset)
      : { kind: "board", box, drift },
    span,
    period: subject.period,
    timing: options.timing,
    warnsAtEdges: false,
  };
}

/** Chooses the box that a loop is shown in, on the plane or on a tube. */
async function chooseLoopBox(
  subject: LoopSubject,
  pattern: Pattern,
  { box: given, topology, isNone }: Board,
  { board: { offset, isShown }, trail, minBoard, notes }: PlanOptions,
  scheduler: Scheduler,
): Promise<Box> {
  const budget = new WorkBudget({ rule: pattern.rule, topology }, scheduler);
  const framing = await subject.measureFraming(budget);
  if (!framing) throw nothingToLoop("the pattern ends as spaceships that fly apart");
  const { required, preferred } = framing;
  if (given && !offset) {
    if (required.width > given.width || required.height > given.height)
      throw boardTooSmall("the loop", required, given);
    return framing.positionBoard(given);
  }

  const withTrail = union(preferred, subject.drift && rewindBox(preferred, subject.drift, trail));
  if (isNone) return withTrail;
  // A free camera makes its own room for the notes.
  const shown =
    isShown === false
      ? withTrail
      : roundedOut(withRoomInLoop(withTrail, pattern, subject.drift, notes));
  const box = given ?? fitBoard(growToAtLeast(shown, minBoard), pattern, topology, offset);
  if (offset && topology.kind === "plane" && !encloses(box, required)) {
    const remedy = "Leave out --offset, and the loop is centred.";
    throw new LifeError("input", "with this offset the loop would leave the board", remedy);
  }
  return box;
}

/** Moves a drifting box back to where it was this many generations ago, rounding outward. */
function rewindBox(box: Box, { shift, period }: Drift, generations: number): Box {
  const back = (by: number) => Math.sign(by) * Math.ceil((Math.abs(by) * generations) / period);
  return { ...box, x: box.x - back(shift.x), y: box.y - back(shift.y) };
}

/** Chooses the earliest span in which everything seen in `box` repeats. */
function chooseLoopSpan(
  subject: LoopSubject,
  box: Box,
  { first, every, lookBack }: PlanOptions,
): Span {
  const { period } = subject;
  // The generations that the first frame looks back on must belong to the cycle too.
  const earliest = subject.findClearGeneration(box) + lookBack;
  const wanted = first > 0 ? first : subject.settlesAt;
  // Only whole periods are skipped, so that the loop opens on the phase that was asked for.
  const start = wanted >= earliest ? wanted : earliest + modulo(wanted - earliest, period);
  return { first: start, length: lcm(period, every), every };
}

function nothingToLoop(why: string): LifeError {
  const remedy = "Use --ticks auto in place of --seamless to show its whole story.";
  return new LifeError("input", `${why}, so there is no cycle to loop`, remedy);
}
