import { Effort } from "../../analysis/effort.js";
import type { SearchLimit } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Pacer } from "../../core/pacer.js";
import { counted, grouped } from "../../core/text.js";
import type { PlanContext } from "../../plan/context.js";
import { searchedFateOf } from "../../plan/known-fate.js";
import { affordable } from "../../plan/scout.js";
import { zoomOutLength } from "../../plan/zoom-out.js";
import type { Topology } from "../../rules/topology.js";
import { fillsEmptySpace } from "../../world/universe.js";
import { repeatingSubject } from "./repeating.js";
import type { Subject } from "./subject.js";
import { unknownSubject } from "./unknown.js";

/** With more cells than this to a pixel, a pattern is huge. One that does not repeat is so sooner. */
const [HUGE, HUGE_IF_UNKNOWN] = [8, 3];
const LEAST_HUGE_SIDE = 1000;
const ZOOM_OUT_FRAMES = 250;
/** With fewer cells than this for each of its side, it gets this long to fill the space between them. */
const [SPARSE, GENERATIONS_A_CELL] = [0.1, 8];

/** `pixels` is the picture's longer side. */
export async function subjectOf(
  pattern: Pattern,
  topology: Topology,
  pixels: number,
  limit: SearchLimit,
  context: PlanContext,
): Promise<Subject> {
  const { pacer } = context;
  const { cells, rule } = pattern;
  if (cells.population === 0 && !fillsEmptySpace({ rule, topology }))
    return { kind: "still", found: "no live cells", length: 1 };
  const side = longerSideOf(cells.bounds() ?? pattern.size);
  const isOver = (cellsAPixel: number) =>
    topology.kind === "plane" && side > Math.max(LEAST_HUGE_SIDE, cellsAPixel * pixels);
  const isSearched = limit !== "brief" || !isOver(HUGE);
  const fate = isSearched && (await searchedFateOf(pattern, topology, limit, pacer));

  if (!fate || (fate.kind === "unknown" && isOver(HUGE_IF_UNKNOWN)))
    return hugeSubject(pattern, side, pacer);
  if (fate.kind === "unknown") return unknownSubject(pattern, topology, fate, context);
  if (fate.kind !== "dies") return repeatingSubject(fate, new Effort({ rule, topology }, pacer));
  const { settlesAt } = fate;
  return {
    kind: "death",
    found: `dies at generation ${grouped(settlesAt)}`,
    length: settlesAt + 1,
  };
}

async function hugeSubject(pattern: Pattern, side: number, pacer: Pacer): Promise<Subject> {
  const toFill = pattern.cells.population < SPARSE * side ? GENERATIONS_A_CELL * side : 0;
  const wanted = Math.max(zoomOutLength(pattern, ZOOM_OUT_FRAMES), Math.min(toFill, LIMITS.ticks));
  const length = await affordable(pattern, wanted, pacer);
  return { kind: "huge", found: `huge, ${counted(side, "cell")} across`, length };
}
