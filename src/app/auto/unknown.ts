// What to show of a pattern whose search ended with no answer.
import type { Fate } from "../../analysis/fate.js";
import { clamped } from "../../core/arithmetic.js";

/** Generations for each cell of the pattern's side, and the bounds on them. */
const OPENING = { aCell: 3, least: 300, most: 3000 };
const GROWTH = { aCell: 8, least: 1000, most: 20_000 };
/** It grows if the second half of the search had this many times the cells of the first quarter. */
const GROWING = 1.3;
/** Growth is shown until there are this many times the cells, but not until they are a haze. */
const [GROWN, HAZE] = [10, 80_000];
/** However dear a generation is, this many are shown if the search got through them. */
const LEAST_LENGTH = 30;

/** `side` is the pattern's on the plane. A grid has none, since nothing can outgrow it. */
export function stretchOfUnknown(
  { searched, populations }: Fate & { kind: "unknown" },
  side: number | undefined,
): { grows: boolean; length: number } {
  const peakOf = (from: number, to: number) =>
    populations
      .slice(from * populations.length, Math.ceil(to * populations.length))
      .reduce((a, b) => Math.max(a, b), 0);
  const whenOver = (count: number) => {
    const generation = populations.findIndex((population) => population > count);
    return generation < 0 ? Infinity : generation;
  };
  const grows = side !== undefined && peakOf(0.5, 1) > GROWING * peakOf(0, 0.25);
  const { aCell, least, most } = grows ? GROWTH : OPENING;
  let wanted = clamped(aCell * (side ?? 0), least, most);
  if (grows) {
    const grown = GROWN * populations[0]!;
    wanted = Math.min(
      clamped(whenOver(grown), wanted, 3 * wanted),
      whenOver(Math.max(HAZE, grown)),
    );
  }
  // The film runs the pattern twice more, so it goes no further than the search could.
  return { grows, length: Math.min(Math.max(wanted, LEAST_LENGTH), searched + 1) };
}
