import { WorkBudget } from "../../analysis/common/work-budget.js";
import type { SearchLimit } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import { formatCount, withCommas } from "../../core/text.js";
import { chooseZoomOutLength } from "../../plan/camera/zoom-out.js";
import type { PlanContext } from "../../plan/model/context.js";
import { countAffordableGenerations } from "../../plan/simulation/affordable.js";
import { findFateCached } from "../../plan/time/known-fate.js";
import type { Topology } from "../../rules/topology.js";
import { fillsEmptySpace } from "../../world/universe.js";
import { repeatingSubject } from "./repeating.js";
import type { Subject } from "./subject.js";
import { unknownSubject } from "./unknown.js";

/** With more cells than this to a pixel, a pattern is huge. One that does not repeat is so sooner. */
const [HUGE, HUGE_IF_UNKNOWN] = [8, 3];
const MIN_HUGE_SIDE = 1000;
const ZOOM_OUT_FRAMES = 250;
/** With fewer cells than this for each of its side, it gets this long to fill the space between them. */
const [SPARSE, GENERATIONS_PER_CELL] = [0.1, 8];

/** `pixels` is the picture's longer side. */
export async function subjectOf(
  pattern: Pattern,
  topology: Topology,
  pixels: number,
  limit: SearchLimit,
  context: PlanContext,
): Promise<Subject> {
  const { scheduler } = context;
  const { cells, rule } = pattern;
  if (cells.population === 0 && !fillsEmptySpace({ rule, topology }))
    return { kind: "still", found: "no live cells", length: 1 };
  const side = longerSideOf(cells.bounds() ?? pattern.size);
  const isOver = (cellsPerPixel: number) =>
    topology.kind === "plane" && side > Math.max(MIN_HUGE_SIDE, cellsPerPixel * pixels);
  const isSearched = limit !== "brief" || !isOver(HUGE);
  const fate = isSearched && (await findFateCached(pattern, topology, limit, scheduler));

  if (!fate || (fate.kind === "unknown" && isOver(HUGE_IF_UNKNOWN)))
    return hugeSubject(pattern, side, scheduler);
  if (fate.kind === "unknown") return unknownSubject(pattern, topology, fate, context);
  if (fate.kind !== "dies")
    return repeatingSubject(fate, new WorkBudget({ rule, topology }, scheduler));
  const { settlesAt } = fate;
  return {
    kind: "death",
    found: `dies at generation ${withCommas(settlesAt)}`,
    length: settlesAt + 1,
  };
}

async function hugeSubject(pattern: Pattern, side: number, scheduler: Scheduler): Promise<Subject> {
  const toFill = pattern.cells.population < SPARSE * side ? GENERATIONS_PER_CELL * side : 0;
  const wanted = Math.max(
    chooseZoomOutLength(pattern, ZOOM_OUT_FRAMES),
    Math.min(toFill, LIMITS.ticks),
  );
  const length = await countAffordableGenerations(pattern, wanted, scheduler);
  return { kind: "huge", found: `huge, ${formatCount(side, "cell")} across`, length };
}
