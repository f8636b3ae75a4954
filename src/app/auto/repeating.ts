// A pattern that comes to repeat is a loop, unless the way there is the point.
import type { WorkBudget } from "../../analysis/common/work-budget.js";
import { changesBeforeRepeating, type Fate, hasStream, periodOf } from "../../analysis/fate.js";
import { ShipDetector } from "../../analysis/ships/ship.js";
import { countShipCells } from "../../analysis/ships/split.js";
import { verdictOf } from "../../analysis/verdict.js";
import { withCommas } from "../../core/text.js";
import type { Subject } from "./subject.js";

/** In generations: how long a result is watched, by what it is, and at most. It takes whole periods. */
const RESULT = { oscillator: 12, ships: 20, stream: 60, most: 300 };
/** Ships that fly apart from the start are watched for this long. */
const SHIPS_PARTING = 48;
/** A stretch of something that has no story. */
const USUAL_LENGTH = 100;
/** A gun or a train holds some ships. If they are this share of its first cells, they are making it. */
const SYNTHESIS_SHARE = 0.3;
/** A start whose population is within this factor of the result's may be that, but for some sparks. */
const ALIKE = 1.3;

export function repeatingSubject(
  fate: Fate & { kind: "repeats" | "travels" },
  effort: WorkBudget,
): Subject {
  const { settlesAt, start } = fate;
  const { kind, displacement, finalPopulation } = verdictOf(fate);
  const period = periodOf(fate)!;
  const hasStrays = fate.kind === "repeats" && fate.ending.escaping.length > 0;
  const cycle = { period, settlesAt, hasStory: changesBeforeRepeating(fate) };
  if (kind === "still life") return { kind: "still", found: kind, length: 1, cycle };

  let result = period > 1 ? RESULT.oscillator : 0;
  if (displacement || hasStrays) result = RESULT.ships;
  if (hasStream(fate)) result = RESULT.stream + period;
  const story = settlesAt + 1 + Math.min(RESULT.most, period * Math.ceil(result / period));
  const named = kind === "settles" ? `settles at generation ${withCommas(settlesAt)}` : kind;
  const found = `${named}, period ${withCommas(period)}`;
  const shipShare = () =>
    countShipCells(effort.startWorld(start.cells, 0), new ShipDetector(effort)) /
    start.cells.length;

  if (kind === "settles") {
    const change = finalPopulation! / start.cells.length;
    const isAlike = period > 2 && settlesAt <= period && Math.max(change, 1 / change) <= ALIKE;
    if (hasStrays || !isAlike || shipShare() > 0)
      return {
        kind: "story",
        found,
        length: Math.max(story, hasStrays ? SHIPS_PARTING : 0),
        cycle,
      };
  } else if (settlesAt > 0 && shipShare() >= SYNTHESIS_SHARE)
    return { kind: "story", found: `makes a ${found}`, length: story, cycle };
  return {
    kind: "loop",
    found,
    length: Math.max(story, period, USUAL_LENGTH),
    cycle,
    hasStream: hasStream(fate),
  };
}
