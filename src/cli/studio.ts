// `life studio`: writes a page on which to direct a film by eye, and opens it in the browser.
import type { Command } from "commander";
import {
  addRenderOptions,
  addSubcommand,
  addThreadsOption,
  type Flags,
  PATTERN_HELP,
} from "./flags.js";

export function addStudio(program: Command): void {
  const command = addSubcommand(program, "studio", "direct a film by eye, in the browser", [
    "life studio",
    "life studio acorn --auto",
    "life studio machine.rle --size 1280x720 --out tour.html --no-open",
  ]).argument("[pattern]", `${PATTERN_HELP} (default: choose one in the page)`);
  command.optionsGroup("Output:").option("--no-open", "write the page, and open no browser");
  addRenderOptions(
    command,
    "the page, or a film's name for the page's command (default: <name>.html)",
    "print the summary as JSON on standard output",
  );
  addThreadsOption(command).action(async (argument: string | undefined, flags: Flags) =>
    (await import("./make-page.js")).makePage(argument, flags),
  );
}
