import type { Pattern } from "../cells/pattern.js";
import { boardOf } from "./board.js";
import { viewOfShot } from "./camera.js";
import type { PlanContext } from "./context.js";
import { freeCameraOf } from "./director.js";
import { checkKeyframes } from "./keyframes.js";
import { freed, planLoop } from "./loop.js";
import type { PlanOptions } from "./options.js";
import { framesIn, paced } from "./pace.js";
import type { Plan, Run } from "./plan.js";
import { checkFrames, checkTicks, lastOf, shotCount, type Span } from "./span.js";
import { planStretch } from "./stretch.js";
import { MOST_LOOKS } from "./survey.js";
import { zoomOutLength } from "./zoom-out.js";

/** Works out a run and its camera. That may take a search, and a first run. */
export async function planOf(
  pattern: Pattern,
  options: PlanOptions,
  context: PlanContext,
): Promise<Plan> {
  const { run, board } = await plannedRun(pattern, options, context);
  const { boardCamera, ...rest } = run;
  const isFree = board.isNone || options.board.isShown === false;
  if (boardCamera && !isFree) return lastShotIfStill({ ...rest, camera: boardCamera }, options);

  // The view of a still is the last of the film's, which a sample of the film is enough to find.
  const film = options.isStill && !run.span.shown ? { ...rest, span: sampled(run.span) } : rest;
  const camera =
    options.length === "loop"
      ? freed(boardCamera!, film.span)
      : await freeCameraOf(film, options.camera, options.aspects!(), context);
  const last = viewOfShot(camera, shotCount(film.span) - 1, 0).box;
  const plan = { ...rest, camera: options.isStill ? { ...camera, views: [last] } : camera };
  return lastShotIfStill(plan, options);
}

/** The same, for an output with no picture. It spares the first run that a camera may need. */
export async function runOf(
  pattern: Pattern,
  options: PlanOptions,
  context: PlanContext,
): Promise<Run> {
  return lastShotIfStill((await plannedRun(pattern, options, context)).run, options);
}

async function plannedRun(pattern: Pattern, asked: PlanOptions, context: PlanContext) {
  const { camera, pace, isStill } = asked;
  const options =
    camera === "zoom-out" && pace && asked.length === undefined
      ? { ...asked, length: zoomOutLength(pattern, framesIn(pace, asked)) * asked.every }
      : asked;
  // A still is one frame however many generations lead up to it, and a pace chooses its own.
  const check = (span: Span) => {
    checkTicks(span);
    if (!isStill && !pace) checkFrames(span);
  };
  // A search can take seconds, so what is over a limit already is refused first.
  check(shortestSpan(options));
  if (pattern.cells.population === 0) context.notify({ kind: "no cells" });
  const board = boardOf(pattern, options.board, context);
  const planner = options.length === "loop" ? planLoop : planStretch;
  const run = await planner(pattern, board, options, context, check);
  if (Array.isArray(camera) && options.length !== "loop")
    checkKeyframes(camera, run.span, pace?.duration);
  return { board, run: pace ? await paced(run, pace, options, context.pacer) : run };
}

function shortestSpan({ first, length, every }: PlanOptions): Span {
  return {
    first,
    length: typeof length === "number" ? length : length === "loop" ? every : 1,
    every,
  };
}

function sampled(span: Span): Span {
  const steps = Math.min(span.length, MOST_LOOKS) - 1;
  const place = (at: number) => span.first + Math.floor(((span.length - 1) / steps) * at);
  return { ...span, shown: [...Array.from({ length: steps }, (_, at) => place(at)), lastOf(span)] };
}

function lastShotIfStill<Planned extends Run>(run: Planned, { isStill }: PlanOptions): Planned {
  return isStill ? { ...run, span: { first: lastOf(run.span), length: 1, every: 1 } } : run;
}
