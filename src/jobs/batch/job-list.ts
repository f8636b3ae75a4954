// Turns the arguments of `life batch`, and its manifest, into a checked list of jobs.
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

/** One of `count` even shares of a batch. It takes every `count`-th job. */
export interface Shard {
  /** Counted from 1. */
  index: number;
  count: number;
}

export interface BatchRequest {
  inputs: string[];
  manifest: string | undefined;
  out: string | undefined;
  settings: Settings;
  shard: Shard | undefined;
}

/** Gives the jobs of the request's shard, and the files in its folders that were left out. */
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
    ...(manifest === undefined ? [] : await listManifestJobs(manifest, request)),
    ...(await listInputJobs(found, request, scheduler)),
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

/** Makes a job of each animation. The command line's options override the manifest's. */
async function listManifestJobs(path: string, { out, settings }: BatchRequest): Promise<Job[]> {
  const { base, animations } = await readManifest(path);
  const sources = animations.map(({ patterns }) => patterns.map((each) => findSource(each, base)));
  const root = findCommonFolder([
    base,
    ...sources.flat().flatMap((source) => (isOnDisk(source) ? dirname(source.input) : [])),
  ]);
  return animations.map((animation, at) => {
    const merged = mergeSettings(animation.settings, settings);
    // An error in the action is the manifest's fault, so it names the file and the animation.
    const blameAnimation = <T>(action: () => T): T => {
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
    const request = rules
      ? blameAnimation(() => createComparison(inputs, rules, merged))
      : { ...inputs[0]!, settings: merged };
    const job =
      out === undefined
        ? blameAnimation(() => createJob(request, animation.out, root, base))
        : createJob(request, out, root, "");
    // A frame rate from the command line is checked by the caller, as wrong usage.
    if (!hasFrameRate(settings)) blameAnimation(() => checkFrameRate(job.target.format, merged));
    if (rules) blameAnimation(() => checkComparable(job.target.format));
    return job;
  });
}

/**
 * Makes a job of each distinct input. The jobs are sorted, so that the shards agree on them in
 * whatever order a shell gave the files.
 */
async function listInputJobs(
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
