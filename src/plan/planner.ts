import { chooseBoard, hasNoBoard } from "./board/board.js";
import { MAX_LOOKS } from "./camera/action-boxes.js";
import { planFreeCamera } from "./camera/free-camera.js";
import { viewsOfBoards } from "./camera/hexagon-views.js";
import { checkKeyframes } from "./camera/keyframes.js";
import { chooseZoomOutLength } from "./camera/zoom-out.js";
import { atOneScale, runsTogether } from "./comparison.js";
import { freed, planLoop } from "./loop/loop.js";
import { type Camera, viewOfFrame } from "./model/camera.js";
import type { PlanOptions } from "./model/options.js";
import { mapPanels, type Panel } from "./model/panel.js";
import type { BoardRun, Plan, Run } from "./model/plan.js";
import { checkFrames, checkTicks, frameCount, lastGenerationOf, type Span } from "./model/span.js";
import { recordPopulationHistory } from "./population-history.js";
import { fitToDuration, framesIn } from "./time/pace.js";
import { planRange } from "./time/range.js";

/** Works out each panel's run and its camera. That may take a search, and a first run. */
export async function planPanels(panels: Panel[], asked: PlanOptions): Promise<Plan[]> {
  const { board } = asked;
  const hasHexagons = panels.some(({ pattern }) => pattern.rule.isHexagonal);
  // Boards and free cameras could not be drawn at one scale.
  const isFree =
    board.isShown === false ||
    (hasHexagons && board.isLoop) ||
    panels.some(({ pattern }) => hasNoBoard(pattern, board));
  const options = isFree ? { ...asked, board: { ...board, isShown: false } } : asked;
  const runs = await plannedRuns(panels, options);
  let cameras: Camera[];
  if (isFree || (hasHexagons && !isBoardAsked(panels, options)))
    cameras = await freeCamerasOf(runs, panels, options);
  else cameras = hasHexagons ? viewsOfBoards(runs) : runs.map(({ boardCamera }) => boardCamera!);
  return mapPanels(panels, async ({ context }, at) => {
    const { boardCamera: _, ...run } = runs[at]!;
    const census = options.needsPopulationHistory
      ? await recordPopulationHistory(run, options.isStill, context)
      : undefined;
    return lastShotIfStill({ ...run, camera: cameras[at]!, populationHistory: census }, options);
  });
}

/** The same, for an output with no picture. It spares the first run that a camera may need. */
export async function planRun(panel: Panel, options: PlanOptions): Promise<Run> {
  return lastShotIfStill((await plannedRuns([panel], options))[0]!, options);
}

/** On the default board, hexagons would be too small to have a shape. */
function isBoardAsked(panels: Panel[], { board }: PlanOptions): boolean {
  const hasOwnGrid = panels.some(({ pattern }) => pattern.ownGrid);
  return Boolean(board.size ?? board.isShown) || board.edges === "wrap" || hasOwnGrid;
}

async function freeCamerasOf(
  runs: BoardRun[],
  panels: Panel[],
  options: PlanOptions,
): Promise<Camera[]> {
  const { span: whole } = runs[0]!;
  // The view of a still is the last of the film's, which a sample of the film is enough to find.
  const span = options.isStill && !whole.shown ? sampled(whole) : whole;
  const cameras = await mapPanels(panels, async ({ context }, at) =>
    options.length === "loop"
      ? freed(runs[at]!, span)
      : planFreeCamera({ ...runs[at]!, span }, options.camera, options.aspects!(), context),
  );
  return atOneScale(cameras).map((camera) =>
    options.isStill
      ? { ...camera, views: [viewOfFrame(camera, frameCount(span) - 1, 0).box] }
      : camera,
  );
}

async function plannedRuns(panels: Panel[], asked: PlanOptions): Promise<BoardRun[]> {
  const { camera, pace, isStill } = asked;
  const options = { ...asked };
  if (camera === "zoom-out" && pace && asked.length === undefined) {
    const lengths = panels.map(({ pattern }) =>
      chooseZoomOutLength(pattern, framesIn(pace, asked)),
    );
    options.length = Math.max(...lengths) * asked.every;
  }
  // A still is one frame however many generations lead up to it, and a pace chooses its own.
  const check = (span: Span) => {
    checkTicks(span);
    if (!isStill && !pace) checkFrames(span);
  };
  // A search can take seconds, so what is over a limit already is refused first.
  check(shortestSpan(options));
  const boards = await mapPanels(panels, async ({ pattern, context }) => {
    if (pattern.cells.population === 0) context.notify({ kind: "no cells" });
    return chooseBoard(pattern, options.board, context);
  });
  const planner = options.length === "loop" ? planLoop : planRange;
  const runs = await runsTogether(panels, options, ({ pattern, context }, at, agreed) =>
    planner(pattern, boards[at]!, agreed, context, check),
  );
  if (Array.isArray(camera) && options.length !== "loop")
    checkKeyframes(camera, runs[0]!.span, pace?.duration);
  return pace ? fitToDuration(runs, pace, options, panels[0]!.context.scheduler) : runs;
}

function shortestSpan({ first, length, every }: PlanOptions): Span {
  return {
    first,
    length: typeof length === "number" ? length : length === "loop" ? every : 1,
    every,
  };
}

function sampled(span: Span): Span {
  const steps = Math.min(span.length, MAX_LOOKS) - 1;
  const place = (at: number) => span.first + Math.floor(((span.length - 1) / steps) * at);
  return {
    ...span,
    shown: [...Array.from({ length: steps }, (_, at) => place(at)), lastGenerationOf(span)],
  };
}

function lastShotIfStill<Planned extends Run>(run: Planned, { isStill }: PlanOptions): Planned {
  return isStill
    ? { ...run, span: { first: lastGenerationOf(run.span), length: 1, every: 1 } }
    : run;
}
