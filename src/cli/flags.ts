// Declares the subcommands' flags to commander, and reads the values that it parses.
import { availableParallelism } from "node:os";
import { delimiter } from "node:path";
import { type Command, Option } from "commander";
import { wholeNumber } from "../app/options/kinds.js";
import {
  flagName,
  readSettings,
  readValue,
  type Settings,
  splitRulePath,
} from "../app/options/settings.js";
import { OPTION_KEYS, type OptionGroup, type OptionKey, OPTIONS } from "../app/options/table.js";
import { LifeError } from "../core/errors.js";
import { capitalise } from "../core/text.js";
import { isAddressSpaceCapped } from "./process/address-space.js";

/**
 * What commander passes to a subcommand's action: the flags from the table of options, not yet
 * checked, and the flags that only the command line has.
 */
export interface Flags extends Partial<Record<OptionKey, unknown>> {
  /** The value of each --shot. Together they make the `shots` option. */
  shot?: string[];
  /** The same for --note and `notes`. */
  note?: string[];
  /** The value of each --out. Only the last is written. */
  out?: string[];
  json?: boolean;
  quiet?: boolean;
  jobs?: string;
  shard?: string;
  manifest?: string;
  open?: boolean;
  images?: string;
  alt?: string;
  watch?: boolean;
}

/** These flags are not in the table of options, so they do not become settings. */
const COMMAND_LINE_KEYS = [
  "out",
  "json",
  "quiet",
  "jobs",
  "shard",
  "manifest",
  "open",
  "images",
  "alt",
  "watch",
];

const REPEATED_KEYS: OptionKey[] = ["rulePath", "add", "shots", "notes"];

export const PATTERN_HELP =
  "a file, - for standard input, a name from life list, an apgcode, rle:CELLS, text:WORDS, random or empty";

/** Adds options from the table. `wanted` names whole groups, single options, or both. */
export function addOptions(command: Command, wanted: (OptionGroup | OptionKey)[]): Command {
  for (const key of OPTION_KEYS) {
    const { group, flags, help, negatedHelp } = OPTIONS[key];
    if (!wanted.includes(group) && !wanted.includes(key)) continue;
    const option = new Option(flags, help).helpGroup(`${group}:`);
    if (REPEATED_KEYS.includes(key)) option.argParser(collectValues);
    command.addOption(option);
    if (negatedHelp)
      command.addOption(new Option(`--no-${key}`, negatedHelp).helpGroup(`${group}:`));
  }
  return command;
}

/** An argument parser for commander, which gathers a repeated flag's values in a list. */
export function collectValues(value: string, earlier: string[] = []): string[] {
  earlier.push(value);
  return earlier;
}

/** Adds the options that every subcommand that renders has, in the order of the help. */
export function addRenderOptions(command: Command, outHelp: string, jsonHelp: string): Command {
  addOptions(command, ["Automatic"])
    .optionsGroup("Output:")
    .option("-o, --out <path>", outHelp, collectValues);
  addOptions(command, ["Output"])
    .option("--json", jsonHelp)
    .option("-q, --quiet", "print errors only");
  return addOptions(command, [
    "Pattern",
    "Time",
    "Board",
    "Camera",
    "Picture",
    "Notes",
    "Colour",
    "Effects",
    "Playback",
  ]);
}

/** Checks the flags, and turns them into settings. */
export function readFlags({ shot, note, ...flags }: Flags): Settings {
  const settings = readSettings(
    { ...flags, shots: shot, notes: note },
    flagName,
    COMMAND_LINE_KEYS,
  );
  return splitRulePath(settings, delimiter);
}

/** Puts one of commander's errors in the shape of our own: the problem, then what to do. */
export function toUsageError(text: string, remedy = "Add --help to see the choices."): LifeError {
  const [, problem = "", hint] =
    /^(?:error: )?(.*?)(?:\n\((Did you mean .*)\))?\n?$/s.exec(text) ?? [];
  return new LifeError("usage", problem, `${hint ? `${hint} ` : ""}${remedy}`);
}

export function findOutWarnings({ out = [] }: Flags): string[] {
  if (new Set(out).size < 2) return [];
  return [
    `--out is given ${out.length} times, and only the last is written; run life once for each output`,
  ];
}

/** Adds --jobs to a subcommand that makes one output. `batch` has its own help for it. */
export function addThreadsOption(command: Command): Command {
  const help = "threads for a large GIF or WebP; the bytes are the same (default: the cores)";
  return command.addOption(new Option("--jobs <n>", help).helpGroup("Output:"));
}

export function chooseThreadCount({ jobs }: Flags): number {
  if (jobs !== undefined) return readValue(wholeNumber(1, 256), jobs, "--jobs");
  // Node aborts the whole process if a new thread finds no address space left.
  return isAddressSpaceCapped() ? 1 : availableParallelism();
}

/** Formats the top of a help page. */
export function formatDescription(sentence: string, examples: string[]): string {
  return `${sentence}\n\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`;
}

export function addSubcommand(
  program: Command,
  name: string,
  summary: string,
  examples: string[],
): Command {
  const sentence = `${capitalise(summary)}.`;
  return program.command(name).summary(summary).description(formatDescription(sentence, examples));
}
