// `life batch`: lists the jobs, runs them on a pool of threads, and reports on each in order.
import type { Command } from "commander";
import type { ValueKind } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { formatCount, printable, printableJson } from "../core/text.js";
import type { Shard } from "../jobs/batch/job-list.js";
import type { Job, Summary } from "../jobs/job.js";
import {
  addRenderOptions,
  addSubcommand,
  chooseThreadCount,
  findOutWarnings,
  type Flags,
  readFlags,
} from "./flags.js";
import { beforeStopping, EXIT } from "./process/exit.js";
import { flushPrinted, printData } from "./process/print.js";
import { formatChoice, formatLeftOut, formatStale, formatSummary, Reporter } from "./reporter.js";

/** The progress bar is also redrawn on a timer, so that it shows while a long job runs. */
const PROGRESS_INTERVAL_MS = 200;

/** Reads the value of --shard. A manifest has no such key, so the schema is empty. */
const shardKind: ValueKind<Shard> = {
  expects: "a share such as 2/4, from 1/4 to 4/4",
  schema: {},
  read(value) {
    const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(String(value))?.slice(1).map(Number) ?? [];
    return index >= 1 && index <= count ? { index, count } : undefined;
  },
};

export function addBatch(program: Command): void {
  const command = addSubcommand(program, "batch", "render many patterns, on all cores", [
    "life batch downloads/ --out 'gifs/{dir}/{name}.gif'",
    "life batch downloads/ --auto --size 240x240 --format webp",
    "life batch 'ships/*.rle' --seamless --shard 2/4",
    "life batch --manifest docs/images.json --check",
  ])
    .argument("[input...]", "files, folders or globs")
    .optionsGroup("Batch:")
    .option("--manifest <file>", "take the jobs from a JSON manifest")
    .option("--jobs <n>", "how many at once (default: the cores)")
    .option("--shard <i/n>", "do only the i-th of n even shares, from 1");
  addRenderOptions(
    command,
    "a template with {name}, {ext}, {dir} or {theme} (default: {name}.gif)",
    "print one JSON line a job",
  ).action(runBatch);
}

async function runBatch(inputs: string[], flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const settings = readFlags(flags);
  const threads = chooseThreadCount(flags);
  const { listJobs } = await import("../jobs/batch/job-list.js");
  const { JobPool } = await import("../jobs/threads/pool.js");
  const shard =
    flags.shard === undefined ? undefined : readValue(shardKind, flags.shard, "--shard");
  const { jobs, leftOut } = await listJobs({
    inputs,
    manifest: flags.manifest,
    out: flags.out?.at(-1),
    settings,
    shard,
  });

  for (const warning of findOutWarnings(flags)) reporter.note(`life: warning: ${warning}`);
  if (leftOut.length > 0) reporter.note(formatLeftOut(leftOut));

  const pool = new JobPool(threads);
  beforeStopping(() => pool.close());
  const counts: Record<Summary["status"], number> = {
    written: 0,
    unchanged: 0,
    stale: 0,
    failed: 0,
  };
  let done = 0;
  const showProgress = () => reporter.showProgress("batch", done, jobs.length);
  const timer = setInterval(showProgress, PROGRESS_INTERVAL_MS);
  try {
    for await (const [job, summary] of pool.run(jobs)) {
      counts[summary.status]++;
      done++;
      reportJob(job, summary, flags, reporter);
      await flushPrinted();
      showProgress();
    }
  } finally {
    clearInterval(timer);
    await pool.close();
  }

  const outcomes = Object.entries(counts).flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  const breakdown = outcomes.length > 0 ? `: ${outcomes.join(", ")}` : "";
  const total = `${formatCount(jobs.length, "job")} in ${reporter.elapsed}${breakdown}`;
  if (counts.failed + counts.stale > 0) reporter.alert(total);
  else reporter.note(total);
  process.exitCode = counts.failed > 0 ? EXIT.failed : counts.stale > 0 ? EXIT.stale : EXIT.done;
}

function reportJob(job: Job, summary: Summary, { json }: Flags, reporter: Reporter): void {
  reporter.clearBar();
  if (json) printData(`${printableJson(summary)}\n`);
  if (summary.choice && !json) reporter.note(formatChoice(summary.input, summary.choice));
  for (const warning of summary.warnings) reporter.warn(summary.input, warning);
  if (summary.status === "failed") reporter.alert(`life: ${summary.error}`);
  else if (summary.status === "stale") reporter.alert(printable(formatStale(summary)));
  else if (!json) reporter.note(formatSummary(job, summary));
}
