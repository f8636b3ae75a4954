// `life list`: prints the bundled patterns and the themes.
import type { Command } from "commander";
import { oneOf } from "../app/options/kinds.js";
import { readValue } from "../app/options/settings.js";
import { readBundledPatterns } from "../io/package-files.js";
import { THEMES } from "../render/colours/themes.js";
import { addSubcommand } from "./flags.js";
import { printData } from "./process/print.js";

/** Each list gives rows of a name and its description. */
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
  addSubcommand(program, "list", "show the bundled patterns and themes", [
    "life list",
    "life list themes",
  ])
    .argument("[what]", "patterns or themes (default: both)")
    .action((what: string | undefined) =>
      printData(what ? formatOneList(what) : formatBothLists()),
    );
}

function formatOneList(what: string): string {
  const name = readValue(oneOf(LIST_NAMES), what, "the list");
  return formatRows(LISTS[name](), "");
}

function formatBothLists(): string {
  const patterns = formatRows(LISTS.patterns(), "  ");
  const themes = formatRows(LISTS.themes(), "  ");
  return `Patterns:\n${patterns}\nThemes:\n${themes}`;
}

function formatRows(rows: string[][], indent: string): string {
  const width = Math.max(...rows.map(([name]) => name!.length)) + 2;
  return rows.map(([name, about]) => `${indent}${name!.padEnd(width)}${about}\n`).join("");
}
