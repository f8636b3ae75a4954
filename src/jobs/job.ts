import { dirname } from "node:path";
import { isSavedFormat } from "../app/advice/reopening.js";
import { givenRulesOf, loadPanels, type OutputRequest, sourcesOf } from "../app/comparison.js";
import type { Context } from "../app/context.js";
import type { Options } from "../app/options/options.js";
import type { Output } from "../app/pipeline.js";
import { errorPlaceOf } from "../app/source.js";
import { buildOutputWithAuto } from "../app/with-auto.js";
import { formatError, LifeError, withPlace } from "../core/errors.js";
import { shellQuotedIfNeeded } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import { isFoundByName, parseRulePath } from "../formats/find-rule.js";
import { tryStat } from "../io/files/paths.js";
import { createRuleFinder } from "../io/read/rule-files.js";
import { listAffectedPaths, ProtectedInputs } from "../io/write/destination.js";
import { save, type SaveOptions } from "../io/write/save.js";
import type { Rule } from "../rules/rule.js";
import { isTableRule } from "../rules/table.js";
import type { Target } from "./target.js";

/** One output to make and save. */
export interface Job extends OutputRequest {
  target: Target;
  /** As in `Context`. */
  threads?: number;
}

/** What `--json` prints. What is not known, or does not apply, is null. */
export interface Summary {
  input: string;
  output: string;
  status: "written" | "unchanged" | "stale" | "failed";
  frames: number | null;
  /** In pixels. */
  width: number | null;
  height: number | null;
  bytes: number | null;
  warnings: string[];
  error: string | null;
  /** With --auto: what the pattern is and the flags that were chosen for it, in one line. */
  choice?: string | null;
  /** With --auto: the options that make the same bytes without it. */
  options?: Options | null;
}

/**
 * A failure that the user can mend is returned with its summary. Only bugs and aborts are thrown.
 */
export async function runJob(
  job: Job,
  outer: Context,
): Promise<{ summary: Summary; error?: LifeError }> {
  const { source, target, settings } = job;
  const warnings: string[] = [];
  const warn = (message: string) => {
    // A film is run twice when a video turns out to be stale.
    if (warnings.includes(message)) return;
    warnings.push(message);
    outer.warn(message);
  };
  const context = { ...outer, warn, threads: job.threads };
  try {
    const inputs = new ProtectedInputs();
    // Standard input may be a file that the shell opened.
    for (const { kind, path } of sourcesOf(job)) inputs.add(kind === "stdin" ? 0 : path);
    for (const rule of givenRulesOf(job)) inputs.add(parseRulePath(rule));
    inputs.checkNotOverwritten(listAffectedPaths(target));
    const lineup = await loadPanels(job, context);
    const unfound =
      isSavedFormat(target.format) && findRuleFileWarning(lineup[0]!.pattern.rule, target.path);
    if (unfound) warn(unfound);
    const { output, report } = await buildOutputWithAuto(lineup, target.format, settings, context);
    const { status, bytes } = await saved(output, job, context);
    const { frames, size } = output;
    const pixels = { width: size?.width ?? null, height: size?.height ?? null };
    const names = { input: source.input, output: target.path };
    return {
      summary: { ...names, status, frames, ...pixels, bytes, warnings, error: null, ...report },
    };
  } catch (thrown) {
    const error = withPlace(thrown, errorPlaceOf(source));
    if (!(error instanceof LifeError)) throw error;
    return { summary: failedSummary(job, error, warnings), error };
  }
}

/** For a pattern that is saved at `path` and gives only the name of its rule's file. */
function findRuleFileWarning(rule: Rule, path: string): string | undefined {
  if (!isTableRule(rule) || rule.path === undefined) return undefined;
  if (isFoundByName(rule.name, rule.path, createRuleFinder([dirname(path)]))) return undefined;
  return `the name ${rule.name} will not lead from the saved pattern to its rule file; to go on from it, give --rule ${shellQuotedIfNeeded(rule.path)}`;
}

async function saved(output: Output, { target, settings }: Job, { system, scheduler }: Context) {
  const { isText = false, byteLimit, samePicture, sameFilm } = OUTPUTS[target.format];
  const { check = false, maxBytes } = settings;
  const { chunks, matchesOldFile: isHeldBy } = output;
  const oldBytes = tryStat(target.path)?.size ?? 0;
  // An old film that plays the same is kept, unless it is heavier than is now allowed.
  const mayKeep = oldBytes <= (maxBytes ?? Infinity);
  const options: SaveOptions = {
    check,
    isText,
    frames: output.frames,
    holdsBack: (maxBytes ?? byteLimit) !== undefined,
    samePicture: samePicture && ((old, fresh) => samePicture(old, fresh, system)),
    sameFilm: mayKeep && sameFilm ? (old, fresh) => sameFilm(old, fresh, system) : undefined,
    isHeldBy: isHeldBy && (async (old) => mayKeep && isHeldBy(old)),
  };
  const status = await save(target, chunks, options, scheduler);
  if (status === "unchanged" && (sameFilm ?? isHeldBy)) return { status, bytes: oldBytes };
  // A video is checked without being made.
  return { status, bytes: status === "stale" && isHeldBy ? null : output.meter.bytes };
}

export function failedSummary(
  { source, target, settings }: Job,
  error: LifeError,
  warnings: string[] = [],
): Summary {
  const unknown = { frames: null, width: null, height: null, bytes: null };
  const names = { input: source.input, output: target.path };
  return {
    ...names,
    status: "failed",
    ...unknown,
    warnings,
    error: formatError(error),
    ...(settings.auto && { choice: null, options: null }),
  };
}
