import type { Command } from "commander";
import { LifeError } from "../core/errors.js";
import { fillTemplate, listed, printable, printableJson } from "../core/text.js";
import { EXTENSIONS, OUTPUTS } from "../encode/outputs.js";
import { checkRate } from "../app/advice/format.js";
import { sourceOf } from "../app/source.js";
import { defaultOut, type Target, targetOf } from "../app/target.js";
import { EXIT, exitCodeOf } from "./process/exit.js";
import { addRenderOptions, addVerb, type Flags, PATTERN_HELP, settingsOfFlags } from "./flags.js";
import { perform } from "./perform.js";
import { printData } from "./process/print.js";
import { Reporter } from "./reporter.js";
import { choiceLine, staleLine, summaryLine } from "./summary-line.js";

export function addRun(program: Command): void {
  const command = addVerb(program, "run", "render one pattern", [
    "life run stairs.rle --ticks 70 --out stairs.gif",
    "life run acorn --auto --out acorn.mp4",
    "life run gosper-gun --seamless --theme github-dark --out gun.svg",
    "life run r-pentomino --camera follow --ticks auto --fps 60 --out r.webp",
    "life run random --seed 7 --edges wrap --trail 8 --out frames/",
  ]).argument("<pattern>", PATTERN_HELP);
  addRenderOptions(
    command,
    `a file that ends in ${listed(EXTENSIONS, "or")}; dir/ or f-%03d.png for frames; or - (default: <name>.gif)`,
    "print the summary as JSON on standard output",
  ).action(run);
}

async function run(argument: string, flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const settings = settingsOfFlags(flags);
  const source = sourceOf(argument);
  const target =
    flags.out === undefined
      ? targetOf(defaultOut("{name}", settings.format), settings.format, {
          fill: (text) => fillTemplate(text, { name: source.stem }),
        })
      : targetOf(flags.out, settings.format);
  checkRate(target.format, settings);
  checkStandardOutput(target, flags);

  const job = { source, target, settings };
  const { summary, errorCode } = await perform("run", job, reporter);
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
