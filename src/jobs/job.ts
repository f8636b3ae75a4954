// Runs one job from start to end: it loads the patterns, plans the output, saves it and reports.
import { dirname } from "node:path";
import { isSavedFormat } from "../app/advice/reopening.js";
import { givenRulesOf, listAllSources, loadPanels, type OutputRequest } from "../app/comparison.js";
import type { Context } from "../app/context.js";
import type { Options } from "../app/options/options.js";
import type { Output } from "../app/pipeline.js";
import { errorPlaceOf } from "../app/source.js";
import { buildOutputWithAuto } from "../app/with-auto.js";
import { joinReports, resolveScript } from "../app/with-script.js";
import { formatError, LifeError, withPlace } from "../core/errors.js";
import { shellQuotedIfNeeded } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import { isFoundByName, parseRulePath } from "../formats/find-rule.js";
import { tryStat } from "../io/files/paths.js";
import { NODE } from "../io/platform.js";
import { createRuleFinder } from "../io/read/rule-files.js";
import { listAffectedPaths, ProtectedInputs } from "../io/write/destination.js";
import { save, type SaveOptions, type SaveStatus } from "../io/write/save.js";
import type { ViewSummary } from "../render/film/film.js";
import type { Rule } from "../rules/rule.js";
import { isTableRule } from "../rules/table.js";
import type { Target } from "./target.js";

/** One output to make and save. */
export interface Job extends OutputRequest {
  target: Target;
  /** How many threads the job may use, counting the one that it runs on. The default is 1. */
  threads?: number;
}

/** What `--json` prints for a job. A value that is not known, or does not apply, is null. */
export interface Summary {
  input: string;
  output: string;
  status: "written" | "unchanged" | "stale" | "failed";
  frames: number | null;
  /** The picture's width and height are in pixels. */
  width: number | null;
  height: number | null;
  /** What a picture's first frame shows, and its last, as a shot would give them. */
  firstView: ViewSummary | null;
  lastView: ViewSummary | null;
  bytes: number | null;
  warnings: string[];
  error: string | null;
  /** With --auto or --script: what was found and the flags that were chosen, in one line. */
  choice?: string | null;
  /** With either: the options that make the same bytes without it. */
  options?: Options | null;
}

/** An error that the user can fix is returned beside the summary. Bugs and aborts are thrown. */
export async function runJob(
  job: Job,
  outer: Context,
): Promise<{ summary: Summary; error?: LifeError }> {
  const { source, target } = job;
  const warnings: string[] = [];
  const warn = (message: string) => {
    // A stale video's film is run twice, once to check it and once to encode it, and would give
    // each warning twice.
    if (warnings.includes(message)) return;
    warnings.push(message);
    outer.warn(message);
  };
  try {
    checkInputsAreSafe(job);
    const scripted = await resolveScript(job, target.format, {
      ...outer,
      warn,
      threads: job.threads,
    });
    const { request, context } = scripted;
    const patterns = await loadPanels(request, context);
    if (isSavedFormat(target.format)) {
      const warning = findRuleFileWarning(patterns[0]!.pattern.rule, target.path);
      if (warning) warn(warning);
    }
    const { output, report } = await buildOutputWithAuto(
      patterns,
      target.format,
      request.settings,
      context,
    );
    const { status, bytes } = await saveOutput(output, job, context);
    const summary: Summary = {
      input: source.input,
      output: target.path,
      status,
      frames: output.frames,
      width: output.size?.width ?? null,
      height: output.size?.height ?? null,
      firstView: output.picture?.film.firstView ?? null,
      lastView: output.picture?.film.lastView ?? null,
      bytes,
      warnings,
      error: null,
      ...joinReports(scripted.report, report),
    };
    return { summary };
  } catch (thrown) {
    const error = withPlace(thrown, errorPlaceOf(source));
    if (!(error instanceof LifeError)) throw error;
    return { summary: failedSummary(job, error, warnings), error };
  }
}

/** Throws if saving the output would overwrite one of the job's inputs. */
function checkInputsAreSafe(job: Job): void {
  const inputs = new ProtectedInputs();
  protectInputs(job, inputs);
  inputs.checkNotOverwritten(listAffectedPaths(job.target));
}

/** Adds the job's patterns, rule files and font. */
export function protectInputs(job: Job, inputs: ProtectedInputs): void {
  // Standard input, which is descriptor 0, may be a file that the shell has opened.
  for (const { kind, path } of listAllSources(job, NODE)) inputs.add(kind === "stdin" ? 0 : path);
  for (const rule of givenRulesOf(job)) inputs.add(parseRulePath(rule));
  if (typeof job.settings.font === "string") inputs.add(job.settings.font);
}

/**
 * A saved pattern gives only the name of its rule. This warns if the rule's file would not be found
 * by that name when the pattern is opened from `path`.
 */
function findRuleFileWarning(rule: Rule, path: string): string | undefined {
  if (!isTableRule(rule) || rule.path === undefined) return undefined;
  if (isFoundByName(rule.name, rule.path, createRuleFinder([dirname(path)]))) return undefined;
  return `the name ${rule.name} will not lead from the saved pattern to its rule file; to go on from it, give --rule ${shellQuotedIfNeeded(rule.path)}`;
}

/** `bytes` is the size to report, which is null for a stale video, since that is never encoded. */
async function saveOutput(
  output: Output,
  { target, settings }: Job,
  { scheduler }: Context,
): Promise<{ status: SaveStatus; bytes: number | null }> {
  const {
    isText = false,
    isVideo = false,
    chunksAreFiles = false,
    byteLimit,
  } = OUTPUTS[target.format];
  const { check = false, maxBytes } = settings;
  // An old animation that matches is kept, and may differ in size from the new one. So it is the
  // old size that must obey --max-bytes, and that is reported. PNG pictures go by their new sizes.
  const usesOldSize = output.matchesOldFile !== undefined && !chunksAreFiles;
  const oldBytes = tryStat(target.path)?.size ?? 0;
  const isOldTooLarge = usesOldSize && oldBytes > (maxBytes ?? Infinity);
  const options: SaveOptions = {
    check,
    isText,
    chunksAreFiles,
    hasSizeLimit: (maxBytes ?? byteLimit) !== undefined,
    matchesOldFile: isOldTooLarge ? undefined : output.matchesOldFile,
    asksBeforeWriting: isVideo || chunksAreFiles,
  };
  const status = await save(target, output.chunks, options, scheduler);
  if (status === "unchanged" && usesOldSize) return { status, bytes: oldBytes };
  if (status === "stale" && isVideo) return { status, bytes: null };
  return { status, bytes: output.meter.bytes };
}

export function failedSummary(
  { source, target, settings }: Job,
  error: LifeError,
  warnings: string[] = [],
): Summary {
  return {
    ...emptySummary(source.input, target.path),
    warnings,
    error: formatError(error),
    ...((settings.auto || settings.script) && { choice: null, options: null }),
  };
}

/** The summary of an output that has not been made, so that nothing is known of it. */
export function emptySummary(input: string, output: string): Summary {
  return {
    input,
    output,
    status: "failed",
    frames: null,
    width: null,
    height: null,
    firstView: null,
    lastView: null,
    bytes: null,
    warnings: [],
    error: null,
  };
}
