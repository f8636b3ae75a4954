import { sep } from "node:path";
import { LifeError } from "../core/errors.js";
import { outputIsInput } from "../io/save.js";
import { identityOf, isStream, realPathOf } from "../io/stat.js";
import { frameNumber, framePath, type Numbering } from "../io/target.js";
import type { Job } from "../job.js";

/** Refuses, before anything is written, two jobs with one output or an output that is an input. */
export function refuseClashes(jobs: Job[]): void {
  const inputs = new Set(
    jobs.flatMap(({ source }) => (source.path && identityOf(source.path)) ?? []),
  );
  const owners = new Map<string, Job>();
  for (const job of jobs) {
    const { path, numbering } = job.target;
    const first = numbering ? framePath(numbering, 1) : path;
    if (isStream(first)) continue;
    const identity = identityOf(first);
    if (identity && inputs.has(identity)) throw outputIsInput(path);
    const key = comparable(realPathOf(first));
    const owner = owners.get(key);
    if (owner) throw shared(owner, job);
    owners.set(key, job);
  }
  refuseOverlappingSequences(owners);
}

/** A sequence owns every number: p1's p15001.png is also p15's first frame. */
function refuseOverlappingSequences(owners: Map<string, Job>): void {
  const sequences = new Map<string, { job: Job; numbering: Numbering }>();
  for (const job of owners.values()) {
    const { numbering } = job.target;
    if (!numbering) continue;
    const prefix = comparable(realPathOf(numbering.folder) + sep + numbering.prefix);
    const suffix = comparable(numbering.suffix);
    sequences.set(`${prefix}\0${suffix}`, { job, numbering: { ...numbering, prefix, suffix } });
  }
  for (const [path, job] of sequences.size > 0 ? owners : []) {
    for (const { 0: digits, index } of path.matchAll(/\d+/g)) {
      for (let from = index; from < index + digits.length; from++) {
        const other = sequences.get(`${path.slice(0, from)}\0${path.slice(index + digits.length)}`);
        if (other && other.job !== job && frameNumber(other.numbering, path))
          throw shared(other.job, job);
      }
    }
  }
}

/** The usual file systems of macOS and Windows take Glider.gif and glider.gif for one file. */
function comparable(path: string): string {
  return process.platform === "linux" ? path : path.normalize().toLowerCase();
}

function shared(a: Job, b: Job): LifeError {
  return new LifeError(
    "usage",
    `${a.source.input} and ${b.source.input} would both be written to ${b.target.path}`,
    "Tell them apart with {name}, {ext} or {dir} in the output, as in --out 'gifs/{dir}/{name}.{ext}.gif'.",
  );
}
