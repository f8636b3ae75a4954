// What --from, --ticks, --duration and the shots mean together.
import type { Keyframe, PaceOptions, PlanOptions } from "../../plan/options.js";
import { DEFAULT_LENGTH } from "../../plan/stretch.js";
import { hasRate, secondsAFrame } from "./playback.js";
import type { Settings } from "./settings.js";

const ZOOM_OUT_SECONDS = 10;

export function timeOptionsOf(
  settings: Settings,
): Pick<PlanOptions, "first" | "length" | "every" | "pace" | "timing"> {
  const { from, shots = [], every = 1, hold = 0, holdFirst = 0, plays = "forever" } = settings;
  const first = from ? from - 1 : (shots[0]?.generation ?? 0);
  const pace = paceOf(settings);
  return {
    first,
    length: lengthOf(settings, first, pace),
    every,
    pace,
    timing: { secondsAFrame: secondsAFrame(settings), holdFirst, hold, plays },
  };
}

function paceOf(settings: Settings): PaceOptions | undefined {
  const { camera, shots = [], every } = settings;
  const duration =
    settings.duration ?? (camera === "zoom-out" ? ZOOM_OUT_SECONDS : durationOf(shots));
  if (!duration) return undefined;
  return {
    duration,
    isRateFixed: hasRate(settings),
    isEveryFixed: every !== undefined,
  };
}

/** Until the last shot. Those after the last one with a time take as long as the others do. */
function durationOf(shots: Keyframe[]): number | undefined {
  const timed = shots.findLastIndex(({ seconds }) => seconds !== undefined);
  if (timed < 0 || shots.length === 1) return shots[0]?.seconds;
  const { seconds = 0 } = shots[timed]!;
  return timed === shots.length - 1 ? seconds : (seconds * shots.length) / (timed + 1);
}

function lengthOf(
  settings: Settings,
  first: number,
  pace: PaceOptions | undefined,
): PlanOptions["length"] {
  const { ticks, seamless, camera, shots = [], every = 1 } = settings;
  if (seamless) return "loop";
  if (ticks) return ticks === "auto" ? "story" : ticks;
  // It goes by the size of the pattern, which only the planner knows.
  if (camera === "zoom-out") return undefined;
  const reached = Math.max(first, ...shots.map(({ generation = first }) => generation)) - first + 1;
  if (reached > 1 && shots.at(-1)!.generation !== undefined) return reached;
  const frames = pace && Math.max(1, Math.round(pace.duration / secondsAFrame(settings)));
  return Math.max(reached, frames ? (frames - 1) * every + 1 : DEFAULT_LENGTH);
}
