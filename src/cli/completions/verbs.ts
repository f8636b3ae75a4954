// What can be typed, as the shells' scripts need it. They hold it all, so a Tab starts no Node.
import type { Command, Option } from "commander";
import { type OptionRow, OPTIONS } from "../../app/options/table.js";
import { listBundledNames } from "../../io/package-files.js";

/** What may stand in one place. The words are our own, and need no quoting. */
export interface Value {
  words: readonly string[];
  takesFiles: boolean;
}

export interface Flag {
  /** With their dashes. */
  names: string[];
  help: string;
  value: Value | undefined;
}

export interface Verb {
  name: string;
  help: string;
  flags: Flag[];
  argument: Value;
}

/** `choices` has the words for an argument that is no pattern, by its verb. */
export function verbsOf(program: Command, choices: Record<string, string[]>): Verb[] {
  const patterns = { words: [...listBundledNames(), "random"], takesFiles: true };
  return program.commands.map((verb) => {
    const words = choices[verb.name()];
    return {
      name: verb.name(),
      help: verb.summary(),
      flags: verb.createHelp().visibleOptions(verb).map(flagOf),
      argument: words ? { words, takesFiles: false } : patterns,
    };
  });
}

function flagOf({ flags, short, long, description, required }: Option): Flag {
  const row = Object.values<OptionRow>(OPTIONS).find((each) => each.flags.includes(`${long} `));
  const value = {
    words: row ? wordsOf(row.kind) : [],
    takesFiles: /<(path|file|folder|rule)>/.test(flags),
  };
  return {
    names: [short, long].filter((name) => name !== undefined),
    help: description,
    value: required ? value : undefined,
  };
}

/** A kind's own words leave out the choices that are numbers. */
function wordsOf({ words = [], schema }: OptionRow["kind"]): readonly string[] {
  return Array.isArray(schema.enum) ? schema.enum.map(String) : words;
}
