import type { Command } from "commander";
import { oneOf } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { addVerb } from "./flags.js";
import { LIST_NAMES } from "./list.js";
import { printData } from "./process/print.js";

// @bomb.sh/tab would write these, but it never offers a file, and its bash script runs the words that
// are typed through eval.
const SCRIPTS = {
  bash: async () => (await import("./completions/bash.js")).bashScript,
  zsh: async () => (await import("./completions/zsh.js")).zshScript,
  fish: async () => (await import("./completions/fish.js")).fishScript,
};
const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

/** The program must have every verb by the time that it runs. */
export function addCompletions(program: Command): void {
  addVerb(program, "completions", "print a script that completes life in a shell", [
    `echo 'eval "$(life completions bash)"' >> ~/.bashrc`,
    `echo 'eval "$(life completions zsh)"' >> ~/.zshrc`,
    "life completions fish > ~/.config/fish/completions/life.fish",
  ])
    .argument("<shell>", "bash, zsh or fish")
    .action(async (shell: string) => {
      const scriptOf = await SCRIPTS[readValue(oneOf(SHELLS), shell, "the shell")]();
      const { verbsOf } = await import("./completions/verbs.js");
      printData(scriptOf(verbsOf(program, { list: LIST_NAMES, completions: SHELLS })));
    });
}
