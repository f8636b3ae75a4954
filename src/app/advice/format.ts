// What a format cannot do of what the options ask.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { type OutputName, OUTPUTS } from "../../encode/outputs.js";
import { chooseVideoRate } from "../../encode/video/rate.js";
import { filmSecondsOf, hasOverlongFrame } from "../../plan/model/plan.js";
import type { Film } from "../../render/film/film.js";
import { secondsPerFrame, type Settings } from "../options/settings.js";

/** What the strictest of the large sites take for a video. */
const SITES = { minSeconds: 0.5, maxRate: 60, minSide: 32 };

/** These are wrong usage, so they are checked before any job starts. */
export function checkFormat(
  name: OutputName,
  { settings, compared }: { settings: Settings; compared?: object },
): void {
  checkFrameRate(name, settings);
  if (compared) checkComparable(name);
}

export function checkComparable(name: OutputName): void {
  if (OUTPUTS[name].takes === "film") return;
  const remedy = "Write a picture or a video, or use life run for each pattern.";
  throw new LifeError(
    "usage",
    `a comparison is a picture, and cannot be written as ${name}`,
    remedy,
  );
}

export function checkFrameRate(name: OutputName, settings: Settings): void {
  const { gifFramesPerSecond: most } = LIMITS;
  if (name !== "gif" || secondsPerFrame(settings) >= 1 / most) return;
  const given = settings.fps ? `--fps ${settings.fps}` : `--interval ${settings.interval}`;
  throw new LifeError(
    "usage",
    `${given} is too fast for a GIF: browsers play one that is faster than ${most} fps at 10`,
    `Use ${most} fps or less, or write .webp, .apng, .svg, .mp4 or .webm.`,
  );
}

/** The options cannot tell that a run has one frame, and so takes both holds at once. */
export function checkLongestFrame(name: OutputName, { timing, count }: Film): void {
  if ((name !== "gif" && name !== "apng") || !hasOverlongFrame(timing, count)) return;
  const problem = `a frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
  throw new LifeError("usage", problem, "Use a shorter --hold or --hold-first.");
}

export function findFormatWarnings(name: OutputName, settings: Settings, film: Film): string[] {
  const { isVideo, maxBrowserFps: fastestPlayed = Infinity } = OUTPUTS[name];
  if (isVideo) return videoWarnings(settings, film);
  if (secondsPerFrame(settings) >= 1 / fastestPlayed) return [];
  return [
    `browsers slow down .${name} above ${fastestPlayed} fps; use a lower rate, or write .mp4 or .svg`,
  ];
}

function videoWarnings(
  { dead, background, plays }: Settings,
  { timing, count, size }: Film,
): string[] {
  const warnings: string[] = [];
  if ([dead, background].includes("transparent"))
    warnings.push("a video has no transparency, so the theme's colours are used; .webp keeps it");
  if (plays !== undefined)
    warnings.push("--plays has no effect on a video, since its player decides whether it loops");

  const refused = (what: string, remedy: string) =>
    warnings.push(`some sites refuse a video ${what}; ${remedy}`);
  // Rounded first, since 1 / (1 / 60) may come to a hair over 60.
  const seconds = Math.round(100 * filmSecondsOf(timing, count)) / 100;
  const rate = Math.round(100 * chooseVideoRate(timing).rate) / 100;
  if (seconds < SITES.minSeconds)
    refused(`under ${SITES.minSeconds} s, and this lasts ${seconds} s`, "use --duration or --hold");
  if (rate > SITES.maxRate)
    refused(`over ${SITES.maxRate} fps, and this has ${rate}`, "use a lower --fps");
  if (Math.min(size.width, size.height) < SITES.minSide)
    refused(
      `under ${SITES.minSide} px a side, and this is ${size.width}x${size.height}`,
      "use a larger --size",
    );
  return warnings;
}
