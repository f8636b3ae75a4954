import type { Command } from "commander";
import { oneOf } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { readBundledPatterns } from "../io/package-files.js";
import { THEMES } from "../render/colours/themes.js";
import { addVerb } from "./flags.js";
import { printData } from "./process/print.js";

const LISTS = {
  patterns: () =>
    readBundledPatterns().map(({ id, name, discoverer, description }) => [
      id,
      `${name}${discoverer && ` (${discoverer})`}: ${description}`,
    ]),
  themes: () => Object.entries(THEMES).map(([name, { about }]) => [name, about]),
};

export const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[];

export function addList(program: Command): void {
  addVerb(program, "list", "show the bundled patterns and themes", [
    "life list",
    "life list themes",
  ])
    .argument("[what]", "patterns or themes (default: both)")
    .action((what: string | undefined) => {
      if (what)
        return printData(table(LISTS[readValue(oneOf(LIST_NAMES), what, "the list")](), ""));
      printData(
        `Patterns:\n${table(LISTS.patterns(), "  ")}\nThemes:\n${table(LISTS.themes(), "  ")}`,
      );
    });
}

function table(rows: string[][], indent: string): string {
  const width = Math.max(...rows.map(([name]) => name!.length)) + 2;
  return rows.map(([name, about]) => `${indent}${name!.padEnd(width)}${about}\n`).join("");
}
