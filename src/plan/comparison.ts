// What makes the runs of a comparison go in step and at one scale.
import { lcmUpTo } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { largestOf } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import { formatList, withCommas } from "../core/text.js";
import { centreOf, viewAround } from "./camera/views.js";
import type { FreeCamera } from "./model/camera.js";
import type { PlanOptions } from "./model/options.js";
import { mapPanels, type Panel, withPanelTitle } from "./model/panel.js";
import type { BoardRun } from "./model/plan.js";

type Planner = (panel: Panel, at: number, options: PlanOptions) => Promise<BoardRun>;

/** Runs with one span. The boards that are fitted have one size too. */
export async function runsTogether(
  panels: Panel[],
  options: PlanOptions,
  plan: Planner,
): Promise<BoardRun[]> {
  const isLoop = options.length === "loop";
  const first = (panel: Panel, at: number) => plan(panel, at, options);
  let runs = await (isLoop ? loopsOf(panels, first) : mapPanels(panels, first));

  // Any notice has been given.
  const quiet = panels.map((each) => ({ ...each, context: { ...each.context, notify() {} } }));
  const replan = (more: Partial<PlanOptions>, isShort: (run: BoardRun) => boolean) =>
    mapPanels(quiet, async (panel, at) =>
      isShort(runs[at]!) ? plan(panel, at, { ...options, ...more }) : runs[at]!,
    );
  const minLength = Math.max(...runs.map(({ span }) => span.length));
  if (!isLoop) runs = await replan({ minLength }, ({ span }) => span.length < minLength);

  const boxes = runs.flatMap(({ boardCamera }) => boardCamera?.box ?? []);
  const { width, height } = largestOf(boxes);
  if (boxes.some((box) => box.width < width || box.height < height)) {
    const minBoard = { width: Math.ceil(width), height: Math.ceil(height) };
    runs = await replan({ minLength, minBoard }, () => true);
  }
  return isLoop && runs.length > 1 ? loopedTogether(runs, panels, options) : runs;
}

/** If a panel has no loop, the error names the periods of those that have. */
async function loopsOf(
  panels: Panel[],
  plan: (panel: Panel, at: number) => Promise<BoardRun>,
): Promise<BoardRun[]> {
  const [runs, looping]: [BoardRun[], Panel[]] = [[], []];
  let failure: LifeError | undefined;
  for (const [at, panel] of panels.entries()) {
    try {
      runs.push(await withPanelTitle(panel, () => plan(panel, at)));
      looping.push(panel);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      failure ??= error;
    }
  }
  if (!failure) return runs;
  if (runs.length === 0) throw failure;
  throw new LifeError(
    failure.code,
    `${failure.problem}; ${periodsOf(runs, looping)}`,
    failure.remedy,
  );
}

function loopedTogether(runs: BoardRun[], panels: Panel[], options: PlanOptions): BoardRun[] {
  const { first: asked, every } = options;
  const lengths = runs.map(({ span }) => span.length);
  const length = lcmUpTo(Math.max(LIMITS.frames * every, ...lengths), lengths);
  if (length === undefined) {
    const problem = `the panels would not loop together within the limit of ${withCommas(LIMITS.frames)} frames: ${periodsOf(runs, panels)}`;
    const remedy = "Give --ticks N in place of --seamless, or compare fewer of them.";
    throw new LifeError("limit", problem, remedy);
  }
  // Whole loops are skipped until every panel repeats, so each opens on the phase that was asked for.
  const latest = Math.max(...runs.map(({ span }) => span.first));
  const first = asked + Math.ceil((latest - asked) / length) * length;
  return runs.map((run) => ({ ...run, span: { first, length, every } }));
}

function periodsOf(runs: BoardRun[], panels: Panel[]): string {
  const each = runs.map(
    ({ period }, at) => `${panels[at]!.title} has period ${withCommas(period!)}`,
  );
  return formatList(each, "and");
}

/** In each shot every camera keeps its own middle, and shows as much as the widest does. */
export function atOneScale(cameras: FreeCamera[]): FreeCamera[] {
  if (cameras.length === 1) return cameras;
  const viewIn = ({ views }: FreeCamera, shot: number) => views[shot] ?? views[0]!;
  const count = Math.max(...cameras.map(({ views }) => views.length));
  const widest = Array.from({ length: count }, (_, shot) =>
    cameras.map((camera) => viewIn(camera, shot)).reduce((a, b) => (b.width > a.width ? b : a)),
  );
  return cameras.map((camera) => ({
    ...camera,
    views: widest.map(({ width, height }, shot) =>
      viewAround(centreOf(viewIn(camera, shot)), width, width / height),
    ),
  }));
}
