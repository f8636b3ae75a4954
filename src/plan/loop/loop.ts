import { WorkBudget } from "../../analysis/common/work-budget.js";
import { changesBeforeRepeating } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { lcm, modulo } from "../../core/arithmetic.js";
import { LifeError } from "../../core/errors.js";
import { type Box, encloses, moved, union } from "../../core/geometry.js";
import { hexagonsUnder } from "../../core/hexagons.js";
import { checkBoardSize } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import { isClosed } from "../../rules/topology.js";
import type { Board } from "../board/board.js";
import { fitBoard, growToAtLeast } from "../board/fit.js";
import { placeEdges } from "../board/place-edges.js";
import { boardTooSmall } from "../board/placement.js";
import { trainCycle } from "../board/puffer.js";
import { repeatingCycle } from "../board/repeating.js";
import type { LoopSubject } from "../board/subject.js";
import { drawnBox, drawnPoint } from "../camera/drawn.js";
import { drawnLoopOf } from "../camera/hexagon-views.js";
import { viewOfKeyframe } from "../camera/keyframes.js";
import { centreOf, nearestAspect, viewAround } from "../camera/views.js";
import { type Drift, driftAt, type FreeCamera } from "../model/camera.js";
import type { PlanContext } from "../model/context.js";
import type { PlanOptions } from "../model/options.js";
import { type BoardRun, wholeRegion } from "../model/plan.js";
import { frameCount, generationAt, type Span } from "../model/span.js";
import { requireFate } from "../time/known-fate.js";

/** Plans exactly one cycle. It starts when everything that does not repeat has left the view. */
export async function planLoop(
  pattern: Pattern,
  asked: Board,
  options: PlanOptions,
  context: PlanContext,
  check: (span: Span) => void,
): Promise<BoardRun> {
  const { scheduler, notify } = context;
  const { rule } = pattern;
  const board = await placeEdges(pattern, asked, options, scheduler);
  const { topology } = board;
  const fate = await requireFate(pattern, topology, options, scheduler);
  if (fate.kind === "dies") throw nothingToLoop(`the pattern dies at generation ${fate.settlesAt}`);
  const cycle =
    fate.kind === "travels" ? trainCycle(fate.puffer, pattern.size) : repeatingCycle(fate);
  const { settlesAt, drift } = cycle;
  const box = isClosed(topology)
    ? board.box!
    : await boxOfLoop(cycle, pattern, board, options, scheduler);
  // If the first generation is later than the story, the skip is intended.
  if (changesBeforeRepeating(fate) && (options.first === 0 || options.first < settlesAt))
    notify({ kind: "skipped lead-in", settlesAt, isOpen: board.edges === "open" });
  const isFree = board.isNone || options.board.isShown === false;
  const aspects = isFree ? options.aspects?.() : undefined;
  let seen = box;
  if (aspects) {
    const hasWake = drift !== undefined && options.trail > 0;
    const isTight = rule.isHexagonal && !board.box && !options.minBoard && !hasWake;
    const drawn = isTight
      ? await drawnLoopOf({ pattern, topology }, cycle, box, context)
      : drawnBox(rule, growToAtLeast(box, options.minBoard));
    seen = freeViewOf(drawn, pattern, options.camera, aspects);
  }
  // The time that ships take to leave the view is found by following them.
  if (cycle.hasLeavers)
    checkBoardSize(seen, "the loop's view is", "Use a smaller width, or leave out --seamless.");
  const span = spanOf(cycle, aspects && rule.isHexagonal ? hexagonsUnder(seen) : seen, options);
  check(span);
  return {
    pattern,
    topology,
    boardCamera: drift ? { kind: "tracking", box: seen, drift } : { kind: "fixed", box: seen },
    region: board.isNone
      ? wholeRegion(pattern, options.board.offset)
      : { kind: "board", box, drift },
    span,
    period: cycle.period,
    timing: options.timing,
    warnsAtEdges: false,
  };
}

/** A loop's own camera is the whole view and follows too. So a free one just takes its views. */
export function freed({ pattern, boardCamera }: BoardRun, span: Span): FreeCamera {
  const camera = boardCamera!;
  const count = camera.kind === "fixed" ? 1 : frameCount(span);
  const views = Array.from({ length: count }, (_, shot) => {
    if (camera.kind === "fixed") return camera.box;
    const { cells, part } = driftAt(camera.drift, generationAt(span, shot));
    return moved(
      moved(camera.box, drawnPoint(pattern.rule, cells)),
      drawnPoint(pattern.rule, part),
    );
  });
  // Showing more could bring back a ship that has just left.
  return { kind: "free", views, isExact: true };
}

function freeViewOf(
  box: Box,
  pattern: Pattern,
  camera: PlanOptions["camera"],
  aspects: number[],
): Box {
  if (Array.isArray(camera)) return viewOfKeyframe(camera[0]!, pattern, aspects[0]!);
  const aspect = nearestAspect(box, aspects);
  return viewAround(centreOf(box), Math.max(box.width, box.height * aspect), aspect);
}

async function boxOfLoop(
  cycle: LoopSubject,
  pattern: Pattern,
  { box: given, topology, isNone }: Board,
  { board: { offset }, trail, minBoard }: PlanOptions,
  scheduler: Scheduler,
): Promise<Box> {
  const framing = await cycle.framing(new WorkBudget({ rule: pattern.rule, topology }, scheduler));
  if (!framing) throw nothingToLoop("the pattern ends as spaceships that fly apart");
  const { subject } = framing;
  if (given && !offset) {
    if (subject.width > given.width || subject.height > given.height)
      throw boardTooSmall("the loop", subject, given);
    return framing.boardOf(given);
  }

  const needed = union(framing.needed, cycle.drift && earlier(framing.needed, cycle.drift, trail));
  if (isNone) return needed;
  const box = given ?? fitBoard(growToAtLeast(needed, minBoard), pattern, topology, offset);
  if (offset && topology.kind === "plane" && !encloses(box, subject)) {
    const remedy = "Leave out --offset, and the loop is centred.";
    throw new LifeError("input", "with this offset the loop would leave the board", remedy);
  }
  return box;
}

/** Where a drifting box was this many generations ago. */
function earlier(box: Box, { shift, period }: Drift, generations: number): Box {
  const back = (by: number) => Math.sign(by) * Math.ceil((Math.abs(by) * generations) / period);
  return { ...box, x: box.x - back(shift.x), y: box.y - back(shift.y) };
}

function spanOf(cycle: LoopSubject, box: Box, { first, every, lookBack }: PlanOptions): Span {
  const { period } = cycle;
  // The generations that the first frame looks back on must belong to the cycle too.
  const earliest = cycle.whenClear(box) + lookBack;
  const phase = first > 0 ? first : cycle.settlesAt;
  // Whole periods are skipped, so that the loop opens on the phase that was asked for.
  const start = phase >= earliest ? phase : earliest + modulo(phase - earliest, period);
  return { first: start, length: lcm(period, every), every };
}

function nothingToLoop(why: string): LifeError {
  const remedy = "Use --ticks auto in place of --seamless to show its whole story.";
  return new LifeError("input", `${why}, so there is no cycle to loop`, remedy);
}
