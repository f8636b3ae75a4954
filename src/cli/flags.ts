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
import { isUnderCap } from "./process/address-space.js";

/** What commander hands to a verb: the table's options as typed, and the verb's own. */
export interface Flags extends Partial<Record<OptionKey, unknown>> {
  /** Each use of --shot. Together they are the `shots` option. */
  shot?: string[];
  /** Each use of --out. Only the last counts. */
  out?: string[];
  json?: boolean;
  quiet?: boolean;
  jobs?: string;
  shard?: string;
  manifest?: string;
}

/** Adds the table's options that are in one of the groups, or are named. */
export function addOptions(command: Command, wanted: (OptionGroup | OptionKey)[]): Command {
  for (const key of OPTION_KEYS) {
    const { group, flags, help, negatedHelp: off } = OPTIONS[key];
    if (!wanted.includes(group) && !wanted.includes(key)) continue;
    const option = new Option(flags, help).helpGroup(`${group}:`);
    if (key === "shots" || key === "rulePath") option.argParser(collected);
    command.addOption(option);
    if (off) command.addOption(new Option(`--no-${key}`, off).helpGroup(`${group}:`));
  }
  return command;
}

/** For a flag that may be repeated. */
export function collected(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The options that `run`, `compare` and `batch` share. */
export function addRenderOptions(command: Command, outHelp: string, jsonHelp: string): Command {
  addOptions(command, ["Automatic"])
    .optionsGroup("Output:")
    .option("-o, --out <path>", outHelp, collected);
  addOptions(command, ["Output"])
    .option("--json", jsonHelp)
    .option("-q, --quiet", "print errors only");
  return addOptions(command, [
    "Pattern",
    "Time",
    "Board",
    "Camera",
    "Picture",
    "Colour",
    "Playback",
  ]);
}

export function settingsOfFlags({ shot, ...flags }: Flags): Settings {
  const settings = readSettings({ ...flags, shots: shot }, flagName, [
    "out",
    "json",
    "quiet",
    "jobs",
    "shard",
    "manifest",
  ]);
  return splitRulePath(settings, delimiter);
}

export function outWarnings({ out = [] }: Flags): string[] {
  if (new Set(out).size < 2) return [];
  return [
    `--out is given ${out.length} times, and only the last is written; run life once for each output`,
  ];
}

/** For the verbs that make one output. */
export function addThreads(command: Command): Command {
  const help = "threads for a large GIF; the bytes are the same (default: the cores)";
  return command.addOption(new Option("--jobs <n>", help).helpGroup("Output:"));
}

export function threadsOf({ jobs }: Flags): number {
  if (jobs !== undefined) return readValue(wholeNumber(1, 256), jobs, "--jobs");
  // A thread that finds no address space left ends the whole process.
  return isUnderCap() ? 1 : availableParallelism();
}

export const PATTERN_HELP =
  "a file, - for standard input, a bundled name, an apgcode, text:WORDS, or random";

/** The top of a help page. */
export function withExamples(sentence: string, examples: string[]): string {
  return `${sentence}\n\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`;
}

export function addVerb(
  program: Command,
  name: string,
  summary: string,
  examples: string[],
): Command {
  const sentence = `${summary[0]!.toUpperCase()}${summary.slice(1)}.`;
  return program.command(name).summary(summary).description(withExamples(sentence, examples));
}
