// Makes the panels of a comparison run in step and at one scale. Each panel is first planned on its
// own, and then planned again if it has to grow to match the longest run or the largest board.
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

type PanelPlanner = (panel: Panel, at: number, options: PlanOptions) => Promise<BoardRun>;

/** Plans a run for each panel. They all get the same span, and fitted boards the same size. */
export async function planRunsInStep(
  panels: Panel[],
  options: PlanOptions,
  plan: PanelPlanner,
): Promise<BoardRun[]> {
  const isLoop = options.length === "loop";
  const planAlone = (panel: Panel, at: number) => plan(panel, at, options);
  let runs = await (isLoop ? planLoops(panels, planAlone) : mapPanels(panels, planAlone));

  // The first round has given any notices, so later rounds must not repeat them.
  const quiet = panels.map((panel) => ({ ...panel, context: { ...panel.context, notify() {} } }));
  const replan = (overrides: Partial<PlanOptions>, needsReplan: (run: BoardRun) => boolean) =>
    mapPanels(quiet, async (panel, at) =>
      needsReplan(runs[at]!) ? plan(panel, at, { ...options, ...overrides }) : runs[at]!,
    );
  const minLength = Math.max(...runs.map(({ span }) => span.length));
  if (!isLoop) runs = await replan({ minLength }, ({ span }) => span.length < minLength);

  const boxes = runs.flatMap(({ boardCamera }) => boardCamera?.box ?? []);
  const { width, height } = largestOf(boxes);
  if (boxes.some((box) => box.width < width || box.height < height)) {
    const minBoard = { width: Math.ceil(width), height: Math.ceil(height) };
    runs = await replan({ minLength, minBoard }, () => true);
  }
  return isLoop && runs.length > 1 ? synchroniseLoops(runs, panels, options) : runs;
}

/** Plans each panel's loop. If a panel has none, the error also gives the others' periods. */
async function planLoops(
  panels: Panel[],
  plan: (panel: Panel, at: number) => Promise<BoardRun>,
): Promise<BoardRun[]> {
  const runs: BoardRun[] = [];
  const looping: Panel[] = [];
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
    `${failure.problem}; ${describePeriods(runs, looping)}`,
    failure.remedy,
  );
}

/** Gives the loops one span, whose length is the least common multiple of theirs. */
function synchroniseLoops(runs: BoardRun[], panels: Panel[], options: PlanOptions): BoardRun[] {
  const { first: asked, every } = options;
  const lengths = runs.map(({ span }) => span.length);
  const length = lcmUpTo(Math.max(LIMITS.frames * every, ...lengths), lengths);
  if (length === undefined) {
    const problem = `the panels would not loop together within the limit of ${withCommas(LIMITS.frames)} frames: ${describePeriods(runs, panels)}`;
    const remedy = "Give --ticks N in place of --seamless, or compare fewer of them.";
    throw new LifeError("limit", problem, remedy);
  }
  // Whole loops are skipped until every panel repeats, so each opens on the phase asked for.
  const latest = Math.max(...runs.map(({ span }) => span.first));
  const first = asked + Math.ceil((latest - asked) / length) * length;
  return runs.map((run) => ({ ...run, span: { first, length, every } }));
}

function describePeriods(runs: BoardRun[], panels: Panel[]): string {
  const periods = runs.map(
    ({ period }, at) => `${panels[at]!.title} has period ${withCommas(period!)}`,
  );
  return formatList(periods, "and");
}

/** Widens each view about its own centre, to match the widest view of the same frame. */
export function matchScales(cameras: FreeCamera[]): FreeCamera[] {
  if (cameras.length === 1) return cameras;
  const viewOf = ({ views }: FreeCamera, frame: number) => views[frame] ?? views[0]!;
  const count = Math.max(...cameras.map(({ views }) => views.length));
  const widest = Array.from({ length: count }, (_, frame) =>
    cameras.map((camera) => viewOf(camera, frame)).reduce((a, b) => (b.width > a.width ? b : a)),
  );
  return cameras.map((camera) => ({
    ...camera,
    views: widest.map(({ width, height }, frame) =>
      viewAround(centreOf(viewOf(camera, frame)), width, width / height),
    ),
  }));
}
