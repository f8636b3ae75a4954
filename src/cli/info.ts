// `life info`: prints what a pattern is and what becomes of it, as a table or as JSON.
import type { Command } from "commander";
import { formatObjectCount } from "../analysis/objects/names.js";
import { formatSpeed } from "../analysis/verdict.js";
import type { Info, InfoDetails } from "../app/info.js";
import { formatCount, printableJson, shortened, withCommas } from "../core/text.js";
import { addOptions, addSubcommand, type Flags, PATTERN_HELP, readFlags } from "./flags.js";
import { printData } from "./process/print.js";
import { Reporter } from "./reporter.js";
import { runTask } from "./run-task.js";

const BARS = "▁▂▃▄▅▆▇█";
/** A population that never changes is drawn with this one of the bars, at half height. */
const FLAT_BAR = 3;
const SPARKLINE_WIDTH = 48;
const KEY_COLUMN_WIDTH = 12;
const LINE_WIDTH = 100;
/** A longer code is given in full only by --json. */
const MAX_CODE_LENGTH = 200;

export function addInfo(program: Command): void {
  const command = addSubcommand(program, "info", "say what a pattern is and what becomes of it", [
    "life info acorn",
    "life info xq4_153 --json",
  ]);
  addOptions(command.argument("<pattern>", PATTERN_HELP), ["script", "Pattern", "limit"])
    .option("-g, --grid <WxH|n>", "analyse it on a board of this size; for random, the soup's size")
    .option("--edges <kind>", "dead, wrap or open (default: open, or dead with --grid)")
    .option("--json", "print one JSON object")
    .option("-q, --quiet", "print no warnings")
    .action(async (argument: string, flags: Flags) => {
      const settings = readFlags(flags);
      const reporter = new Reporter(flags.quiet ?? false);
      const source = reporter.resolveSource(argument);
      const { info, details } = await runTask("info", { source, settings }, reporter);
      printData(`${flags.json ? formatJson(info, details) : formatTable(info, details)}\n`);
    });
}

/**
 * Writes the object by hand so that the population is exact. JSON can hold a whole number of any
 * size, but JSON.stringify takes no bigint.
 */
function formatJson(info: Info, { exactPopulation }: InfoDetails): string {
  const members = Object.entries(info).map(
    ([key, value]) => `"${key}":${key === "population" ? exactPopulation : printableJson(value)}`,
  );
  return `{${members.join()}}`;
}

function formatTable(info: Info, details: InfoDetails): string {
  const { name, format, rule, width, height, displacement, period } = info;
  const rows = [
    ["name", name],
    ["called", details.commonName?.toLowerCase() !== name.toLowerCase() && details.commonName],
    ["code", info.code && shortened(info.code, MAX_CODE_LENGTH)],
    ["format", format],
    ["rule", rule],
    ["size", `${width}x${height}, ${formatCount(details.exactPopulation, "cell")}`],
    ["kind", describeKind(info, details)],
    [
      "speed",
      displacement &&
        `${formatSpeed(displacement, period!)}, ${describeDisplacement(displacement)} a period`,
    ],
    ["leaves", describeObjects(info, details)],
    ["population", details.populations.length > 0 && drawSparkline(details.populations)],
  ];
  return rows
    .flatMap(([key, value]) => (value ? `${String(key).padEnd(KEY_COLUMN_WIDTH)}${value}` : []))
    .join("\n");
}

function describeKind(
  { kind, period, settlesAt, finalPopulation }: Info,
  details: InfoDetails,
): string {
  if (details.generationsSearched === undefined) return "unknown: too large to search";
  if (kind === "unknown") {
    return `unknown: no repeat found in ${formatCount(details.generationsSearched, "generation")}; --limit N searches further`;
  }
  if (kind === "dies") return `dies at generation ${settlesAt}`;
  if (kind === "still life") return kind;
  const { escapingShips, shipsPerPeriod } = details;
  const escaping = escapingShips > 0 ? `, ${formatCount(escapingShips, "escaping spaceship")}` : "";
  if (kind === "settles") {
    return `settles at generation ${settlesAt} with ${formatCount(finalPopulation!, "cell")}, period ${period}${escaping}`;
  }
  const firing =
    shipsPerPeriod > 0 ? `, firing ${formatCount(shipsPerPeriod, "spaceship")} a period` : "";
  const from = settlesAt ? `, from generation ${settlesAt}` : "";
  return `${kind}, period ${period}${firing}${from}${escaping}`;
}

/** Gives undefined if there is nothing to add to the kind, as for one object or a gun. */
function describeObjects({ code, objects }: Info, { censusProblem }: InfoDetails) {
  if (censusProblem) return `not counted: ${censusProblem}`;
  if (!objects?.length || (code && objects[0]!.code === code)) return undefined;
  const items = objects.map(({ name, kind, period, count }) => {
    if (name) return formatObjectCount(count, shortened(name, MAX_CODE_LENGTH));
    return `${formatCount(count, kind)}${period > 1 ? ` of period ${period}` : ""} with no code`;
  });
  const lines = [items[0]!];
  for (const item of items.slice(1)) {
    const fits = KEY_COLUMN_WIDTH + lines.at(-1)!.length + item.length + 3 <= LINE_WIDTH;
    lines.push(...(fits ? [`${lines.pop()}, ${item}`] : [`${lines.pop()},`, item]));
  }
  return lines.join(`\n${" ".repeat(KEY_COLUMN_WIDTH)}`);
}

function describeDisplacement([rows, columns]: [number, number]): string {
  const along = (by: number, forward: string, back: string) =>
    by ? [`${Math.abs(by)} ${by > 0 ? forward : back}`] : [];
  return [...along(rows, "up", "down"), ...along(columns, "right", "left")].join(" and ");
}

/** Each bar shows the mean population over an equal share of the generations. */
function drawSparkline(populations: number[]): string {
  const sorted = Float64Array.from(populations).sort();
  const min = sorted[0]!;
  const max = sorted.at(-1)!;
  const width = Math.min(SPARKLINE_WIDTH, populations.length);
  const bars = Array.from({ length: width }, (_, bar) => {
    if (max === min) return BARS[FLAT_BAR];
    const from = Math.floor((bar * populations.length) / width);
    const to = Math.floor(((bar + 1) * populations.length) / width);
    const mean = populations.slice(from, to).reduce((a, b) => a + b) / (to - from);
    return BARS[Math.round(((mean - min) / (max - min)) * (BARS.length - 1))];
  });
  const range = max === min ? withCommas(max) : `${withCommas(min)} to ${withCommas(max)}`;
  return `${bars.join("")}  ${range}, generations 0 to ${populations.length - 1}`;
}
