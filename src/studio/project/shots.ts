// Adds, moves and removes shots. Shots give defaults for when a film starts and ends, so each of
// these edits also writes down the times that the film has, and only the camera changes.
import type { Settings } from "../../app/options/settings.js";
import type { FilmInfo, View } from "../../app/viewer/types.js";
import type { Keyframe } from "../../plan/model/options.js";
import { DEFAULT_SIDE } from "../../render/page/layout.js";
import { cellOfPair } from "./geometry.js";
import { findPacedDuration, isTimedInSeconds, shotTimeOf } from "./time.js";

interface ShotAtFrame {
  shot: Keyframe;
  frame: number;
}

/** `index` is where the shot that was edited now is in the list. */
export interface ShotEdit {
  settings: Settings;
  index: number;
}

/** Makes the camera show `view` at a frame. A shot that is there already gives way. */
export function keepShot(settings: Settings, film: FilmInfo, frame: number, view: View): ShotEdit {
  const shots = listShots(settings, film);
  const timing = timingAt(frame, film);
  const old = shots.findLast(
    (each) => each.frame === frame || (timing.generation ?? NaN) === each.shot.generation,
  );
  const { generation, seconds } = old?.shot ?? timing;
  const shot = { at: cellOfPair(view.at), width: view.width, generation, seconds };
  const kept = { shot, frame: old?.frame ?? frame };
  const sized = { ...settings, size: chooseSize(settings, film), cell: undefined };
  return withShots(sized, film, [...shots.filter((each) => each !== old), kept], kept);
}

export function moveShot(
  settings: Settings,
  film: FilmInfo,
  index: number,
  frame: number,
): ShotEdit {
  const shots = listShots(settings, film);
  const { generation, seconds, ...place } = shots[index]!.shot;
  // A shot with both a tick and a time sets the pace, so it takes its tick along.
  const timing =
    seconds === undefined
      ? timingAt(frame, film)
      : { generation, seconds: shotTimeOf(film, frame) };
  const moved = { shot: { ...place, ...timing }, frame };
  return withShots(settings, film, shots.with(index, moved), moved);
}

export function removeShot(settings: Settings, film: FilmInfo, index: number): Settings {
  return withShots(settings, film, listShots(settings, film).toSpliced(index, 1)).settings;
}

/** A shot with no tick or time gets one, or it would move when its neighbours changed. */
function listShots(settings: Settings, film: FilmInfo): ShotAtFrame[] {
  return (settings.shots ?? []).map((shot, index) => {
    const frame = film.shotFrames[index] ?? 0;
    const isTimed = shot.generation !== undefined || shot.seconds !== undefined;
    return { shot: isTimed ? shot : { ...shot, ...timingAt(frame, film) }, frame };
  });
}

function timingAt(frame: number, film: FilmInfo) {
  // A film of one frame may be a still, whose other frames are not known here.
  if (film.ticks.length === 1) return {};
  return isTimedInSeconds(film)
    ? { seconds: shotTimeOf(film, frame) }
    : { generation: film.ticks[frame]! - 1 };
}

function withShots(
  settings: Settings,
  film: FilmInfo,
  given: ShotAtFrame[],
  edited?: ShotAtFrame,
): ShotEdit {
  const sorted = given.toSorted((a, b) => a.frame - b.frame);
  // A loop can have one shot, which lasts all through it. With more, it becomes a plain film.
  const isLoop = settings.seamless && sorted.length <= 1;
  const shots = sorted.map(({ shot }) =>
    isLoop ? { ...shot, generation: undefined, seconds: undefined } : shot,
  );
  const times = isLoop || film.ticks.length === 1 ? {} : fixTimes(settings, film, shots);
  return {
    settings: { ...settings, ...times, camera: undefined, shots },
    index: sorted.indexOf(edited!),
  };
}

function fixTimes(settings: Settings, film: FilmInfo, shots: Keyframe[]): Settings {
  const { from, ticks } = film.covers;
  const isDefaultFrom = from === 1 && !shots[0]?.generation;
  const duration = findPacedDuration(film);
  // With the ticks, --every and the duration all given, the frame rate follows from them.
  const isRateDecided = duration && settings.every && !settings.smooth;
  return {
    ...(isRateDecided && { fps: undefined, interval: undefined }),
    from: isDefaultFrom ? undefined : from,
    ticks,
    duration,
    seamless: undefined,
    cycles: undefined,
  };
}

/** A film of shots is square unless it has an exact size, and the view was chosen in this one. */
function chooseSize({ size }: Settings, { width, height }: FilmInfo): Settings["size"] {
  return width === height && width === (size ?? DEFAULT_SIDE) ? size : { width, height };
}
