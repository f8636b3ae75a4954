// `life compare`: renders several patterns, or one under several rules, side by side.
import type { Command } from "commander";
import { createComparison } from "../app/comparison.js";
import { rule } from "../app/options/kinds.js";
import { readValue, type Settings } from "../app/options/settings.js";
import { findSource } from "../io/sources.js";
import {
  addRenderOptions,
  addSubcommand,
  addThreadsOption,
  collectValues,
  type Flags,
  PATTERN_HELP,
  readFlags,
} from "./flags.js";
import { makeOutput } from "./make-output.js";

export function addCompare(program: Command): void {
  const command = addSubcommand(program, "compare", "render patterns or rules side by side", [
    "life compare glider lwss --seamless --out ships.gif",
    "life compare r-pentomino --rule Life --rule HighLife --chart population",
    "life compare acorn diehard --auto --size 1280x720 --out both.mp4",
  ]).argument("<pattern...>", PATTERN_HELP);
  addRenderOptions(
    command,
    "a picture or a video, as for life run (default: <a>-vs-<b>.gif)",
    "print the summary as JSON on standard output",
  );
  addThreadsOption(command).action(compare);
  allowSeveralRules(command);
}

/** In a comparison, unlike elsewhere, --rule may be repeated. */
export function allowSeveralRules(command: Command): void {
  const ruleOption = command.options.find(({ long }) => long === "--rule")!;
  ruleOption.argParser(collectValues);
  ruleOption.description = "a rule, repeated: every pattern runs under each";
}

/** The rules are kept apart from the settings, which every panel shares. */
export function readComparisonFlags(flags: Flags): { settings: Settings; rules: string[] } {
  const rules = (flags.rule ?? []) as string[];
  return {
    settings: readFlags({ ...flags, rule: undefined }),
    rules: rules.map((each) => readValue(rule, each, "--rule")),
  };
}

function compare(patterns: string[], flags: Flags): Promise<void> {
  const { settings, rules } = readComparisonFlags(flags);
  const inputs = patterns.map((each) => ({ source: findSource(each) }));
  return makeOutput(createComparison(inputs, rules, settings), flags);
}
