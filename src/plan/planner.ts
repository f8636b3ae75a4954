// The planner turns patterns and options into plans, in which nothing is left to choose:
//
// 1. `board/` decides what it can about each panel's board before the pattern is run.
// 2. `time/range.ts` or `loop/` finds the generations to cover, and fits the board to them.
// 3. `comparison.ts` makes the panels agree on one span and one size.
// 4. `time/pace.ts` picks the generations to show, if the film must last a given time. Under
//    --smooth, `time/smooth.ts` picks times between them.
// 5. `camera/` works out the views, if the picture is not simply the board.
// 6. `notes.ts` finds the cells that the notes tint.
//
// Several of these steps run the pattern or search for its fate, so planning is not always quick.
import { chooseBoard, hasNoBoard } from "./board/board.js";
import { MAX_SAMPLES } from "./camera/action-boxes.js";
import { planFreeCamera, planHexagonBoardCameras } from "./camera/free-camera.js";
import { checkKeyframes } from "./camera/keyframes.js";
import { chooseZoomOutLength } from "./camera/zoom-out.js";
import { matchScales, planRunsInStep } from "./comparison.js";
import { planLoop } from "./loop/loop.js";
import { toFreeCamera } from "./loop/loop-camera.js";
import { type Camera, viewOfFrame } from "./model/camera.js";
import type { PlanContext } from "./model/context.js";
import type { PlanOptions } from "./model/options.js";
import { mapPanels, type Panel } from "./model/panel.js";
import type { BoardRun, Plan, Run } from "./model/plan.js";
import {
  checkFrameLimit,
  checkTickLimit,
  frameCount,
  lastGenerationOf,
  type Span,
} from "./model/span.js";
import { recordPopulationHistory } from "./population-history.js";
import { chooseFrameCount, fitToDuration } from "./time/pace.js";
import { planRange } from "./time/range.js";

/** Plans a picture or a film: a run and a camera for each panel. */
export async function planPanels(panels: Panel[], asked: PlanOptions): Promise<Plan[]> {
  const { board } = asked;
  const hasHexagons = panels.some(({ pattern }) => pattern.rule.isHexagonal);
  // If one panel needs a free camera then all get one, or they could not be drawn at one scale.
  const isFree =
    board.isShown === false ||
    (hasHexagons && board.isLoop) ||
    panels.some(({ pattern }) => hasNoBoard(pattern, board));
  const options = isFree ? { ...asked, board: { ...board, isShown: false } } : asked;
  const runs = await planBoardRuns(panels, options);
  let cameras: Camera[];
  // On the default board, hexagons would be too small to have a shape.
  if (isFree || (hasHexagons && !isBoardRequested(panels, options)))
    cameras = await planFreeCameras(runs, panels, options);
  else if (hasHexagons) cameras = planHexagonBoardCameras(runs);
  else cameras = runs.map(({ boardCamera }) => boardCamera!);
  return mapPanels(panels, async ({ context }, at) => {
    const { boardCamera, period, ...run } = runs[at]!;
    const populationHistory = options.needsPopulationHistory
      ? await recordPopulationHistory(run, options.isStill, context)
      : undefined;
    const drift = boardCamera?.kind === "tracking" ? boardCamera.drift : undefined;
    const { first, length } = run.span;
    const cycle = length / (options.cycles ?? 1);
    const loop = period === undefined ? undefined : { first, length, cycle, drift };
    const plan = { ...run, camera: cameras[at]!, populationHistory, loop };
    const noted = await addNotes(plan, options, context);
    return cutIfStill(await addDissolve(noted, options, context), options);
  });
}

async function addNotes(plan: Plan, options: PlanOptions, context: PlanContext): Promise<Plan> {
  const { notes, isStill } = options;
  if (!notes) return plan;
  const { planNotes } = await import("./notes.js");
  const { splitHoldsForNotes } = await import("./time/repeats.js");
  const sampled = isStill ? sampleSpan(plan.span) : undefined;
  const noted = { ...plan, notes: await planNotes(plan, notes.list, sampled, context) };
  return notes.isTimed && !isStill ? splitHoldsForNotes(noted, notes.list) : noted;
}

async function addDissolve(plan: Plan, options: PlanOptions, context: PlanContext): Promise<Plan> {
  const { dissolve, isStill } = options;
  if (!dissolve || isStill) return plan;
  if (!plan.loop) return (await import("./time/repeats.js")).planDissolve(plan, dissolve);
  context.notify({ kind: "needless dissolve" });
  return plan;
}

/** Plans an output that has no picture. This saves the extra run that a camera may need. */
export async function planRun(panel: Panel, options: PlanOptions): Promise<Run> {
  return cutIfStill((await planBoardRuns([panel], options))[0]!, options);
}

/** Whether the user or a pattern's file asked for a board, as opposed to getting the default. */
function isBoardRequested(panels: Panel[], { board }: PlanOptions): boolean {
  const hasOwnGrid = panels.some(({ pattern }) => pattern.ownGrid);
  return Boolean(board.size ?? board.isShown) || board.edges === "wrap" || hasOwnGrid;
}

async function planFreeCameras(
  runs: BoardRun[],
  panels: Panel[],
  options: PlanOptions,
): Promise<Camera[]> {
  const fullSpan = runs[0]!.span;
  // A still has the film's last view, and a sample of the film's frames is enough to find that.
  const span = options.isStill && !fullSpan.shown ? sampleSpan(fullSpan) : fullSpan;
  const cameras = await mapPanels(panels, async ({ context }, at) =>
    options.length === "loop"
      ? toFreeCamera(runs[at]!, span)
      : planFreeCamera({ ...runs[at]!, span }, options, context),
  );
  return matchScales(cameras).map((camera) =>
    options.isStill
      ? { ...camera, views: [viewOfFrame(camera, frameCount(span) - 1, 0).box] }
      : camera,
  );
}

async function planBoardRuns(panels: Panel[], asked: PlanOptions): Promise<BoardRun[]> {
  const { camera, pace, isStill, cycles, smooth } = asked;
  const options = { ...asked };
  if (camera === "zoom-out" && pace && asked.length === undefined) {
    const lengths = panels.map(({ pattern }) =>
      chooseZoomOutLength(pattern, chooseFrameCount(pace, asked)),
    );
    options.length = Math.max(...lengths) * asked.every;
  }
  // A still is one frame however many generations lead up to it, and a pace checks its own count.
  const checkSpan = (span: Span) => {
    checkTickLimit(span);
    if (!isStill && !pace) checkFrameLimit(span);
  };
  // A search can take seconds, so a run that is already sure to be over a limit is refused first.
  checkSpan(shortestSpanOf(options));
  const boards = await mapPanels(panels, async ({ pattern, context }) => {
    if (pattern.cells.population === 0) context.notify({ kind: "no cells" });
    return chooseBoard(pattern, options.board, context);
  });
  const planner = options.length === "loop" ? planLoop : planRange;
  let runs = await planRunsInStep(panels, options, ({ pattern, context }, at, sharedOptions) =>
    planner(pattern, boards[at]!, sharedOptions, context, checkSpan),
  );
  if (cycles) {
    runs = runs.map((run) => ({ ...run, span: { ...run.span, length: run.span.length * cycles } }));
    checkSpan(runs[0]!.span);
  }
  if (Array.isArray(camera) && options.length !== "loop")
    checkKeyframes(camera, runs[0]!.span, pace?.duration);
  if (smooth) return (await import("./time/smooth.js")).smoothRuns(runs, options);
  return pace ? fitToDuration(runs, pace, options, panels[0]!.context.scheduler) : runs;
}

/** The shortest span that the options could turn out to mean. */
function shortestSpanOf({ first, length, every }: PlanOptions): Span {
  if (typeof length === "number") return { first, length, every };
  return { first, length: length === "loop" ? every : 1, every };
}

/** Makes a span show at most `MAX_SAMPLES` generations, evenly spread and ending on its last. */
function sampleSpan(span: Span): Span {
  const steps = Math.min(span.length, MAX_SAMPLES) - 1;
  const beforeLast = Array.from(
    { length: steps },
    (_, at) => span.first + Math.floor(((span.length - 1) / steps) * at),
  );
  return { ...span, shown: [...beforeLast, lastGenerationOf(span)] };
}

/** A still is planned like the whole film, and then cut down to its last generation. */
function cutIfStill<Planned extends Run>(run: Planned, { isStill }: PlanOptions): Planned {
  return isStill
    ? { ...run, span: { first: lastGenerationOf(run.span), length: 1, every: 1 } }
    : run;
}
