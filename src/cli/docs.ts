// Declares `life docs`, which renders the animations that are written inside Markdown pages.
import type { Command } from "commander";
import { addRenderOptions, addSubcommand, type Flags } from "./flags.js";

export function addDocs(program: Command): void {
  const command = addSubcommand(program, "docs", "render the life blocks in Markdown pages", [
    "echo '<!-- life gosper-gun --seamless -->' >> README.md",
    "life docs README.md docs/",
    "life docs README.md docs/ --check",
    "life docs 'docs/**/*.md' --images docs/img --size 320 --watch",
  ]).argument("<page...>", "Markdown files, folders or globs");
  addDocsOptions(command).action(async (inputs: string[], flags: Flags) =>
    (await import("./update-docs.js")).runDocs(inputs, flags),
  );
}

/**
 * A block is parsed with the same options. On the command line most are defaults for every block.
 */
export function addDocsOptions(command: Command): Command {
  command
    .optionsGroup("Pages:")
    .option("--images <folder>", "where the images go (default: life/ beside each page)")
    .option("--watch", "keep running, and render again what changes")
    .option("--jobs <n>", "how many at once (default: the cores)")
    .option("--alt <text>", "a block's alt text (default: what its pattern is and does)");
  return addRenderOptions(
    command,
    "a block's image, from its page's folder; a dark one gets -dark in its name",
    "print one JSON line an image or a page",
  );
}
