// `life list`: prints the bundled patterns, the themes, or the objects that have names.
import type { Command } from "commander";
import { listNamedObjects } from "../analysis/objects/names.js";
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
  objects: () =>
    listNamedObjects().map(({ id, title, code }) => [
      id,
      `${title}: ${describeCode(code)}, ${code}`,
    ]),
};

export const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[];

export function addList(program: Command): void {
  addSubcommand(program, "list", "show the bundled patterns, the themes or the named objects", [
    "life list",
    "life list themes",
    "life list objects",
  ])
    .argument("[what]", "patterns, themes or objects (default: the first two)")
    .action((what: string | undefined) =>
      printData(what ? formatOneList(what) : formatBothLists()),
    );
}

function describeCode(code: string): string {
  const [, letter, number] = /^x(.)(\d+)/.exec(code)!;
  if (letter === "s") return `still life of ${number} cells`;
  return `${letter === "p" ? "oscillator" : "spaceship"} with period ${number}`;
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
