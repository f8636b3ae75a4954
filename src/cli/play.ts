import type { Command } from "commander";
import { errorPlaceOf } from "../app/source.js";
import { LifeError, withPlace } from "../core/errors.js";
import { addOptions, addVerb, type Flags, PATTERN_HELP, settingsOfFlags } from "./flags.js";
import { perform } from "./perform.js";
import { Reporter } from "./reporter.js";
import { choiceLine } from "./summary-line.js";

export function addPlay(program: Command): void {
  const command = addVerb(program, "play", "preview a run in the terminal", [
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
  const typed = settingsOfFlags(flags);
  if (!process.stdout.isTTY || process.env.TERM === "dumb") {
    const remedy = "Run it in a terminal, or make a file with life run.";
    throw new LifeError("usage", "life play needs a terminal to draw on", remedy);
  }
  const { play, windowDots } = await import("./play/player.js");
  const size = windowDots();
  const settings = { ...typed, size };
  const reporter = new Reporter(false);
  const source = reporter.resolveSource(argument);
  const { plan, choice } = await perform("plan", { source, settings }, reporter);
  if (choice) reporter.note(choiceLine(source.input, choice));
  try {
    for (const warning of await play(plan, settings, size))
      reporter.warn(errorPlaceOf(source).file, warning);
  } catch (error) {
    throw withPlace(error, errorPlaceOf(source));
  }
}
