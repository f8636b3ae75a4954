// The entry point of the command's bundle, which start.ts runs. It parses the command line, runs a
// subcommand, and turns what that throws into a message and an exit code.
import { Command, CommanderError } from "commander";
import { formatError, LifeError } from "../core/errors.js";
import { readPackageVersion } from "../io/package-files.js";
import { BrokenPipeError } from "../io/write/stream.js";
import { addBatch } from "./batch.js";
import { addCompare } from "./compare.js";
import { addCompletions } from "./completions.js";
import { addDocs } from "./docs.js";
import { formatDescription, toUsageError } from "./flags.js";
import { addInfo } from "./info.js";
import { addList } from "./list.js";
import { addPlay } from "./play.js";
import { EXIT, exitCodeOf, exitIfIdle, stop, stopOnSignals } from "./process/exit.js";
import { flushPrinted, printData, printMessage } from "./process/print.js";
import { addRun } from "./run.js";
import { addShortHelp } from "./short-help.js";
import { addStudio } from "./studio.js";

const SUBCOMMANDS = new Map<string | undefined, (program: Command) => void>(
  Object.entries({
    run: addRun,
    compare: addCompare,
    batch: addBatch,
    docs: addDocs,
    info: addInfo,
    play: addPlay,
    studio: addStudio,
    list: addList,
    completions: addCompletions,
  }),
);

function createProgram(): Command {
  const life = new Command("life")
    .description(
      formatDescription("Turn a Game of Life pattern into an animation or a video.", [
        "life run stairs.rle --ticks 70 --out stairs.gif",
        "life run acorn --auto --out acorn.mp4",
        "life studio acorn --auto",
        "life batch downloads/ --out 'gifs/{name}.gif'",
        "life run -h",
      ]),
    )
    .version(readPackageVersion())
    .exitOverride()
    .configureOutput({
      writeOut: printData,
      writeErr: printMessage,
      outputError: (text, write) => write(`life: ${formatError(toUsageError(text))}\n`),
    });
  // Declaring every subcommand's options would slow each start, so only the one that is named is
  // declared. The general help and the completion scripts need them all.
  const named = SUBCOMMANDS.get(process.argv[2]);
  const needed = named && named !== addCompletions ? [named] : SUBCOMMANDS.values();
  for (const add of needed) add(life);
  life.commands.forEach(addShortHelp);
  return life;
}

async function main(): Promise<void> {
  stopOnSignals();
  try {
    await createProgram().parseAsync().finally(flushPrinted);
  } catch (error) {
    // The output's reader has had enough, as in `life run ... | head`. That is not a failure.
    if (error instanceof BrokenPipeError) return stop(EXIT.done);
    if (error instanceof CommanderError)
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    else if (error instanceof LifeError) {
      printMessage(`life: ${formatError(error)}\n`);
      process.exitCode = exitCodeOf(error.code);
    } else throw error;
  }
}

void main().then(exitIfIdle);
