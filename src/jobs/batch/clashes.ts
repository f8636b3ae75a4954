import { dirname, sep } from "node:path";
import { sourcesOf } from "../../app/comparison.js";
import { LifeError } from "../../core/errors.js";
import type { Pacer } from "../../core/pacer.js";
import { frameNumber, framePath, type Numbering } from "../../io/destination.js";
import { Inputs, pathsTouchedBy } from "../../io/overwrite.js";
import { comparable, isStream, writeKeyOf } from "../../io/same-file.js";
import type { Job } from "../job.js";

/** Refuses, before anything is written, two jobs with one output or an output that is an input. */
export async function refuseClashes(
  jobs: Job[],
  manifest: string | undefined,
  pacer: Pacer,
): Promise<void> {
  const inputs = new Inputs();
  inputs.add(manifest);
  for (const job of jobs) {
    for (const { path } of sourcesOf(job)) inputs.add(path);
    if (pacer.due) await pacer.rest();
  }
  const owners = new Map<string, Job>();
  for (const job of jobs) {
    if (job.source.kind === "folder") continue;
    const touched = pathsTouchedBy(job.target);
    inputs.protectFrom(touched);
    for (const path of touched.filter((each) => !isStream(each))) {
      const key = writeKeyOf(path);
      const owner = owners.get(key) ?? job;
      if (owner !== job) throw shared(owner, job);
      owners.set(key, job);
    }
    if (pacer.due) await pacer.rest();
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
    const folder = writeKeyOf(dirname(framePath(numbering, 1)));
    const prefix = folder + sep + comparable(numbering.prefix);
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

function shared(a: Job, b: Job): LifeError {
  return new LifeError(
    "usage",
    `${a.source.input} and ${b.source.input} would both be written to ${b.target.path}`,
    "Tell them apart with {name}, {ext} or {dir} in the output, as in --out 'gifs/{dir}/{name}.{ext}.gif'.",
  );
}
