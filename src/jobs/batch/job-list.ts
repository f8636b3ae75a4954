import { dirname, resolve } from "node:path";
import { checkComparable, checkFrameRate } from "../../app/advice/format.js";
import { createComparison } from "../../app/comparison.js";
import { hasFrameRate, mergeSettings, type Settings } from "../../app/options/settings.js";
import type { Source } from "../../app/source.js";
import { LifeError } from "../../core/errors.js";
import { Scheduler } from "../../core/scheduler.js";
import { resolveRealPath } from "../../io/files/paths.js";
import { NODE } from "../../io/platform.js";
import { findSource } from "../../io/sources.js";
import type { Job } from "../job.js";
import { checkOutputClashes, checkRulesExist } from "./checks.js";
import { findInputs, type FoundInputs } from "./find-inputs.js";
import { readManifest } from "./manifest.js";
import { createJob, findCommonFolder, isOnDisk } from "./output-template.js";
import type { Shard } from "./shard.js";

export interface BatchRequest {
  inputs: string[];
  manifest: string | undefined;
  out: string | undefined;
  settings: Settings;
  shard: Shard | undefined;
}

/** The shard's jobs, and what the folders hold besides patterns. */
export async function listJobs(request: BatchRequest): Promise<{ jobs: Job[]; leftOut: string[] }> {
  const { inputs, manifest, shard = { index: 1, count: 1 } } = request;
  if (inputs.length === 0 && manifest === undefined) {
    throw new LifeError(
      "usage",
      "life batch has no input",
      "Give files, folders or globs, or --manifest FILE.",
    );
  }
  const scheduler = new Scheduler(NODE.system);
  const found: FoundInputs[] = [];
  for (const input of inputs) found.push(await findInputs(input, scheduler));
  const jobs = [
    ...(manifest === undefined ? [] : await manifestJobs(manifest, request)),
    ...(await inputJobs(found, request, scheduler)),
  ];
  for (const { target } of jobs) checkFrameRate(target.format, request.settings);
  checkRulesExist(jobs, request.settings.rule, manifest);
  // Every shard checks the whole list, since two shards must not share an output either.
  await checkOutputClashes(jobs, manifest, scheduler);
  return {
    jobs: jobs.filter((_, at) => at % shard.count === shard.index - 1),
    leftOut: found.flatMap(({ leftOut }) => leftOut),
  };
}

/** The command line's options override the manifest's. */
async function manifestJobs(path: string, { out, settings }: BatchRequest): Promise<Job[]> {
  const { base, animations } = await readManifest(path);
  const sources = animations.map(({ patterns }) => patterns.map((each) => findSource(each, base)));
  const root = findCommonFolder([
    base,
    ...sources.flat().flatMap((source) => (isOnDisk(source) ? dirname(source.input) : [])),
  ]);
  return animations.map((animation, at) => {
    const all = mergeSettings(animation.settings, settings);
    const inEntry = <T>(action: () => T): T => {
      try {
        return action();
      } catch (error) {
        if (!(error instanceof LifeError)) throw error;
        const problem = `animations[${at}]: ${error.problem}`;
        throw new LifeError("input", problem, error.remedy, { file: path });
      }
    };
    const { rules } = animation;
    const inputs = sources[at]!.map((source) => ({ source }));
    const showing = rules
      ? inEntry(() => createComparison(inputs, rules, all))
      : { ...inputs[0]!, settings: all };
    const job =
      out === undefined
        ? inEntry(() => createJob(showing, animation.out, root, base))
        : createJob(showing, out, root, "");
    if (!hasFrameRate(settings)) inEntry(() => checkFrameRate(job.target.format, all));
    if (rules) inEntry(() => checkComparable(job.target.format));
    return job;
  });
}

/** Sorted, so that shards agree whatever order a shell gave the files in. */
async function inputJobs(
  found: FoundInputs[],
  { out, settings }: BatchRequest,
  scheduler: Scheduler,
): Promise<Job[]> {
  const distinct = new Map<string, Source>();
  const folders = new Set<string>();
  for (const { paths, root } of found) {
    for (const path of paths) {
      const source = findSource(path);
      // The real path is in the key because link/../a.rle resolves like a.rle, but may be another
      // file.
      const key = source.kind === "words" ? path : `${resolve(path)}\0${resolveRealPath(path)}`;
      distinct.set(key, source);
      if (isOnDisk(source)) folders.add(root);
      // A glob such as {a,../b}/*.rle finds files outside its root.
      if (source.kind === "file") folders.add(dirname(path));
      if (scheduler.due) await scheduler.yield();
    }
  }
  const root = findCommonFolder([...folders]);
  return [...distinct.keys()]
    .sort()
    .map((key) => createJob({ source: distinct.get(key)!, settings }, out, root, ""));
}
