// What there is to film in a pattern, and how many generations that takes.
import { Effort } from "../../analysis/effort.js";
import { type Fate, periodOf } from "../../analysis/fate.js";
import { ShipSpotter } from "../../analysis/ship.js";
import { shipCellsIn } from "../../analysis/split.js";
import { verdictOf } from "../../analysis/verdict.js";
import type { Pattern } from "../../cells/pattern.js";
import { clamped } from "../../core/arithmetic.js";
import { longerSideOf } from "../../core/geometry.js";
import type { Pacer } from "../../core/pacer.js";
import { counted, grouped } from "../../core/text.js";
import { searchedFateOf } from "../../plan/known-fate.js";
import { affordable } from "../../plan/scout.js";
import { zoomOutLength } from "../../plan/zoom-out.js";
import type { Topology } from "../../rules/topology.js";

export interface Subject {
  kind: "still" | "loop" | "story" | "growth" | "huge" | "opening";
  /** In words, for the user. */
  found: string;
  /** The generations that a stretch of it covers, from the start. */
  length: number;
  /** If it comes to repeat. */
  cycle?: { period: number; settlesAt: number };
  /** Whether a stream or a wake leaves it. */
  hasStream?: boolean;
}

/** With more cells than this to a pixel, a pattern is huge. One that does not repeat is so sooner. */
const [HUGE, HUGE_IF_UNKNOWN] = [8, 4];
const LEAST_HUGE_SIDE = 1000;
export const ZOOM_OUT_FRAMES = 250;
/** A result is watched for whole periods, and for about this many generations. */
const [LEAST_RESULT, MOST_RESULT] = [12, 300];
/** A spaceship, a gun or a train takes this long to show what it is. */
const [SHIP_RESULT, STREAM_RESULT] = [20, 60];
/** A stretch of something that has no story. */
const USUAL_LENGTH = 100;
/** If this share of the first cells are spaceships, they are about to make something. */
const SYNTHESIS_SHARE = 0.4;

/** `pixels` is the picture's longer side. */
export async function subjectOf(
  pattern: Pattern,
  topology: Topology,
  pixels: number,
  searchLimit: number | undefined,
  pacer: Pacer,
): Promise<Subject> {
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
    const length = await affordable(pattern, zoomOutLength(pattern, ZOOM_OUT_FRAMES), pacer);
    return { kind: "huge", found: `huge, ${counted(side, "cell")} across`, length };
  }
  if (fate.kind === "unknown") return unknownSubject(fate, side, topology);
  const { settlesAt } = fate;
  if (fate.kind === "dies")
    return {
      kind: "story",
      found: `dies at generation ${grouped(settlesAt)}`,
      length: settlesAt + 1,
    };

  const { kind, displacement } = verdictOf(fate);
  const period = periodOf(fate)!;
  const cycle = { period, settlesAt };
  const hasStream = kind === "gun" || fate.kind === "travels";
  const hasShips =
    displacement !== null || (fate.kind === "repeats" && fate.ending.strays.length > 0);
  const least = hasStream
    ? STREAM_RESULT + period
    : hasShips
      ? SHIP_RESULT
      : period > 1
        ? LEAST_RESULT
        : 0;
  const length = settlesAt + 1 + Math.min(MOST_RESULT, period * Math.ceil(least / period));

  if (kind === "still life") return { kind: "still", found: kind, length: 1, cycle };
  if (kind === "settles") {
    const found = `settles at generation ${grouped(settlesAt)}`;
    return {
      kind: "story",
      found,
      length: settlesAt > 0 ? length : Math.max(length, USUAL_LENGTH),
      cycle,
    };
  }
  const found = `${kind}, period ${grouped(period)}`;
  if (settlesAt > 0 && startsAsShips(fate, new Effort({ rule, topology }, pacer)))
    return { kind: "story", found: `makes a ${found}`, length, cycle };
  return { kind: "loop", found, length: Math.max(length, period, USUAL_LENGTH), cycle, hasStream };
}

function startsAsShips({ start }: Fate, effort: Effort): boolean {
  const ships = shipCellsIn(effort.restore(start.cells, 0), new ShipSpotter(effort));
  return ships >= SYNTHESIS_SHARE * start.cells.length;
}

/** Generations for each cell of the pattern's side, and the bounds on them. */
const OPENING = { aCell: 3, least: 300, most: 3000 };
const GROWTH = { aCell: 8, least: 1000, most: 20_000 };
/** Growth is shown until the cells are this many times as many, but not until they are a haze. */
const [GROWN, HAZE] = [10, 80_000];

/** The film runs the pattern twice more, so it stops well short of where the search did. */
function unknownSubject(
  { searched, populations }: Fate & { kind: "unknown" },
  side: number,
  topology: Topology,
): Subject {
  const peakOf = (from: number, to: number) =>
    populations
      .slice(from * populations.length, to * populations.length)
      .reduce((a, b) => Math.max(a, b), 0);
  const firstOver = (count: number) => {
    const generation = populations.findIndex((population) => population > count);
    return generation < 0 ? Infinity : generation;
  };
  const grows = topology.kind === "plane" && peakOf(0.75, 1) > 1.25 * peakOf(0, 0.5);
  const { aCell, least, most } = grows ? GROWTH : OPENING;
  const grown = GROWN * populations[0]!;
  const wanted = grows
    ? Math.min(
        clamped(
          Math.max(aCell * side, Math.min(firstOver(grown), 3 * aCell * side + least)),
          least,
          most,
        ),
        firstOver(Math.max(HAZE, grown)),
      )
    : topology.kind === "plane"
      ? clamped(aCell * side, least, most)
      : least;
  const length = Math.max(Math.min(searched + 1, 30), Math.min(wanted, Math.ceil(searched / 2)));
  const within = `${counted(searched, "generation")}`;
  return grows
    ? { kind: "growth", found: `still growing after ${within}`, length }
    : { kind: "opening", found: `no repeat in ${within}`, length };
}
