// An output under --auto. Only making it tells its weight, so it is made in memory, and made again with
// less until it fits.
import { dequal } from "dequal/lite";
import { copyChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { longerSideOf } from "../core/geometry.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { isComparison, type PanelPatterns } from "../plan/model/panel.js";
import { type Excess, lighterThan, shorterThan, type Thrift } from "./auto/budget.js";
import { choiceFor, type Report } from "./auto/choice.js";
import { pixelsOf } from "./auto/views.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, planOutput } from "./pipeline.js";

const MAX_PICTURE_BYTES = 5_000_000;
const SHEET_FRAMES = 16;

export async function autoOutputOf(
  lineup: PanelPatterns,
  name: OutputName,
  given: Settings,
  outer: Context,
): Promise<{ output: Output; report: Report }> {
  const context = { ...outer, given };
  const { settingsFor, reportOn } = await choiceFor(
    lineup,
    given,
    OUTPUTS[name],
    context.scheduler,
  );
  const { takes, shows, byteLimit, isVideo } = OUTPUTS[name];
  // A video's weight varies with ffmpeg, so to go by it unasked would make the choice vary too.
  const usual = takes === "film" && !isVideo ? MAX_PICTURE_BYTES : Infinity;
  const maxBytes = Math.min(given.maxBytes ?? usual, byteLimit ?? Infinity);
  let thrift: Thrift = { maxFrames: shows === "sheet" ? SHEET_FRAMES : Infinity };
  let settings = await settingsFor(thrift);

  /** What the user gave is never given up, so a thrift may change nothing. */
  async function changeTo(thrifts: Iterable<Thrift>): Promise<boolean> {
    const before = settings;
    for (thrift of thrifts) {
      settings = await settingsFor(thrift);
      if (!dequal(settings, before)) return true;
    }
    return false;
  }

  while (takes === "film" || maxBytes < Infinity) {
    const trial = await tried(lineup, name, settings, maxBytes, context).catch(limitOnly);
    if ("chunks" in trial) return { output: trial, report: reportOn(settings) };
    if (trial instanceof LifeError) {
      if (!(await changeTo(shorterThan(thrift, settings.ticks)))) throw trial;
    } else if (!(await changeTo(lighterThan(thrift, trial)))) break;
  }
  // Being too heavy is an error only if the user set the limit.
  return { output: await planOutput(lineup, name, settings, context), report: reportOn(settings) };
}

/** The output, with its chunks held if it had to be weighed. Only if it fits are its warnings passed on. */
async function tried(
  lineup: PanelPatterns,
  name: OutputName,
  settings: Settings,
  maxBytes: number,
  outer: Context,
): Promise<Output | Excess> {
  const { warn } = outer;
  const warnings: string[] = [];
  let take = (warning: string): void => void warnings.push(warning);
  // One thread, since others would run ahead and change the frames that a failure counts.
  const context = { ...outer, threads: 1, warn: (warning: string) => take(warning) };
  const output = await planOutput(lineup, name, { ...settings, maxBytes }, context);
  try {
    if (maxBytes < Infinity) output.chunks = inTurn(await copyChunks(output.chunks));
  } catch (error) {
    const { frames, meter: made } = output;
    if (made.bytes <= maxBytes) throw error;
    const share = ((made.frames / frames) * maxBytes) / made.bytes;
    // A comparison's default size goes by its panels.
    const pixels = isComparison(lineup) ? longerSideOf(output.size!) : pixelsOf(settings);
    return { frames, pixels, share };
  }
  take = warn;
  for (const warning of warnings) warn(warning);
  return output;
}

async function* inTurn(chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  yield* chunks;
}

function limitOnly(error: unknown): LifeError {
  if (error instanceof LifeError && error.code === "limit") return error;
  throw error;
}
