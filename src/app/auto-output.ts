// An output under --auto. Only making it tells its weight, so it is made in memory, and made again with
// less until it fits.
import { isDeepStrictEqual } from "node:util";
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { choiceFor } from "./auto/choice.js";
import type { Report } from "./auto/report.js";
import { type Excess, lighterThan, shorterThan, type Thrift } from "./auto/thrift.js";
import { pixelsOf } from "./auto/views.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, outputOf } from "./pipeline.js";

const MOST_PICTURE_BYTES = 5_000_000;
const SHEET_PANELS = 16;

export async function autoOutputOf(
  pattern: Pattern,
  name: OutputName,
  given: Settings,
  context: Context,
): Promise<{ output: Output; report: Report }> {
  const { settingsFor, reportOn } = await choiceFor(pattern, given, OUTPUTS[name], context.pacer);
  const { takes, shows } = OUTPUTS[name];
  const { maxBytes = takes === "film" ? MOST_PICTURE_BYTES : undefined } = given;
  let thrift: Thrift = { mostFrames: shows === "sheet" ? SHEET_PANELS : Infinity };
  let settings = await settingsFor(thrift);

  /** What the user gave is never given up, so a thrift may change nothing. */
  async function changeTo(thrifts: Iterable<Thrift>): Promise<boolean> {
    const before = settings;
    for (thrift of thrifts) {
      settings = await settingsFor(thrift);
      if (!isDeepStrictEqual(settings, before)) return true;
    }
    return false;
  }

  while (maxBytes) {
    const trial = await tried(pattern, name, settings, maxBytes, context).catch(limitOnly);
    if ("chunks" in trial) return { output: trial, report: reportOn(settings) };
    if (trial instanceof LifeError) {
      if (!(await changeTo(shorterThan(thrift, settings.ticks)))) throw trial;
    } else if (!(await changeTo(lighterThan(thrift, trial)))) break;
  }
  // Being too heavy is an error only if the user set the limit.
  return { output: await outputOf(pattern, name, settings, context), report: reportOn(settings) };
}

/** The output with its chunks held, if it fits. Only then are its warnings passed on. */
async function tried(
  pattern: Pattern,
  name: OutputName,
  settings: Settings,
  maxBytes: number,
  { pacer, warn }: Context,
): Promise<Output | Excess> {
  const warnings: string[] = [];
  const context = { pacer, warn: (warning: string) => void warnings.push(warning) };
  const output = await outputOf(pattern, name, { ...settings, maxBytes: undefined }, context);
  const { frames } = output;
  const held: Uint8Array[] = [];
  for await (const chunk of output.chunks) {
    held.push(new Uint8Array(chunk));
    if (output.bytes <= maxBytes) continue;
    // An animation comes a frame at a time.
    const made = OUTPUTS[name].shows === "each" ? Math.min(1, held.length / frames) : 1;
    return { frames, pixels: pixelsOf(settings), share: (made * maxBytes) / output.bytes };
  }
  for (const warning of warnings) warn(warning);
  async function* chunks() {
    yield* held;
  }
  return { ...output, chunks: chunks() };
}

function limitOnly(error: unknown): LifeError {
  if (error instanceof LifeError && error.code === "limit") return error;
  throw error;
}
