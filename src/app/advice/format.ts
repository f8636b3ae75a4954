// Errors and warnings for options that the output format cannot honour.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { formatList } from "../../core/text.js";
import { type OutputName, OUTPUTS } from "../../encode/outputs.js";
import { chooseVideoRate } from "../../encode/video/rate.js";
import { filmSecondsOf, hasOverlongFrame } from "../../plan/model/plan.js";
import type { AnyFilm } from "../../render/film/film.js";
import { flagName, secondsPerFrame, type Settings } from "../options/settings.js";

/** What the strictest of the large websites accept in an uploaded video. */
const UPLOAD_LIMITS = { minSeconds: 0.5, maxFps: 60, minSide: 32 };

/**
 * Throws if the request does not suit the format. That is wrong usage, so it is checked before any
 * job starts.
 */
export function checkFormat(
  name: OutputName,
  { settings, compared }: { settings: Settings; compared?: object },
): void {
  checkFrameRate(name, settings);
  if (compared) checkComparable(name);
}

/** Throws unless the format can hold a comparison. */
export function checkComparable(name: OutputName): void {
  if (OUTPUTS[name].takes === "film") return;
  const remedy = "Write a picture or a video, or use life run for each pattern.";
  throw new LifeError(
    "usage",
    `a comparison is a picture, and cannot be written as ${name}`,
    remedy,
  );
}

/** Throws if the format cannot show an effect that is asked for. */
export function checkEffects(name: OutputName, settings: Settings): void {
  const refused = (["smooth", "glow", "dissolve"] as const).filter((key) => settings[key]);
  if (!OUTPUTS[name].isVector || refused.length === 0) return;
  const flags = formatList(refused.map(flagName), "or");
  throw new LifeError(
    "usage",
    `an SVG is made of flat shapes, and cannot show ${flags}`,
    `Write .webp, .apng, .gif or .mp4, or leave ${refused.length > 1 ? "them" : "it"} out. --tile and --cycles do work in an SVG.`,
  );
}

export function checkFrameRate(name: OutputName, settings: Settings): void {
  const maxFps = LIMITS.gifFramesPerSecond;
  if (name !== "gif" || secondsPerFrame(settings) >= 1 / maxFps) return;
  const given = settings.fps ? `--fps ${settings.fps}` : `--interval ${settings.interval}`;
  throw new LifeError(
    "usage",
    `${given} is too fast for a GIF: browsers play one that is faster than ${maxFps} fps at 10`,
    `Use ${maxFps} fps or less, or write .webp, .apng, .svg, .mp4 or .webm.`,
  );
}

/**
 * Throws if a frame would last longer than a GIF or an APNG can store. The settings are checked for
 * this too, but they cannot always tell that a film has only one frame, which gets both holds.
 */
export function checkLongestFrame(name: OutputName, { timing, count }: AnyFilm): void {
  if ((name !== "gif" && name !== "apng") || !hasOverlongFrame(timing, count)) return;
  const problem = `a frame would last over the limit of ${LIMITS.frameSeconds} seconds`;
  throw new LifeError("usage", problem, "Use a shorter --hold or --hold-first.");
}

export function findFormatWarnings(name: OutputName, settings: Settings, film: AnyFilm): string[] {
  const { isVideo, maxBrowserFps = Infinity } = OUTPUTS[name];
  if (isVideo) return findVideoWarnings(settings, film);
  if (secondsPerFrame(settings) >= 1 / maxBrowserFps) return [];
  return [
    `browsers slow down .${name} above ${maxBrowserFps} fps; use a lower rate, or write .mp4 or .svg`,
  ];
}

function findVideoWarnings(
  { dead, background, plays }: Settings,
  { timing, count, size }: AnyFilm,
): string[] {
  const warnings: string[] = [];
  if ([dead, background].includes("transparent"))
    warnings.push("a video has no transparency, so the theme's colours are used; .webp keeps it");
  if (plays !== undefined)
    warnings.push("--plays has no effect on a video, since its player decides whether it loops");

  const warnOfUpload = (what: string, remedy: string) =>
    warnings.push(`some sites refuse a video ${what}; ${remedy}`);
  // These are rounded before they are compared, since 1 / (1 / 60) may come to just over 60.
  const seconds = Math.round(100 * filmSecondsOf(timing, count)) / 100;
  const rate = Math.round(100 * chooseVideoRate(timing).rate) / 100;
  if (seconds < UPLOAD_LIMITS.minSeconds)
    warnOfUpload(
      `under ${UPLOAD_LIMITS.minSeconds} s, and this lasts ${seconds} s`,
      "use --duration or --hold",
    );
  if (rate > UPLOAD_LIMITS.maxFps)
    warnOfUpload(`over ${UPLOAD_LIMITS.maxFps} fps, and this has ${rate}`, "use a lower --fps");
  if (Math.min(size.width, size.height) < UPLOAD_LIMITS.minSide)
    warnOfUpload(
      `under ${UPLOAD_LIMITS.minSide} px a side, and this is ${size.width}x${size.height}`,
      "use a larger --size",
    );
  return warnings;
}
