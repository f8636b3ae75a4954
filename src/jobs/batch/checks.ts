// Checks on a whole batch, which are made before any job starts and anything is written.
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
import { type Job, protectInputs } from "../job.js";

/** Throws if two jobs would write the same file, or if an output would overwrite an input. */
export async function checkOutputClashes(
  jobs: Job[],
  manifest: string | undefined,
  scheduler: Scheduler,
): Promise<void> {
  const inputs = new ProtectedInputs();
  inputs.add(manifest);
  for (const job of jobs) {
    protectInputs(job, inputs);
    if (scheduler.due) await scheduler.yield();
  }
  // The job that writes each file, by the canonical path of the file.
  const owners = new Map<string, Job>();
  for (const job of jobs) {
    // A job whose input is a folder will fail, so it writes nothing.
    if (job.source.kind === "folder") continue;
    const affected = listAffectedPaths(job.target);
    inputs.checkNotOverwritten(affected);
    for (const path of affected.filter((each) => !isStream(each))) {
      const key = canonicalisePath(path);
      const owner = owners.get(key) ?? job;
      if (owner !== job) throw sharedOutputError(owner, job);
      owners.set(key, job);
    }
    if (scheduler.due) await scheduler.yield();
  }
  checkSequenceClashes(owners);
}

/**
 * Throws if one job's output is also a frame of another job's numbered sequence. Two sequences can
 * clash at any frame: p15001.png is frame 5001 of p1%03d.png, and frame 1 of p15%03d.png.
 *
 * Each sequence is indexed by the text before and after its number. Each run of digits in an
 * output's path is then tried as a frame's number, and so is each tail of that run. For p15001.png
 * that looks up the prefixes "p", "p1", "p15", "p150" and "p1500", with the suffix ".png".
 */
function checkSequenceClashes(owners: Map<string, Job>): void {
  const sequences = new Map<string, { job: Job; numbering: Numbering }>();
  for (const job of new Set(owners.values())) {
    const { numbering } = job.target;
    if (!numbering) continue;
    const folder = canonicalisePath(dirname(framePath(numbering, 1)));
    const prefix = folder + sep + foldFileName(numbering.prefix);
    const suffix = foldFileName(numbering.suffix);
    sequences.set(`${prefix}\0${suffix}`, { job, numbering: { ...numbering, prefix, suffix } });
  }
  if (sequences.size === 0) return;
  for (const [path, job] of owners) {
    for (const { 0: digits, index } of path.matchAll(/\d+/g)) {
      for (let from = index; from < index + digits.length; from++) {
        const other = sequences.get(`${path.slice(0, from)}\0${path.slice(index + digits.length)}`);
        if (other && other.job !== job && parseFrameNumber(other.numbering, path))
          throw sharedOutputError(other.job, job);
      }
    }
  }
}

function sharedOutputError(a: Job, b: Job): LifeError {
  return new LifeError(
    "usage",
    `${a.source.input} and ${b.source.input} would both be written to ${b.target.path}`,
    "Tell them apart with {name}, {ext} or {dir} in the output, as in --out 'gifs/{dir}/{name}.{ext}.gif'.",
  );
}

/**
 * Throws if a rule that was given cannot be found by any job, so that it is reported once and not
 * for every job. `flagRule` is the value of --rule. Any other rule came from the manifest.
 */
export function checkRulesExist(
  jobs: Job[],
  flagRule: string | undefined,
  manifest?: string,
): void {
  for (const rule of new Set(jobs.flatMap(givenRulesOf))) {
    const path = parseRulePath(rule);
    if (path ? tryStat(path) : isKnownRule(rule, jobs)) continue;
    try {
      if (path) throw new LifeError("usage", `no such rule file: ${path}`, "Check the path.");
      // This throws the error that explains what is wrong with the rule.
      parseRule(rule);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      const { problem, remedy } = error;
      if (rule === flagRule) throw new LifeError("usage", `--rule: ${problem}`, remedy);
      throw new LifeError("input", problem, remedy, { file: manifest });
    }
  }
}

/** Says whether the rule can be parsed, or names a rule file that at least one job can find. */
function isKnownRule(rule: string, jobs: Job[]): boolean {
  const names = listRuleNames(rule);
  if (names.some((name) => tryParseRule(name))) return true;
  return jobs.some((job) =>
    sourcesOf(job).some((source) =>
      names.some(
        (name) => NODE_SOURCES.ruleFiles(source, job.settings.rulePath).findByName(name)[0],
      ),
    ),
  );
}
