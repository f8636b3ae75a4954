// What there is to film in a pattern, and how many generations that takes.
import { Effort } from "../../analysis/effort.js";
import { type Fate, periodOf, type SearchLimit } from "../../analysis/fate.js";
import { ShipSpotter } from "../../analysis/ship.js";
import { shipCellsIn } from "../../analysis/split.js";
import { verdictOf } from "../../analysis/verdict.js";
import type { Pattern } from "../../cells/pattern.js";
import { longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { counted, grouped } from "../../core/text.js";
import type { PlanContext } from "../../plan/context.js";
import { searchedFateOf } from "../../plan/known-fate.js";
import { affordable } from "../../plan/scout.js";
import { zoomOutLength } from "../../plan/zoom-out.js";
import type { Topology } from "../../rules/topology.js";
import { stretchOfUnknown } from "./unknown.js";

export interface Subject {
  kind: "still" | "loop" | "story" | "growth" | "huge" | "opening";
  /** In words, for the user. */
  found: string;
  /** The generations that a stretch of it covers, from the start. */
  length: number;
  /** If it comes to repeat. */
  cycle?: { period: number; settlesAt: number; hasStory: boolean };
  /** Whether a stream or a wake leaves it. */
  hasStream?: boolean;
}

/** With more cells than this to a pixel, a pattern is huge. One that does not repeat is so sooner. */
const [HUGE, HUGE_IF_UNKNOWN] = [8, 3];
const LEAST_HUGE_SIDE = 1000;
const ZOOM_OUT_FRAMES = 250;
/** A few cells that lie far apart get this long to fill the space between them. */
const [SPARSE, GENERATIONS_A_CELL] = [0.1, 8];
/** A result is watched for whole periods, and for about this many generations. */
const [LEAST_RESULT, MOST_RESULT] = [12, 300];
/** A spaceship, a gun or a train takes this long to show what it is. */
const [SHIP_RESULT, STREAM_RESULT] = [20, 60];
/** Ships that fly apart from the start are watched for this long. */
const SHIPS_PARTING = 48;
/** A stretch of something that has no story. */
const USUAL_LENGTH = 100;
/** If this share of the first cells are spaceships, they are about to make something. */
const SYNTHESIS_SHARE = 0.4;
/** A start whose population is within this factor of the result's may be that, less some sparks. */
const ALIKE = 1.3;

/** `pixels` is the picture's longer side. */
export async function subjectOf(
  pattern: Pattern,
  topology: Topology,
  pixels: number,
  searchLimit: SearchLimit,
  context: PlanContext,
): Promise<Subject> {
  const { pacer } = context;
  const { cells, rule } = pattern;
  if (cells.population === 0 && !rule.fillsEmptySpace)
    return { kind: "still", found: "no live cells", length: 1 };
  const side = longerSideOf(cells.bounds() ?? pattern.size);
  const isOver = (cellsAPixel: number) =>
    topology.kind === "plane" && side > Math.max(LEAST_HUGE_SIDE, cellsAPixel * pixels);
  const fate = isOver(HUGE)
    ? undefined
    : await searchedFateOf(pattern, topology, searchLimit, pacer);

  if (!fate || (fate.kind === "unknown" && isOver(HUGE_IF_UNKNOWN))) {
    const isSparse = cells.population < SPARSE * side;
    const wanted = Math.max(
      zoomOutLength(pattern, ZOOM_OUT_FRAMES),
      isSparse ? Math.min(GENERATIONS_A_CELL * side, LIMITS.ticks) : 0,
    );
    const length = await affordable(pattern, wanted, pacer);
    return { kind: "huge", found: `huge, ${counted(side, "cell")} across`, length };
  }
  if (fate.kind === "unknown") {
    const { grows, length } = await stretchOfUnknown(pattern, topology, fate, context);
    const searched = counted(fate.searched, "generation");
    return grows
      ? { kind: "growth", found: `still growing after ${searched}`, length }
      : { kind: "opening", found: `no repeat in ${searched}`, length };
  }
  if (fate.kind !== "dies") return subjectThatRepeats(fate, new Effort({ rule, topology }, pacer));
  return {
    kind: "story",
    found: `dies at generation ${grouped(fate.settlesAt)}`,
    length: fate.settlesAt + 1,
  };
}

function subjectThatRepeats(fate: Fate & { kind: "repeats" | "travels" }, effort: Effort): Subject {
  const { settlesAt, start } = fate;
  const { kind, displacement, finalPopulation } = verdictOf(fate);
  const period = periodOf(fate)!;
  const hasStream = kind === "gun" || fate.kind === "travels";
  const hasStrays = fate.kind === "repeats" && fate.ending.strays.length > 0;
  const cycle = { period, settlesAt, hasStory: settlesAt > (hasStream ? period : 0) };
  if (kind === "still life") return { kind: "still", found: kind, length: 1, cycle };

  let result = period > 1 ? LEAST_RESULT : 0;
  if (displacement || hasStrays) result = SHIP_RESULT;
  if (hasStream) result = STREAM_RESULT + period;
  const story = settlesAt + 1 + Math.min(MOST_RESULT, period * Math.ceil(result / period));
  const length = Math.max(story, USUAL_LENGTH);
  const settles = kind === "settles";
  const named = settles ? `settles at generation ${grouped(settlesAt)}` : kind;
  const found = `${named}, period ${grouped(period)}`;

  const change = finalPopulation! / start.cells.length;
  const isAsFound = period > 2 && settlesAt <= period && Math.max(change, 1 / change) <= ALIKE;
  if (settles && (hasStrays || !isAsFound))
    return { kind: "story", found, length: Math.max(story, hasStrays ? SHIPS_PARTING : 0), cycle };
  if (settlesAt > 0 && startsAsShips(fate, effort))
    return { kind: "story", found: settles ? found : `makes a ${found}`, length: story, cycle };
  return { kind: "loop", found, length: Math.max(length, period), cycle, hasStream };
}

function startsAsShips({ start }: Fate, effort: Effort): boolean {
  const ships = shipCellsIn(effort.restore(start.cells, 0), new ShipSpotter(effort));
  return ships >= SYNTHESIS_SHARE * start.cells.length;
}
