// `life run`: renders one pattern.
import type { Command } from "commander";
import { formatList } from "../core/text.js";
import { EXTENSIONS } from "../encode/outputs.js";
import { findSource } from "../io/sources.js";
import {
  addRenderOptions,
  addSubcommand,
  addThreadsOption,
  type Flags,
  PATTERN_HELP,
  readFlags,
} from "./flags.js";
import { makeOutput } from "./make-output.js";

export function addRun(program: Command): void {
  const command = addSubcommand(program, "run", "render one pattern", [
    "life run stairs.rle --ticks 70 --out stairs.gif",
    "life run acorn --auto --out acorn.mp4",
    "life run gosper-gun --seamless --theme github-dark --out gun.svg",
    "life run r-pentomino --camera follow --ticks auto --fps 60 --out r.webp",
    "life run random --seed 7 --edges wrap --trail 8 --out frames/",
  ]).argument("<pattern>", PATTERN_HELP);
  addRenderOptions(
    command,
    `a file that ends in ${formatList(EXTENSIONS, "or")}; dir/ or f-%03d.png for frames; or - (default: <name>.gif)`,
    "print the summary as JSON on standard output",
  );
  addThreadsOption(command).action(run);
}

function run(argument: string, flags: Flags): Promise<void> {
  return makeOutput({ settings: readFlags(flags), source: findSource(argument) }, flags);
}
