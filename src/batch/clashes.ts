import { resolve } from "node:path";
import { LifeError } from "../core/errors.js";
import { outputIsInput } from "../io/save.js";
import { identityOf, isStream } from "../io/stat.js";
import { framePath } from "../io/target.js";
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
    const key = comparable(resolve(first));
    const owner = owners.get(key);
    if (owner) throw shared(owner, job);
    owners.set(key, job);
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
