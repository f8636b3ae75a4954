// Parses the command in a Markdown block, such as `glider --seamless`, as `life run` or
// `life compare` would. It is split into words as a shell splits them, but nothing is expanded or
// run.
import { Command, CommanderError } from "commander";
import { split } from "shlex";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { withCommas } from "../core/text.js";
import type { BlockCommand } from "../jobs/docs/plan-block.js";
import { allowSeveralRules, readComparisonFlags } from "./compare.js";
import { addDocsOptions } from "./docs.js";
import { type Flags, readFlags, toUsageError } from "./flags.js";

/** These are about the whole run of `life docs`, so no block may give them. */
const RUN_WIDE_FLAGS = ["images", "watch", "jobs", "check", "json", "quiet"] as const;

export function readBlockCommand(text: string): BlockCommand {
  const words = splitWords(text);
  // A command that was tried in a shell may be pasted whole, with its "run".
  const verb = words[0] === "compare" || words[0] === "run" ? words.shift() : "run";
  const { patterns, flags } = parseWords(words, verb === "compare");
  const misplaced = RUN_WIDE_FLAGS.find((key) => flags[key]);
  if (misplaced) {
    const remedy = "Give it to life docs, on the command line.";
    throw new LifeError("usage", `--${misplaced} is not an option of one block`, remedy);
  }
  const own = { patterns, out: flags.out?.at(-1), alt: flags.alt };
  if (verb === "compare") return { ...own, ...readComparisonFlags(flags) };
  return { ...own, settings: readFlags(flags), rules: undefined };
}

function splitWords(text: string): string[] {
  if (text.length > LIMITS.blockLength) {
    const problem = `the block is over the limit of ${withCommas(LIMITS.blockLength)} characters`;
    throw new LifeError("limit", problem, "Put a large pattern in a fence or a file.");
  }
  try {
    return split(text);
  } catch {
    const remedy = `Close it. An apostrophe needs double quotes, as in "Kok's galaxy", and --> ends a comment even in quotes.`;
    throw new LifeError("usage", "a quote or a backslash in the block is left open", remedy);
  }
}

function parseWords(words: string[], isComparison: boolean): { patterns: string[]; flags: Flags } {
  const command = addDocsOptions(new Command().argument("[pattern...]"))
    .helpOption(false)
    .exitOverride()
    .configureOutput({ outputError() {} });
  if (isComparison) allowSeveralRules(command);
  try {
    command.parse(words, { from: "user" });
    return { patterns: command.args, flags: command.opts<Flags>() };
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    throw toUsageError(error.message, "A block takes the options of life run, and --alt.");
  }
}
