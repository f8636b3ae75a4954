// `life completions`: prints a shell's completion script.
//
// The scripts are written here, though the library @bomb.sh/tab could generate them. It never
// completes a file name, and its bash script passes the words that were typed to `eval`.
import type { Command } from "commander";
import { oneOf } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { addSubcommand } from "./flags.js";
import { LIST_NAMES } from "./list.js";
import { printData } from "./process/print.js";

const SHELLS = ["bash", "zsh", "fish"] as const;

/** The script describes the subcommands that `program` has, so all of them must be added to it. */
export function addCompletions(program: Command): void {
  addSubcommand(program, "completions", "print a script that completes life in a shell", [
    `echo 'eval "$(life completions bash)"' >> ~/.bashrc`,
    `echo 'eval "$(life completions zsh)"' >> ~/.zshrc`,
    "life completions fish > ~/.config/fish/completions/life.fish",
  ])
    .argument("<shell>", "bash, zsh or fish")
    .action(async (argument: string) => {
      const shell = readValue(oneOf(SHELLS), argument, "the shell");
      const { SCRIPT_WRITERS } = await import("./completions/scripts.js");
      const { describeSubcommands } = await import("./completions/subcommands.js");
      const subcommands = describeSubcommands(program, { list: LIST_NAMES, completions: SHELLS });
      printData(SCRIPT_WRITERS[shell](subcommands));
    });
}
