// What `run` and `compare` share: one output, and the report on it.
import { checkFormat } from "../app/advice/format.js";
import type { OutputRequest } from "../app/comparison.js";
import { LifeError } from "../core/errors.js";
import { fillTemplate, printable, printableJson } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import { defaultOutputPath, resolveTarget, type Target } from "../jobs/target.js";
import { type Flags, outWarnings, threadsOf } from "./flags.js";
import { perform } from "./perform.js";
import { EXIT, exitCodeOf } from "./process/exit.js";
import { printData } from "./process/print.js";
import { Reporter } from "./reporter.js";
import { choiceLine, staleLine, summaryLine } from "./summary-line.js";

export async function makeOutput(showing: OutputRequest, flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const { source, settings } = showing;
  const out = flags.out?.at(-1);
  const target =
    out === undefined
      ? resolveTarget(defaultOutputPath("{name}", settings.format), settings.format, {
          fill: (text) => fillTemplate(text, { name: source.stem }),
        })
      : resolveTarget(out, settings.format);
  checkFormat(target.format, showing);
  checkStandardOutput(target, flags);

  const job = { ...showing, target, threads: threadsOf(flags) };
  const warnings = outWarnings(flags);
  for (const warning of warnings) reporter.warn(source.input, warning);
  const { summary, errorCode } = await perform("run", job, reporter);
  summary.warnings.unshift(...warnings);
  if (flags.json) printData(`${printableJson(summary)}\n`);
  if (summary.choice) reporter.note(choiceLine(summary.input, summary.choice));
  if (errorCode) {
    reporter.alert(`life: ${summary.error}`);
    process.exitCode = exitCodeOf(errorCode);
  } else if (summary.status === "stale") {
    reporter.alert(printable(staleLine(summary)));
    process.exitCode = EXIT.stale;
  } else reporter.note(summaryLine(job, summary, reporter.elapsed));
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
