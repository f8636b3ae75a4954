// Decides how much to show of a pattern whose search ended with no answer.
import type { Fate } from "../../analysis/fate.js";
import type { Pattern } from "../../cells/pattern.js";
import { clamp } from "../../core/arithmetic.js";
import { longerSideOf, type Size } from "../../core/geometry.js";
import { findActionBoxes } from "../../plan/camera/action-boxes.js";
import type { PlanContext } from "../../plan/model/context.js";
import { isClosed, type Topology } from "../../rules/topology.js";

/**
 * The generations to show of a pattern that is not growing: so many for each cell of its longer
 * side, within these bounds.
 */
const OPENING_LENGTH = { perCell: 1, min: 240, max: 3000 };
/** The same for a pattern that is growing. */
const GROWTH_LENGTH = { perCell: 8, min: 1000, max: 20_000 };
/**
 * A pattern is growing if its peak population in the second half of the search is more than this
 * many times its peak in the first quarter.
 */
const GROWING_FACTOR = 1.3;
/** Growth is shown until the population is this many times what it was at the start. */
const SHOWN_GROWTH_FACTOR = 10;
/** To get there, the film may be up to this many times its usual length. */
const MAX_LENGTHENING = 3;
/** Once it has grown that much, the film stops at this many cells, as more would be a blur. */
const MAX_CLEAR_POPULATION = 80_000;
/** At least this many generations are shown, provided that the search got through them. */
const MIN_LENGTH = 70;
/** Making a film takes several runs, so it covers at most this share of what the search did. */
const AFFORDABLE_SHARE = 0.75;

/** Growth along a line is shown until it is this many times as long as it is wide. */
const MAX_ELONGATION = 8;
/** A pattern that starts out long and thin may become this much more so. */
const MAX_ELONGATION_INCREASE = 1.5;
/** The pattern's shape is measured this many times. */
const SHAPE_SAMPLES = 30;

type UnknownFate = Fate & { kind: "unknown" };

interface Judgement {
  isGrowing: boolean;
  /** How many generations to show. */
  length: number;
}

export async function judgeUnknownFate(
  pattern: Pattern,
  topology: Topology,
  fate: UnknownFate,
  context: PlanContext,
): Promise<Judgement> {
  if (isClosed(topology))
    return { isGrowing: false, length: Math.min(OPENING_LENGTH.min, fate.searched + 1) };
  const { isGrowing, length } = judgeByPopulation(fate);

  // The film ends before the pattern is too thin to see in a picture that holds its length.
  const every = Math.ceil(length / SHAPE_SAMPLES);
  const span = { first: 0, length, every };
  const boxes = await findActionBoxes({ pattern, topology, span }, context);
  const maxElongation = Math.max(MAX_ELONGATION, MAX_ELONGATION_INCREASE * elongationOf(boxes[0]!));
  const lastWideEnough = boxes.findLastIndex((box) => elongationOf(box) <= maxElongation);
  const untilTooThin = (lastWideEnough + 1) * every;
  return { isGrowing, length: Math.min(length, Math.max(untilTooThin, MIN_LENGTH)) };
}

function judgeByPopulation({ start, searched, populations }: UnknownFate): Judgement {
  const findPeak = (fromShare: number, toShare: number) =>
    populations
      .slice(fromShare * populations.length, Math.ceil(toShare * populations.length))
      .reduce((a, b) => Math.max(a, b), 0);
  const findGenerationOver = (count: number) => {
    const generation = populations.findIndex((population) => population > count);
    return generation < 0 ? Infinity : generation;
  };

  const isGrowing = findPeak(0.5, 1) > GROWING_FACTOR * findPeak(0, 0.25);
  const { perCell, min, max } = isGrowing ? GROWTH_LENGTH : OPENING_LENGTH;
  let wanted = clamp(perCell * longerSideOf(start.cells.bounds()!), min, max);
  if (isGrowing) {
    const grownPopulation = SHOWN_GROWTH_FACTOR * populations[0]!;
    wanted = Math.min(
      clamp(findGenerationOver(grownPopulation), wanted, MAX_LENGTHENING * wanted),
      findGenerationOver(Math.max(MAX_CLEAR_POPULATION, grownPopulation)),
    );
  }
  // A short opening is always affordable if the search got that far.
  const affordable = Math.max(
    Math.min(searched + 1, OPENING_LENGTH.min),
    Math.ceil(AFFORDABLE_SHARE * searched),
  );
  return { isGrowing, length: Math.min(Math.max(wanted, MIN_LENGTH), affordable) };
}

function elongationOf({ width, height }: Size): number {
  return Math.max(width / height, height / width);
}
