// Makes one output and reports on it. This is the part that `life run` and `life compare` share.
import { checkFormat } from "../app/advice/format.js";
import type { OutputRequest } from "../app/comparison.js";
import { LifeError } from "../core/errors.js";
import { fillTemplate, printable, printableJson } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import { defaultOutputPath, resolveTarget, type Target } from "../jobs/target.js";
import { chooseThreadCount, findOutWarnings, type Flags } from "./flags.js";
import { EXIT, exitCodeOf } from "./process/exit.js";
import { printData } from "./process/print.js";
import { formatChoice, formatStale, formatSummary, Reporter } from "./reporter.js";
import { runTask } from "./run-task.js";

export async function makeOutput(request: OutputRequest, flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const target = chooseTarget(request, flags.out?.at(-1));
  checkFormat(target.format, request);
  checkStandardOutput(target, flags);

  const job = { ...request, target, threads: chooseThreadCount(flags) };
  const warnings = findOutWarnings(flags);
  for (const warning of warnings) reporter.warn(request.source.input, warning);
  const { summary, errorCode } = await runTask("run", job, reporter);
  summary.warnings.unshift(...warnings);
  if (flags.json) printData(`${printableJson(summary)}\n`);
  if (summary.choice) reporter.note(formatChoice(summary.input, summary.choice));
  if (errorCode) {
    reporter.alert(`life: ${summary.error}`);
    process.exitCode = exitCodeOf(errorCode);
  } else if (summary.status === "stale") {
    reporter.alert(printable(formatStale(summary)));
    process.exitCode = EXIT.stale;
  } else reporter.note(formatSummary(summary, job.source, reporter.elapsed));
}

function chooseTarget({ source, settings }: OutputRequest, out: string | undefined): Target {
  if (out !== undefined) return resolveTarget(out, settings.format);
  // The name goes in through a slot, so that a "%d" or a ".csv" in it is only text.
  return resolveTarget(defaultOutputPath("{name}", settings.format), settings.format, {
    fillSlots: (text) => fillTemplate(text, { name: source.stem }),
  });
}

function checkStandardOutput({ path, format }: Target, { json }: Flags): void {
  if (path !== "-" && path !== "/dev/stdout") return;
  if (json) {
    throw new LifeError(
      "usage",
      "--json and --out - both need standard output",
      "Write the output to a file.",
    );
  }
  if (!OUTPUTS[format].isText && process.stdout.isTTY) {
    const remedy =
      "Redirect or pipe it, or name a file with --out. To watch it here, use life play.";
    throw new LifeError("usage", "binary data is not written to a terminal", remedy);
  }
}
