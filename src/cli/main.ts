import { Command, CommanderError } from "commander";
import { formatError, LifeError } from "../core/errors.js";
import { printable } from "../core/text.js";
import { readPackageVersion } from "../io/package-files.js";
import { BrokenPipeError } from "../io/write/stream.js";
import { addBatch } from "./batch.js";
import { addCompare } from "./compare.js";
import { addCompletions } from "./completions.js";
import { withExamples } from "./flags.js";
import { addInfo } from "./info.js";
import { addList } from "./list.js";
import { addPlay } from "./play.js";
import { EXIT, exitCodeOf, exitIfIdle, stop, stopOnSignals } from "./process/exit.js";
import { printData, printed, printMessage } from "./process/print.js";
import { addRun } from "./run.js";

const VERBS = new Map<string | undefined, (program: Command) => void>(
  Object.entries({
    run: addRun,
    compare: addCompare,
    batch: addBatch,
    info: addInfo,
    play: addPlay,
    list: addList,
    completions: addCompletions,
  }),
);

function program(): Command {
  const life = new Command("life")
    .description(
      withExamples("Turn a Game of Life pattern into an animation or a video.", [
        "life run stairs.rle --ticks 70 --out stairs.gif",
        "life run acorn --auto --out acorn.mp4",
        "life batch downloads/ --out 'gifs/{name}.gif'",
        "life run --help",
      ]),
    )
    .version(readPackageVersion())
    .exitOverride()
    .configureOutput({
      writeOut: printData,
      writeErr: printMessage,
      outputError: (text, write) => write(`life: ${usageMessage(text)}\n`),
    });
  // Declaring every verb's options would slow each start, so only the verb that is named is
  // declared. The completions are of them all.
  const named = VERBS.get(process.argv[2]);
  for (const add of named && named !== addCompletions ? [named] : VERBS.values()) add(life);
  return life;
}

/** commander's wording, in the shape of our own errors: the problem, then what to do. */
function usageMessage(text: string): string {
  const [, problem = "", hint] =
    /^(?:error: )?(.*?)(?:\n\((Did you mean .*)\))?\n?$/s.exec(text) ?? [];
  return `${printable(problem)}\n  ${hint ? `${hint} ` : ""}Add --help to see the choices.`;
}

async function main(): Promise<void> {
  stopOnSignals();
  try {
    await program().parseAsync().finally(printed);
  } catch (error) {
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
