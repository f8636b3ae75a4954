// Turns a script's waypoints into the options for time, and says when each shot and caption comes.
//
// The film is a row of legs, each of which ends at a waypoint. If the view and the speed never
// change, one camera and one frame rate will do, and pauses at the ends are holds. Otherwise each
// waypoint is a shot, whose tick and time set the pace.
import { dequal } from "dequal/lite";
import type { Pattern } from "../../cells/pattern.js";
import { LIMITS } from "../../core/limits.js";
import type { Note, Range } from "../../plan/model/note.js";
import { hasFrameRate, secondsPerFrame, type Settings } from "../options/settings.js";
import { chooseCamera, isSameView, toKeyframe, type Viewer } from "./camera.js";
import { FULL_RATE, type Script, uses, type Waypoint } from "./model.js";

/** A script that sets a speed but no end gets a film of this length. */
const OPEN_ENDED_SECONDS = 6;
/** The start's own caption is shown for this long, if the first waypoint replaces it. */
const OPENING_SECONDS = 1.5;
/** Between shots the frames are at least this frequent, however slow the generations. */
const MIN_RATE_WITH_SHOTS = 24;
const TIME_COMMANDS = ["GPS", "STEP", "LOOP", "TRACKLOOP", "STOP", "T", "PAUSE"];

interface Leg extends Waypoint {
  /** When the waypoint is reached, in seconds from the start. */
  seconds: number;
}

export function followWaypoints(
  script: Script,
  pattern: Pattern,
  viewer: Viewer,
  given: Settings,
): { settings: Settings; captions: Note[] } {
  const paceOf = (waypoint: Waypoint) => choosePace(waypoint, viewer, given);
  const first = given.from ? given.from - 1 : (script.startFrom ?? 0);
  const last = findLastGeneration(script, first, paceOf, given);
  const legs = listLegs(script, first, last, (waypoint) => {
    const { fps, every } = paceOf(waypoint);
    return fps * every;
  });
  const keyframes = legs.map((leg) => toKeyframe(leg, script, pattern, viewer));
  const settings: Settings = first > 0 ? { from: first + 1 } : {};
  const camera = chooseCamera(script, keyframes[0]!, pattern, given);
  if (last === undefined) {
    const pace = uses(script, TIME_COMMANDS) ? toPaceSettings(paceOf(legs[0]!)) : {};
    return {
      settings: { ...settings, ...pace, ...camera },
      captions: listCaptions(script, legs, "ticks"),
    };
  }

  settings.ticks = last - first + 1;
  if (script.loop) settings.label = false;
  else if (script.stop) settings.plays = 1;
  const running = legs.filter((leg, at) => at > 0 && leg.pause === 0);
  const paces = (running.length > 0 ? running : legs).map(paceOf);
  const hasOnePace = paces.every((pace) => dequal(pace, paces[0]));
  const pauses = legs.filter(({ pause }) => pause > 0);
  const isSimple =
    hasOnePace &&
    pauses.every(({ generation }) => generation === first || generation === last) &&
    legs.every((leg) => isSameView(leg, legs[0]!));

  // The user's camera has no shots to set the pace with.
  if (isSimple || given.camera || given.shots) {
    if (!isSimple && !(hasOnePace && pauses.length === 0))
      script.skipped.add("the waypoints' pace (the camera is given)");
    const sumAt = (generation: number) =>
      pauses.reduce((sum, leg) => sum + (leg.generation === generation ? leg.pause : 0), 0);
    const toHold = (seconds: number) => Math.min(seconds, LIMITS.frameSeconds / 3) || undefined;
    const holds = {
      holdFirst: toHold(sumAt(first)),
      hold: last > first ? toHold(sumAt(last)) : undefined,
    };
    const keepsTime = isSimple && !given.duration && given.holdFirst === undefined;
    return {
      settings: { ...settings, ...toPaceSettings(paces[0]!), ...holds, ...camera },
      captions: listCaptions(script, legs, keepsTime ? "time" : "ticks"),
    };
  }

  const fastest = Math.max(...paces.map(({ fps }) => fps));
  const fps = hasFrameRate(given)
    ? fastest
    : Math.min(viewer.maxRate, fastest * Math.ceil(MIN_RATE_WITH_SHOTS / fastest));
  // The last generation is shown for a step too.
  legs.at(-1)!.seconds += 1 / paces.at(-1)!.fps;
  const stretch = given.duration ? given.duration / legs.at(-1)!.seconds : 1;
  const timed = legs.map((leg) => ({
    ...leg,
    seconds: Math.floor(leg.seconds * stretch * 1000 + 1e-6) / 1000,
  }));
  const shots = keyframes
    .map((keyframe, at) => ({
      ...keyframe,
      generation: timed[at]!.generation,
      seconds: timed[at]!.seconds,
    }))
    .filter(({ seconds }, at) => seconds !== timed[at + 1]?.seconds);
  const every = paces.every((pace) => pace.every === paces[0]!.every) ? paces[0]!.every : 1;
  return {
    settings: { ...settings, ...toPaceSettings({ fps, every }), shots },
    captions: listCaptions(script, timed, "time", given.holdFirst),
  };
}

interface Pace {
  fps: number;
  every: number;
}

/** A GIF is played a little slower than LifeViewer's full rate, so that it skips no step. */
function choosePace(waypoint: Waypoint, { maxRate }: Viewer, given: Settings): Pace {
  const { stepsPerSecond, generationsPerStep } = waypoint;
  const own = Math.min(maxRate, generationsPerStep > 1 ? FULL_RATE : stepsPerSecond);
  return {
    fps: hasFrameRate(given) ? 1 / secondsPerFrame(given) : own,
    every: given.every ?? generationsPerStep,
  };
}

function toPaceSettings({ fps, every }: Pace): Settings {
  return every > 1 ? { fps, every } : { fps };
}

/** Gives undefined if the film's length is not the script's to choose, or it has no view on it. */
function findLastGeneration(
  script: Script,
  first: number,
  paceOf: (waypoint: Waypoint) => Pace,
  { ticks, seamless, auto, duration, shots }: Settings,
): number | undefined {
  if (seamless || ticks === "auto" || shots?.at(-1)!.generation !== undefined) return undefined;
  if (ticks) return first + ticks - 1;
  const { loop = Infinity, stop = Infinity, waypoints, annotations } = script;
  const final = waypoints.at(-1)!;
  // A loop shows the start again in place of its last generation, unless it pauses there.
  const pausesAtLoop = waypoints.some(({ generation, pause }) => generation === loop && pause > 0);
  // A step may go past the stop, since what happens by then is the point of it.
  const { every } = paceOf(final);
  const hasOneStep =
    final.generation < stop && waypoints.every((each) => paceOf(each).every === every);
  const stopsAt = hasOneStep ? first + Math.ceil((stop - first) / every) * every : stop;
  const ends = [pausesAtLoop ? loop : loop - 1, stop < first ? Infinity : stopsAt];
  const end = Math.min(...ends.filter((generation) => generation >= first));
  if (final.generation > end + 1) script.skipped.add("the waypoints after the end");
  if (end < Infinity) return end;
  if (final.generation > first) return final.generation;

  const labelsEnd = annotations.reduce((max, each) => Math.max(max, each.generations?.[1] ?? 0), 0);
  if (labelsEnd <= first && (!uses(script, TIME_COMMANDS) || (auto && waypoints.length === 1)))
    return undefined;
  const { fps } = paceOf(final);
  const lastAfter = (seconds: number) =>
    first + (Math.max(1, Math.round(seconds * fps)) - 1) * every;
  if (duration) return lastAfter(duration);
  // A label that is to stay for good is given some far end, which the film need not reach.
  const longest = lastAfter(10 * OPEN_ENDED_SECONDS);
  return Math.max(lastAfter(OPEN_ENDED_SECONDS), labelsEnd <= longest ? Math.round(labelsEnd) : 0);
}

/** Lists the waypoints from `first` to `last`, and one at each of those two. */
function listLegs(
  { waypoints }: Script,
  first: number,
  last: number | undefined,
  speedOf: (waypoint: Waypoint) => number,
): Leg[] {
  const startAt =
    first === 0 ? 0 : waypoints.findLastIndex(({ generation }) => generation <= first);
  const start = { ...waypoints[startAt]!, generation: first, pause: 0 };
  const later = waypoints.slice(startAt + 1);
  const kept = later.filter(({ generation }) => generation <= (last ?? Infinity));
  if (start.caption && kept[0] && kept[0].caption !== start.caption)
    kept.unshift({ ...start, pause: OPENING_SECONDS });
  const final = kept.at(-1) ?? start;
  if (last !== undefined && final.generation < last) {
    // A loop that ends at a waypoint ends a generation short of it, but should still get there.
    const next = later.find(({ generation }) => generation > last);
    kept.push({ ...(next ?? final), generation: last, pause: 0 });
  }
  let seconds = 0;
  return [start, ...kept].map((waypoint, at, all) => {
    const generations = waypoint.generation - (all[at - 1]?.generation ?? first);
    seconds += waypoint.pause + generations / speedOf(waypoint);
    return { ...waypoint, seconds };
  });
}

/** Gives a caption for each run of legs that have the same one. */
function listCaptions({ skipped }: Script, legs: Leg[], unit: "ticks" | "time", delay = 0): Note[] {
  const whenOf = (leg: Leg) =>
    unit === "ticks" ? leg.generation + 1 : Math.round((leg.seconds + delay) * 1000) / 1000;
  const starts = legs.flatMap((leg, at) => (leg.caption !== legs[at - 1]?.caption ? at : []));
  return starts.flatMap((at, index) => {
    const text = legs[at]!.caption;
    const next = starts[index + 1];
    const from = at > 1 ? whenOf(legs[at - 1]!) : Number(unit === "ticks");
    const range: Range = [from, next === undefined ? Infinity : whenOf(legs[next - 1]!)];
    if (!text?.trim()) return [];
    if (range[0] === range[1]) {
      skipped.add("the caption of a PAUSE");
      return [];
    }
    return at <= 1 && next === undefined ? { text } : { [unit]: range, text };
  });
}
