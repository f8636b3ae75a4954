// Decides what there is to film in a pattern. Every other choice of --auto starts from this.
import { WorkBudget } from "../../analysis/common/work-budget.js";
import {
  changesBeforeRepeating,
  type Fate,
  hasStream,
  periodOf,
  type SearchLimit,
} from "../../analysis/fate.js";
import { ShipDetector } from "../../analysis/ships/ship.js";
import { countShipCells } from "../../analysis/ships/split.js";
import { describeFate } from "../../analysis/verdict.js";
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
import { judgeUnknownFate } from "./unknown-fate.js";

/** A pattern is huge if it has more cells than this across for each pixel of the picture. */
const HUGE_CELLS_PER_PIXEL = 8;
/** A pattern that is not seen to repeat is huge at this lower scale. */
const HUGE_CELLS_PER_PIXEL_IF_UNKNOWN = 3;
/** However small the picture, a huge pattern is more than this many cells across. */
const MIN_HUGE_SIDE = 1000;
const ZOOM_OUT_FRAMES = 250;
/** A pattern is sparse if its population is under this share of its longer side. */
const SPARSE_SHARE = 0.1;
/** A sparse pattern gets this many generations for each cell of that side, to fill its gaps. */
const SPARSE_GENERATIONS_PER_CELL = 8;

/**
 * How many generations the result is watched for once a pattern has settled, by what the result is.
 * A stream gets one period more, and each is rounded up to whole periods.
 */
const RESULT_GENERATIONS = { oscillator: 12, ships: 20, stream: 60 };
const MAX_RESULT_GENERATIONS = 300;
/** A film with escaping ships is at least this long, even if they fly apart from the start. */
const MIN_GENERATIONS_WITH_ESCAPING_SHIPS = 48;
/** A pattern that could loop, but is shown as a range, gets at least this many generations. */
const MIN_UNLOOPED_GENERATIONS = 100;
/**
 * Any gun or puffer has some ships in it. But if this share of the first cells are ships, they are
 * a synthesis that is about to build it.
 */
const SYNTHESIS_SHIP_SHARE = 0.3;
/**
 * If the first and final populations are within this factor, the start may just be the result with
 * a few sparks added or missing.
 */
const SIMILAR_POPULATION_FACTOR = 1.3;

/** What there is to film in a pattern. */
export interface Subject {
  /**
   * - "still": nothing changes, so one frame is enough.
   * - "loop": it repeats, so one cycle is shown.
   * - "settling": it comes to repeat, and how it gets there is the point.
   * - "death": it dies out.
   * - "growth": it was still growing when the search ended.
   * - "huge": it is too large to see whole, so the camera zooms out.
   * - "opening": no end is known, so its first generations are shown.
   */
  kind: "still" | "loop" | "settling" | "death" | "growth" | "huge" | "opening";
  /** What was found, in words for the user. */
  description: string;
  /** How many generations to show from the start, if the film is not a loop. */
  length: number;
  /** This is present if the pattern comes to repeat. */
  cycle?: { period: number; settlesAt: number; changesBeforeRepeating: boolean };
  /** Whether a loop has a stream of ships or exhaust, which runs out of the picture. */
  hasStream?: boolean;
}

/** `pixels` is the picture's longer side. */
export async function findSubject(
  pattern: Pattern,
  topology: Topology,
  pixels: number,
  limit: SearchLimit,
  context: PlanContext,
): Promise<Subject> {
  const { scheduler } = context;
  const { cells, rule } = pattern;
  if (cells.population === 0 && !fillsEmptySpace({ rule, topology }))
    return { kind: "still", description: "no live cells", length: 1 };

  const side = longerSideOf(cells.bounds() ?? pattern.size);
  const isHugeAt = (cellsPerPixel: number) =>
    topology.kind === "plane" && side > Math.max(MIN_HUGE_SIDE, cellsPerPixel * pixels);
  const shouldSearch = limit !== "brief" || !isHugeAt(HUGE_CELLS_PER_PIXEL);
  const fate = shouldSearch && (await findFateCached(pattern, topology, limit, scheduler));
  if (!fate || (fate.kind === "unknown" && isHugeAt(HUGE_CELLS_PER_PIXEL_IF_UNKNOWN)))
    return describeHuge(pattern, side, scheduler);

  if (fate.kind === "unknown") {
    const { isGrowing, length } = await judgeUnknownFate(pattern, topology, fate, context);
    const searched = formatCount(fate.searched, "generation");
    return isGrowing
      ? { kind: "growth", description: `still growing after ${searched}`, length }
      : { kind: "opening", description: `no repeat in ${searched}`, length };
  }
  if (fate.kind === "dies") {
    const description = `dies at generation ${withCommas(fate.settlesAt)}`;
    return { kind: "death", description, length: fate.settlesAt + 1 };
  }
  return describeRepeating(fate, pattern, new WorkBudget({ rule, topology }, scheduler));
}

async function describeHuge(
  pattern: Pattern,
  side: number,
  scheduler: Scheduler,
): Promise<Subject> {
  const isSparse = pattern.cells.population < SPARSE_SHARE * side;
  const generationsToFill = isSparse ? SPARSE_GENERATIONS_PER_CELL * side : 0;
  const wanted = Math.max(
    chooseZoomOutLength(pattern, ZOOM_OUT_FRAMES),
    Math.min(generationsToFill, LIMITS.ticks),
  );
  const length = await countAffordableGenerations(pattern, wanted, scheduler);
  return { kind: "huge", description: `huge, ${formatCount(side, "cell")} across`, length };
}

/** A pattern that comes to repeat is a loop, unless the way that it gets there is the point. */
function describeRepeating(
  fate: Fate & { kind: "repeats" | "puffer" },
  { addedSizes }: Pattern,
  budget: WorkBudget,
): Subject {
  const { settlesAt, start } = fate;
  const { kind, displacement, finalPopulation } = describeFate(fate);
  const period = periodOf(fate)!;
  const hasEscapingShips = fate.kind === "repeats" && fate.ending.escaping.length > 0;
  const cycle = { period, settlesAt, changesBeforeRepeating: changesBeforeRepeating(fate) };
  if (kind === "still life") return { kind: "still", description: kind, length: 1, cycle };

  let watched = period > 1 ? RESULT_GENERATIONS.oscillator : 0;
  if (displacement || hasEscapingShips) watched = RESULT_GENERATIONS.ships;
  if (hasStream(fate)) watched = RESULT_GENERATIONS.stream + period;
  const length =
    settlesAt + 1 + Math.min(MAX_RESULT_GENERATIONS, period * Math.ceil(watched / period));
  const name = kind === "settles" ? `settles at generation ${withCommas(settlesAt)}` : kind;
  const description = `${name}, period ${withCommas(period)}`;
  const measureShipShare = () =>
    countShipCells(budget.startWorld(start.cells, 0), new ShipDetector(budget)) /
    start.cells.length;

  if (kind === "settles") {
    const ratio = finalPopulation! / start.cells.length;
    const startsAsResult =
      period > 2 && settlesAt <= period && Math.max(ratio, 1 / ratio) <= SIMILAR_POPULATION_FACTOR;
    if (hasEscapingShips || !startsAsResult || measureShipShare() > 0) {
      const minLength = hasEscapingShips ? MIN_GENERATIONS_WITH_ESCAPING_SHIPS : 0;
      return { kind: "settling", description, length: Math.max(length, minLength), cycle };
    }
  } else if (settlesAt > 0 && measureShipShare() >= SYNTHESIS_SHIP_SHARE) {
    return { kind: "settling", description: `makes a ${description}`, length, cycle };
  } else if (addedSizes && hasStream(fate) && measureShipShare() > 0) {
    // A loop would start only when the ships that the user placed had gone.
    return { kind: "settling", description, length, cycle };
  }
  return {
    kind: "loop",
    description,
    length: Math.max(length, period, MIN_UNLOOPED_GENERATIONS),
    cycle,
    hasStream: hasStream(fate),
  };
}
