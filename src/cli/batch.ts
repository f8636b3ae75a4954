import type { Command } from "commander";
import { readValue } from "../app/options/settings.js";
import { formatCount, printable, printableJson } from "../core/text.js";
import { SHARD } from "../jobs/batch/shard.js";
import type { Summary } from "../jobs/job.js";
import {
  addRenderOptions,
  addVerb,
  type Flags,
  outWarnings,
  settingsOfFlags,
  threadsOf,
} from "./flags.js";
import { beforeStopping, EXIT } from "./process/exit.js";
import { printData, printed } from "./process/print.js";
import { Reporter } from "./reporter.js";
import { choiceLine, leftOutLine, staleLine, summaryLine } from "./summary-line.js";

export function addBatch(program: Command): void {
  const command = addVerb(program, "batch", "render many patterns, on all cores", [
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
  ).action(batch);
}

async function batch(inputs: string[], flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const settings = settingsOfFlags(flags);
  const threads = threadsOf(flags);
  const { listJobs } = await import("../jobs/batch/job-list.js");
  const { JobPool } = await import("../jobs/threads/pool.js");
  const shard = flags.shard === undefined ? undefined : readValue(SHARD, flags.shard, "--shard");
  const { jobs, leftOut } = await listJobs({
    inputs,
    manifest: flags.manifest,
    out: flags.out?.at(-1),
    settings,
    shard,
  });

  for (const warning of outWarnings(flags)) reporter.note(`life: warning: ${warning}`);
  if (leftOut.length > 0) reporter.note(leftOutLine(leftOut));

  const pool = new JobPool(threads);
  beforeStopping(() => pool.close());
  const counts: Record<Summary["status"], number> = {
    written: 0,
    unchanged: 0,
    stale: 0,
    failed: 0,
  };
  let done = 0;
  const showProgress = () => reporter.progress("batch", done, jobs.length);
  const ticker = setInterval(showProgress, 200);
  try {
    for await (const [job, summary] of pool.run(jobs)) {
      counts[summary.status]++;
      done++;
      reporter.clearBar();
      if (flags.json) printData(`${printableJson(summary)}\n`);
      if (summary.choice && !flags.json) reporter.note(choiceLine(summary.input, summary.choice));
      for (const warning of summary.warnings) reporter.warn(summary.input, warning);
      if (summary.status === "failed") reporter.alert(`life: ${summary.error}`);
      else if (summary.status === "stale") reporter.alert(printable(staleLine(summary)));
      else if (!flags.json) reporter.note(summaryLine(job, summary));
      await printed();
      showProgress();
    }
  } finally {
    clearInterval(ticker);
    await pool.close();
  }

  const tally = Object.entries(counts).flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  const total = `${formatCount(jobs.length, "job")} in ${reporter.elapsed}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}`;
  if (counts.failed + counts.stale > 0) reporter.alert(total);
  else reporter.note(total);
  process.exitCode = counts.failed > 0 ? EXIT.failed : counts.stale > 0 ? EXIT.stale : EXIT.done;
}
