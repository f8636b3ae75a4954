// `life play`: plans a run for the size of the terminal's window, and plays it there.
import type { Command } from "commander";
import { errorPlaceOf } from "../app/source.js";
import { LifeError, withPlace } from "../core/errors.js";
import { addOptions, addSubcommand, type Flags, PATTERN_HELP, readFlags } from "./flags.js";
import { formatChoice, Reporter } from "./reporter.js";
import { runTask } from "./run-task.js";

export function addPlay(program: Command): void {
  const command = addSubcommand(program, "play", "preview a run in the terminal", [
    "life play gosper-gun --seamless",
    "life play acorn --camera follow --ticks auto --duration 15",
  ]);
  addOptions(command.argument("<pattern>", PATTERN_HELP), [
    "Automatic",
    "Pattern",
    "Time",
    "Board",
    "Camera",
    "label",
    "Colour",
    "Playback",
  ])
    .addHelpText("after", "\nKeys: space pauses, the arrow keys step, q quits.")
    .action(preview);
}

async function preview(argument: string, flags: Flags): Promise<void> {
  const given = readFlags(flags);
  if (!process.stdout.isTTY || process.env.TERM === "dumb") {
    const remedy = "Run it in a terminal, or make a file with life run.";
    throw new LifeError("usage", "life play needs a terminal to draw on", remedy);
  }
  const { play, windowSizeInDots } = await import("./play/player.js");
  const size = windowSizeInDots();
  const reporter = new Reporter(false);
  const source = reporter.resolveSource(argument);
  const request = { source, settings: { ...given, size } };
  const { plan, settings, choice } = await runTask("plan", request, reporter);
  if (choice) reporter.note(formatChoice(source.input, choice));
  try {
    const warnings = await play(plan, settings, size);
    for (const warning of warnings) reporter.warn(errorPlaceOf(source).file, warning);
  } catch (error) {
    throw withPlace(error, errorPlaceOf(source));
  }
}
