// What a format cannot do of what the options ask.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { type OutputName, OUTPUTS } from "../../encode/outputs.js";
import { secondsAFrame } from "../options/playback.js";
import type { Settings } from "../options/settings.js";

/** These are wrong usage, so they are checked before any job starts. */
export function checkFormat(
  name: OutputName,
  { settings, compared }: { settings: Settings; compared?: object },
): void {
  checkRate(name, settings);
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

export function checkRate(name: OutputName, settings: Settings): void {
  const { gifFramesASecond: most } = LIMITS;
  if (name !== "gif" || secondsAFrame(settings) >= 1 / most) return;
  const given = settings.fps ? `--fps ${settings.fps}` : `--interval ${settings.interval}`;
  throw new LifeError(
    "usage",
    `${given} is too fast for a GIF: browsers play one that is faster than ${most} fps at 10`,
    `Use ${most} fps or less, or write .webp, .apng, .svg, .mp4 or .webm.`,
  );
}

export function formatWarnings(name: OutputName, settings: Settings): string[] {
  const { isVideo, fastestPlayed = Infinity } = OUTPUTS[name];
  const warnings: string[] = [];
  if (isVideo && [settings.dead, settings.background].includes("transparent"))
    warnings.push("a video has no transparency, so the theme's colours are used; .webp keeps it");
  if (secondsAFrame(settings) < 1 / fastestPlayed)
    warnings.push(
      `browsers slow down .${name} above ${fastestPlayed} fps; use a lower rate, or write .mp4 or .svg`,
    );
  return warnings;
}
