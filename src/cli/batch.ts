// `life batch`: lists the jobs, runs them on a pool of threads, and reports on each in order.
import type { Command } from "commander";
import type { ValueKind } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { formatCount } from "../core/text.js";
import type { Shard } from "../jobs/batch/job-list.js";
import { BatchReport } from "./batch-report.js";
import {
  addRenderOptions,
  addSubcommand,
  chooseThreadCount,
  findOutWarnings,
  type Flags,
  readFlags,
} from "./flags.js";
import { beforeStopping } from "./process/exit.js";
import { formatLeftOut, formatSummary, Reporter } from "./reporter.js";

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
    "life batch --manifest images.json --check",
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
  const report = new BatchReport(reporter, flags.json ?? false);
  report.progress.total = jobs.length;
  try {
    for await (const [{ source }, summary] of pool.run(jobs)) {
      report.progress.done++;
      await report.add(summary, { subject: summary.input, done: formatSummary(summary, source) });
    }
  } finally {
    report.stop();
    await pool.close();
  }
  process.exitCode = report.sumUp(formatCount(jobs.length, "job"));
}
