// Lists everything that can be typed after `life`, from commander's declarations. A completion
// script contains the whole list, so pressing Tab does not start Node.
import type { Command, Option } from "commander";
import { type OptionRow, OPTIONS } from "../../app/options/table.js";
import { listNamedObjects } from "../../analysis/objects/names.js";
import { listBundledNames } from "../../io/package-files.js";

/** What the shell offers for an argument or for a flag's value. */
export interface Candidates {
  /** These are all our own words, so none needs quoting. */
  words: readonly string[];
  takesFiles: boolean;
}

export interface Flag {
  /** The short and long names, with their dashes. */
  names: string[];
  help: string;
  /** Undefined if the flag takes no value. */
  value: Candidates | undefined;
}

export interface Subcommand {
  name: string;
  help: string;
  flags: Flag[];
  argument: Candidates;
}

/**
 * Most subcommands take patterns or pages as their arguments. For each that does not, `choices`
 * gives the words that it takes.
 */
export function describeSubcommands(
  program: Command,
  choices: Record<string, readonly string[]>,
): Subcommand[] {
  const names = new Set([...listBundledNames(), ...listNamedObjects().map(({ id }) => id)]);
  const patterns = { words: [...names, "random", "empty"], takesFiles: true };
  const files = { words: [], takesFiles: true };
  return program.commands.map((command) => {
    const words = choices[command.name()];
    const takesPages = command.registeredArguments[0]?.name() === "page";
    return {
      name: command.name(),
      help: command.summary(),
      flags: command.createHelp().visibleOptions(command).map(describeFlag),
      argument: words ? { words, takesFiles: false } : takesPages ? files : patterns,
    };
  });
}

function describeFlag({ flags, short, long, description, required }: Option): Flag {
  const row = Object.values<OptionRow>(OPTIONS).find((each) => each.flags.includes(`${long} `));
  const value = {
    words: row ? listWords(row.kind) : [],
    takesFiles: /<(path|file|folder|rule)>/.test(flags),
  };
  return {
    names: [short, long].filter((name) => name !== undefined),
    help: description,
    value: required ? value : undefined,
  };
}

/** A kind's `words` leave out the choices that are numbers, so its schema's list is preferred. */
function listWords({ words = [], schema }: OptionRow["kind"]): readonly string[] {
  return Array.isArray(schema.enum) ? schema.enum.map(String) : words;
}
