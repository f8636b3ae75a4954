// An output under --auto. Only making it tells its weight, so it is made in memory, and made again with
// less until it fits.
import type { Pattern } from "../cells/pattern.js";
import { clamped } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { choiceFor, type Thrift } from "./auto/choice.js";
import { pixelsOf } from "./auto/views.js";
import type { Report } from "./auto/report.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, outputOf } from "./pipeline.js";

const MOST_BYTES = 5_000_000;
const SHEET_PANELS = 16;
/** Size is given up when the frames are down to this share, within these bounds. */
const [KEPT_SHARE, FEWEST_KEPT, MOST_KEPT] = [1 / 4, 4, 50];
/** In pixels: the size at which the last frames go, and the least of all. */
const [SMALL, SMALLEST] = [64, 16];
/** A try aims this far under the limit, since later frames are often heavier. */
const AIM = 0.85;

export async function autoOutputOf(
  pattern: Pattern,
  name: OutputName,
  given: Settings,
  context: Context,
): Promise<{ output: Output; report: Report }> {
  const { settingsFor, reportOn } = await choiceFor(pattern, given, context.pacer);
  const { takes, shows } = OUTPUTS[name];
  const { maxBytes = takes === "film" ? MOST_BYTES : undefined } = given;
  let thrift: Thrift | undefined = { mostFrames: shows === "sheet" ? SHEET_PANELS : Infinity };
  let settings = await settingsFor(thrift);
  let trial: Trial | undefined;
  let keptFrames: number | undefined;

  while (thrift && maxBytes) {
    try {
      trial = await tried(pattern, name, settings, maxBytes, context);
    } catch (error) {
      // The run has met a limit, and a shorter one may not.
      if (!(error instanceof LifeError) || error.code !== "limit") throw error;
      const length = typeof settings.ticks === "number" ? settings.ticks : 800;
      thrift = { ...thrift, longest: Math.ceil(length / 8) };
      const shorter = await settingsFor(thrift);
      if (isSame(shorter, settings)) throw error;
      settings = shorter;
      continue;
    }
    if (trial.share === 1) {
      for (const warning of trial.warnings) context.warn(warning);
      return { output: trial.output, report: reportOn(settings) };
    }
    const frames = shows === "last" ? 1 : trial.output.frames;
    keptFrames ??= clamped(Math.ceil(frames * KEPT_SHARE), FEWEST_KEPT, MOST_KEPT);
    const before = settings;
    // What the user gave cannot be given up, so a step may change nothing.
    while (thrift && isSame(before, settings)) {
      thrift = thriftier(
        { ...thrift, mostFrames: Math.min(thrift.mostFrames, frames), pixels: thrift.pixels },
        pixelsOf({ ...given, size: thrift.pixels ?? given.size }),
        AIM * trial.share,
        keptFrames,
      );
      if (thrift) settings = await settingsFor(thrift);
    }
  }
  // This is over any limit, which is an error only if the user set it.
  return { output: await outputOf(pattern, name, settings, context), report: reportOn(settings) };
}

function thriftier(
  thrift: Thrift,
  pixels: number,
  share: number,
  keptFrames: number,
): Thrift | undefined {
  const { mostFrames } = thrift;
  const fewer = (least: number) => ({
    ...thrift,
    mostFrames: Math.max(least, Math.floor(mostFrames * share)),
  });
  const smaller = (least: number) => ({
    ...thrift,
    pixels: Math.max(least, 2 * Math.floor((pixels * Math.sqrt(share)) / 2)),
  });
  if (mostFrames > keptFrames) return fewer(keptFrames);
  if (pixels > SMALL) return smaller(SMALL);
  if (mostFrames > 1) return fewer(1);
  return pixels > SMALLEST ? smaller(SMALLEST) : undefined;
}

interface Trial {
  output: Output;
  warnings: string[];
  /** About how much of it is within the limit. At 1 it all is, and its chunks can be taken again. */
  share: number;
}

async function tried(
  pattern: Pattern,
  name: OutputName,
  settings: Settings,
  maxBytes: number,
  { pacer }: Context,
): Promise<Trial> {
  const warnings: string[] = [];
  const context = { pacer, warn: (warning: string) => void warnings.push(warning) };
  const output = await outputOf(pattern, name, { ...settings, maxBytes: undefined }, context);
  const chunks: Uint8Array[] = [];
  for await (const chunk of output.chunks) {
    chunks.push(new Uint8Array(chunk));
    if (output.bytes <= maxBytes) continue;
    // A film comes a frame at a time.
    const made = OUTPUTS[name].shows === "each" ? Math.min(1, chunks.length / output.frames) : 1;
    return { output, warnings, share: (made * maxBytes) / output.bytes };
  }
  async function* again() {
    yield* chunks;
  }
  return { output: { ...output, chunks: again() }, warnings, share: 1 };
}

function isSame(a: Settings, b: Settings): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
