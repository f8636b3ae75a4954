import type { Command } from "commander";
import { formatSpeed } from "../analysis/verdict.js";
import type { Info, InfoDetails } from "../app/info.js";
import { formatCount, printableJson, withCommas } from "../core/text.js";
import { addOptions, addVerb, type Flags, PATTERN_HELP, settingsOfFlags } from "./flags.js";
import { perform } from "./perform.js";
import { printData } from "./process/print.js";
import { Reporter } from "./reporter.js";

const BARS = "▁▂▃▄▅▆▇█";
const SPARKLINE_WIDTH = 48;

export function addInfo(program: Command): void {
  const command = addVerb(program, "info", "say what a pattern is and what becomes of it", [
    "life info acorn",
    "life info xq4_153 --json",
  ]);
  addOptions(command.argument("<pattern>", PATTERN_HELP), ["Pattern", "limit"])
    .option("-g, --grid <WxH|n>", "analyse it on a board of this size; for random, the soup's size")
    .option("--edges <kind>", "dead, wrap or open (default: open, or dead with --grid)")
    .option("--json", "print one JSON object")
    .option("-q, --quiet", "print no warnings")
    .action(async (argument: string, flags: Flags) => {
      const settings = settingsOfFlags(flags);
      const reporter = new Reporter(flags.quiet ?? false);
      const source = reporter.resolveSource(argument);
      const { info, details } = await perform("info", { source, settings }, reporter);
      printData(`${flags.json ? jsonOf(info, details) : describe(info, details)}\n`);
    });
}

/** JSON can hold a whole number of any size, though a JavaScript number cannot. */
function jsonOf(info: Info, { exactPopulation }: InfoDetails): string {
  const textOf = (key: string, value: unknown) =>
    key === "population" ? exactPopulation : printableJson(value);
  return `{${Object.entries(info)
    .map(([key, value]) => `"${key}":${textOf(key, value)}`)
    .join()}}`;
}

function describe(info: Info, details: InfoDetails): string {
  const { name, format, rule, width, height, displacement, period } = info;
  const rows = [
    ["name", name],
    ["format", format],
    ["rule", rule],
    ["size", `${width}x${height}, ${formatCount(details.exactPopulation, "cell")}`],
    ["kind", kindOf(info, details)],
    [
      "speed",
      displacement && `${formatSpeed(displacement, period!)}, ${moveOf(displacement)} a period`,
    ],
    ["population", details.populations.length > 0 && sparkline(details.populations)],
  ];
  return rows
    .flatMap(([key, value]) => (value ? `${String(key).padEnd(12)}${value}` : []))
    .join("\n");
}

function kindOf({ kind, period, settlesAt, finalPopulation }: Info, details: InfoDetails): string {
  if (details.searched === undefined) return "unknown: too large to search";
  if (kind === "unknown") {
    return `unknown: no repeat found in ${formatCount(details.searched, "generation")}; --limit N searches further`;
  }
  if (kind === "dies") return `dies at generation ${settlesAt}`;
  if (kind === "still life") return kind;
  const { escaping: strays, firedEachPeriod: fired } = details;
  const escaping = strays > 0 ? `, ${formatCount(strays, "escaping spaceship")}` : "";
  if (kind === "settles") {
    return `settles at generation ${settlesAt} with ${formatCount(finalPopulation!, "cell")}, period ${period}${escaping}`;
  }
  const firing = fired > 0 ? `, firing ${formatCount(fired, "spaceship")} a period` : "";
  return `${kind}, period ${period}${firing}${settlesAt ? `, from generation ${settlesAt}` : ""}${escaping}`;
}

function moveOf([rows, columns]: [number, number]): string {
  const along = (by: number, forward: string, back: string) =>
    by ? [`${Math.abs(by)} ${by > 0 ? forward : back}`] : [];
  return [...along(rows, "up", "down"), ...along(columns, "right", "left")].join(" and ");
}

function sparkline(series: number[]): string {
  const sorted = Float64Array.from(series).sort();
  const [least, most] = [sorted[0]!, sorted.at(-1)!];
  const width = Math.min(SPARKLINE_WIDTH, series.length);
  const bars = Array.from({ length: width }, (_, bar) => {
    const [from, to] = [bar, bar + 1].map((edge) => Math.floor((edge * series.length) / width));
    const mean = series.slice(from, to).reduce((a, b) => a + b) / (to! - from!);
    return BARS[
      most === least ? 3 : Math.round(((mean - least) / (most - least)) * (BARS.length - 1))
    ];
  });
  const range = most === least ? withCommas(most) : `${withCommas(least)} to ${withCommas(most)}`;
  return `${bars.join("")}  ${range}, generations 0 to ${series.length - 1}`;
}
