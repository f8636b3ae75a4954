// Makes an output under --auto. The only way to learn how many bytes a film has is to make it. So
// it is made in memory, and made again on a smaller budget until it fits.
import { dequal } from "dequal/lite";
import { copyChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { longerSideOf } from "../core/geometry.js";
import type { Report } from "./options/write-settings.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { isComparison, type PanelPatterns } from "../plan/model/panel.js";
import {
  type FilmBudget,
  listSmallerBudgets,
  type Overrun,
  withFewerTicks,
} from "./auto/budget.js";
import { createChooser } from "./auto/choice.js";
import { pictureSideOf } from "./auto/views.js";
import type { Context } from "./context.js";
import type { Settings } from "./options/settings.js";
import { type Output, planOutput } from "./pipeline.js";

/** The limit on a picture, if the user gives no --max-bytes. */
const DEFAULT_MAX_PICTURE_BYTES = 5_000_000;
const MAX_SHEET_FRAMES = 16;

export async function buildAutoOutput(
  patterns: PanelPatterns,
  name: OutputName,
  given: Settings,
  outerContext: Context,
): Promise<{ output: Output; report: Report }> {
  const context = { given, ...outerContext };
  const format = OUTPUTS[name];
  const { takes, shows, byteLimit, isVideo } = format;
  const { chooseSettings, buildReport } = await createChooser(
    patterns,
    given,
    format,
    context.scheduler,
  );
  // A video's size varies with ffmpeg's version, so a default limit would make the choice vary.
  const defaultMaxBytes = takes === "film" && !isVideo ? DEFAULT_MAX_PICTURE_BYTES : Infinity;
  const maxBytes = context.isDraft
    ? Infinity
    : Math.min(given.maxBytes ?? defaultMaxBytes, byteLimit ?? Infinity);
  let budget: FilmBudget = { maxFrames: shows === "sheet" ? MAX_SHEET_FRAMES : Infinity };
  let settings = await chooseSettings(budget);

  /**
   * Moves on to the first of these budgets that changes the settings, and says whether one did. A
   * budget may change nothing, because what the user gave is never given up.
   */
  async function tighten(candidates: Iterable<FilmBudget>): Promise<boolean> {
    const before = settings;
    for (const candidate of candidates) {
      budget = candidate;
      settings = await chooseSettings(budget);
      if (!dequal(settings, before)) return true;
    }
    return false;
  }

  while (takes === "film" || maxBytes < Infinity) {
    const result = await tryOutput(patterns, name, settings, maxBytes, context).catch(
      returnLimitError,
    );
    if ("chunks" in result) return { output: result, report: buildReport(settings) };
    if (result instanceof LifeError) {
      if (!(await tighten([withFewerTicks(budget, settings.ticks)]))) throw result;
    } else if (!(await tighten(listSmallerBudgets(budget, result)))) {
      break;
    }
  }
  // Either there is no limit, or nothing fits it. The output is then made without the default
  // limit, so that having too many bytes is an error only if the user set one.
  const output = await planOutput(patterns, name, settings, context);
  return { output, report: buildReport(settings) };
}

/**
 * Makes one attempt. If there is a limit on the bytes, the output is made at once, and its chunks
 * are held in memory. Its warnings are held back too, and are passed on only if it fits.
 */
async function tryOutput(
  patterns: PanelPatterns,
  name: OutputName,
  settings: Settings,
  maxBytes: number,
  outerContext: Context,
): Promise<Output | Overrun> {
  const { warn } = outerContext;
  const heldWarnings: string[] = [];
  let isAccepted = false;
  const context = {
    ...outerContext,
    warn(warning: string) {
      if (isAccepted) warn(warning);
      else heldWarnings.push(warning);
    },
  };
  const output = await planOutput(patterns, name, { ...settings, maxBytes }, context);
  try {
    if (maxBytes < Infinity) output.chunks = replay(await copyChunks(output.chunks));
  } catch (error) {
    const { frames, meter } = output;
    if (meter.bytes <= maxBytes) throw error;
    const framesWritten = meter.frames - meter.queuedFrames;
    const fittingShare = ((framesWritten / frames) * maxBytes) / meter.bytes;
    // A comparison's default size depends on its panels, so the settings do not tell it.
    const pixels = isComparison(patterns) ? longerSideOf(output.size!) : pictureSideOf(settings);
    return { frames, pixels, fittingShare, isSmooth: settings.smooth ?? false };
  }
  isAccepted = true;
  for (const warning of heldWarnings) warn(warning);
  return output;
}

async function* replay(chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  yield* chunks;
}

/** A shorter run may avoid an error that comes from a limit. Any other error is thrown again. */
function returnLimitError(error: unknown): LifeError {
  if (error instanceof LifeError && error.code === "limit") return error;
  throw error;
}
