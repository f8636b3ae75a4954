import { dirname, sep } from "node:path";
import { givenRulesOf, sourcesOf } from "../../app/comparison.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { listRuleNames, parseRulePath } from "../../formats/find-rule.js";
import { canonicalisePath, foldFileName, isStream, tryStat } from "../../io/files/paths.js";
import { NODE_SOURCES } from "../../io/sources.js";
import {
  framePath,
  listAffectedPaths,
  type Numbering,
  parseFrameNumber,
  ProtectedInputs,
} from "../../io/write/destination.js";
import { parseRule, tryParseRule } from "../../rules/families.js";
import type { Job } from "../job.js";

/** Refuses, before anything is written, two jobs with one output or an output that is an input. */
export async function checkOutputClashes(
  jobs: Job[],
  manifest: string | undefined,
  scheduler: Scheduler,
): Promise<void> {
  const inputs = new ProtectedInputs();
  inputs.add(manifest);
  for (const job of jobs) {
    for (const { path } of sourcesOf(job)) inputs.add(path);
    if (scheduler.due) await scheduler.yield();
  }
  const owners = new Map<string, Job>();
  for (const job of jobs) {
    if (job.source.kind === "folder") continue;
    const touched = listAffectedPaths(job.target);
    inputs.checkNotOverwritten(touched);
    for (const path of touched.filter((each) => !isStream(each))) {
      const key = canonicalisePath(path);
      const owner = owners.get(key) ?? job;
      if (owner !== job) throw shared(owner, job);
      owners.set(key, job);
    }
    if (scheduler.due) await scheduler.yield();
  }
  refuseOverlappingSequences(owners);
}

/**
 * Sequences can clash at any frame: p15001.png is frame 5001 of p1%03d.png, and frame 1 of
 * p15%03d.png.
 */
function refuseOverlappingSequences(owners: Map<string, Job>): void {
  const sequences = new Map<string, { job: Job; numbering: Numbering }>();
  for (const job of new Set(owners.values())) {
    const { numbering } = job.target;
    if (!numbering) continue;
    const folder = canonicalisePath(dirname(framePath(numbering, 1)));
    const prefix = folder + sep + foldFileName(numbering.prefix);
    const suffix = foldFileName(numbering.suffix);
    sequences.set(`${prefix}\0${suffix}`, { job, numbering: { ...numbering, prefix, suffix } });
  }
  for (const [path, job] of sequences.size > 0 ? owners : []) {
    for (const { 0: digits, index } of path.matchAll(/\d+/g)) {
      for (let from = index; from < index + digits.length; from++) {
        const other = sequences.get(`${path.slice(0, from)}\0${path.slice(index + digits.length)}`);
        if (other && other.job !== job && parseFrameNumber(other.numbering, path))
          throw shared(other.job, job);
      }
    }
  }
}

function shared(a: Job, b: Job): LifeError {
  return new LifeError(
    "usage",
    `${a.source.input} and ${b.source.input} would both be written to ${b.target.path}`,
    "Tell them apart with {name}, {ext} or {dir} in the output, as in --out 'gifs/{dir}/{name}.{ext}.gif'.",
  );
}

/** A given rule that no job can find is refused once, before any work. `typed` is that of --rule. */
export function checkRulesExist(jobs: Job[], typed: string | undefined, manifest?: string): void {
  for (const rule of new Set(jobs.flatMap(givenRulesOf))) {
    const path = parseRulePath(rule);
    const isFoundBy = (job: Job) =>
      sourcesOf(job).some((source) =>
        listRuleNames(rule).some(
          (name) => NODE_SOURCES.ruleFiles(source, job.settings.rulePath).findByName(name)[0],
        ),
      );
    if (path ? tryStat(path) : (listRuleNames(rule).find(tryParseRule) ?? jobs.some(isFoundBy)))
      continue;
    try {
      if (path) throw new LifeError("usage", `no such rule file: ${path}`, "Check the path.");
      parseRule(rule);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      const { problem, remedy } = error;
      if (rule === typed) throw new LifeError("usage", `--rule: ${problem}`, remedy);
      throw new LifeError("input", problem, remedy, { file: manifest });
    }
  }
}
