import { grown } from "../core/geometry.js";
import { countLive } from "../core/raster.js";
import { LIMITS, planeTooLarge } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import type { Pattern } from "../formats/reader/reader.js";
import { turned } from "../cells/turn.js";
import type { Settings } from "../app/options/settings.js";
import { alwaysSpreads, fillsEmptySpace } from "../rules/rule.js";
import { closedSpace } from "./closed-space.js";
import { boardFrom, boxOfRun } from "./fit.js";
import { planLoop } from "./loop.js";
import { boxOf } from "./placement.js";
import type { Plan, Warn } from "./plan.js";
import { type Space, spaceOf, universeOn } from "./board.js";
import { checkSpan, leastSpan, spanOf } from "./span.js";

export interface Context {
  pacer: Pacer;
  warn: Warn;
}

/** Settles the board and the ticks. For a still, the plan shows only the last tick covered. */
export async function planRun(
  asRead: Pattern,
  settings: Settings,
  isStill: boolean,
  { pacer, warn }: Context,
): Promise<Plan> {
  checkSpan(leastSpan(settings), isStill);
  const pattern = turned(asRead, settings);
  if (pattern.grid.cells.every((state) => state === 0)) warn("the pattern has no live cells");
  let space = spaceOf(pattern, settings, warn);
  // A dead edge that is fitted to the whole story is never touched, so it can wait for the story.
  if (settings.seamless || (settings.ticks === "auto" && space.edges === "wrap")) {
    space = await closedSpace(pattern, space, settings, pacer);
  }
  const plan = settings.seamless
    ? await planLoop(pattern, space, settings, pacer, warn)
    : await planStory(pattern, space, settings, isStill, pacer);
  checkSpan(plan.span, isStill);
  const last = plan.span.first + plan.span.length - 1;
  return isStill ? { ...plan, span: { first: last, length: 1, every: 1 } } : plan;
}

async function planStory(
  pattern: Pattern,
  space: Space,
  settings: Settings,
  isStill: boolean,
  pacer: Pacer,
): Promise<Plan> {
  const { rule } = pattern;
  const { edges } = space;
  const span = await spanOf(pattern, space.universe, settings, pacer);
  checkSpan(span, isStill);
  const last = span.first + span.length - 1;
  if (edges === "open") checkGrowth(pattern, last);

  const board =
    space.board ??
    boardFrom(await boxOfRun(pattern, space, last, pacer), pattern, space, settings.offset);
  const universe = edges === "own" ? space.universe : universeOn(rule, board, edges);
  const canSpill = space.board !== undefined || settings.offset !== undefined;
  const watchesEdges = edges === "dead" && !settings.edges && canSpill && !fillsEmptySpace(rule);
  const advice = settings.offset
    ? "--edges open or another --offset"
    : "--grid fit or --edges open";
  return { pattern, universe, board, span, edgeAdvice: watchesEdges ? advice : undefined };
}

/** Growth at the speed of light is certain under B1, so it is refused before it is run. */
function checkGrowth(pattern: Pattern, last: number): void {
  if (!alwaysSpreads(pattern.rule) || countLive(pattern.grid) === 0) return;
  const { width, height } = grown(boxOf(pattern), last);
  if ((width / 32) * (height / 32) > LIMITS.planeBlocks) throw planeTooLarge("would outgrow");
}
