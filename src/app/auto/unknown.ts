// What to show of a pattern whose search ended with no answer.
import type { Fate } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { clamp } from "../../core/arithmetic.js";
import { longerSideOf, type Size } from "../../core/geometry.js";
import { formatCount } from "../../core/text.js";
import { findActionBoxes } from "../../plan/camera/action-boxes.js";
import type { PlanContext } from "../../plan/model/context.js";
import { isClosed, type Topology } from "../../rules/topology.js";
import type { Subject } from "./subject.js";

/** Generations for each cell of the pattern's side, and the bounds on them. */
const OPENING = { aCell: 1, least: 240, most: 3000 };
const GROWTH = { aCell: 8, least: 1000, most: 20_000 };
/** It grows if the second half of the search had this many times the cells of the first quarter. */
const GROWING = 1.3;
/** Growth is shown until there are this many times the cells, but not until they are a haze. */
const [GROWN, HAZE] = [10, 80_000];
/** This many are shown if the search got through them. */
const MIN_LENGTH = 70;
/** The film takes several runs, so it stops at this share of where the search did. */
const AFFORDABLE = 0.75;

/** Growth along a line is shown until it is this many times as long as it is wide. */
const HAIRLINE = 8;
const LOOKS = 30;

type Unknown = Fate & { kind: "unknown" };

export async function unknownSubject(
  pattern: Pattern,
  topology: Topology,
  fate: Unknown,
  context: PlanContext,
): Promise<Subject> {
  const searched = formatCount(fate.searched, "generation");
  const opening = { kind: "opening", found: `no repeat in ${searched}` } as const;
  const growth = { kind: "growth", found: `still growing after ${searched}` } as const;
  if (isClosed(topology)) return { ...opening, length: Math.min(OPENING.least, fate.searched + 1) };
  const { grows, length } = byPopulation(fate, longerSideOf(fate.start.cells.bounds()!));
  const every = Math.ceil(length / LOOKS);
  const boxes = await findActionBoxes(
    { pattern, topology, span: { first: 0, length, every } },
    context,
  );
  const slimnessOf = ({ width, height }: Size) => Math.max(width / height, height / width);
  const most = Math.max(HAIRLINE, 1.5 * slimnessOf(boxes[0]!));
  const lastBroad = boxes.findLastIndex((box) => slimnessOf(box) <= most);
  return {
    ...(grows ? growth : opening),
    length: Math.min(length, Math.max((lastBroad + 1) * every, MIN_LENGTH)),
  };
}

function byPopulation({ searched, populations }: Unknown, side: number) {
  const peakOf = (from: number, to: number) =>
    populations
      .slice(from * populations.length, Math.ceil(to * populations.length))
      .reduce((a, b) => Math.max(a, b), 0);
  const whenOver = (count: number) => {
    const generation = populations.findIndex((population) => population > count);
    return generation < 0 ? Infinity : generation;
  };
  const grows = peakOf(0.5, 1) > GROWING * peakOf(0, 0.25);
  const { aCell, least, most } = grows ? GROWTH : OPENING;
  let wanted = clamp(aCell * side, least, most);
  if (grows) {
    const grown = GROWN * populations[0]!;
    wanted = Math.min(clamp(whenOver(grown), wanted, 3 * wanted), whenOver(Math.max(HAZE, grown)));
  }
  const reach = Math.max(Math.min(searched + 1, OPENING.least), Math.ceil(AFFORDABLE * searched));
  return { grows, length: Math.min(Math.max(wanted, MIN_LENGTH), reach) };
}
