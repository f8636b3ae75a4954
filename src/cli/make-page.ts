// Makes the studio's page, reports on it, and opens it.
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { checkConflicts, type Settings } from "../app/options/settings.js";
import { parseGeneratedSource } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { formatBytes, formatList, printable, printableJson } from "../core/text.js";
import { EXTENSIONS, SINGLE_FILM_FORMATS } from "../encode/outputs.js";
import { isStream } from "../io/files/paths.js";
import { openInBrowser } from "../io/open-browser.js";
import type { PageJob } from "../jobs/studio/page.js";
import { resolveTarget } from "../jobs/target.js";
import { findOutWarnings, type Flags, readFlags } from "./flags.js";
import { EXIT } from "./process/exit.js";
import { printData } from "./process/print.js";
import { formatStale, formatStatus, Reporter } from "./reporter.js";
import { runTask } from "./run-task.js";

export async function makePage(argument: string | undefined, flags: Flags): Promise<void> {
  const reporter = new Reporter(flags.quiet ?? false);
  const settings = readFlags(flags);
  checkConflicts(settings);
  const hasPattern = argument !== undefined;
  const source = hasPattern ? reporter.resolveSource(argument) : parseGeneratedSource("empty")!;
  const paths = choosePaths(hasPattern ? source.stem : "studio", flags.out?.at(-1), settings);
  const { path } = paths;
  const isStreamed = path === "-" || isStream(path);
  if (isStreamed && flags.json) {
    const problem = "--json and --out - both need standard output";
    throw new LifeError("usage", problem, "Write the page to a file.");
  }
  for (const warning of findOutWarnings(flags)) reporter.warn(source.input, warning);

  const { status, bytes } = await runTask("page", { source, hasPattern, ...paths }, reporter);
  const summary = { input: argument ?? null, output: path, status, bytes };
  if (flags.json) printData(`${printableJson(summary)}\n`);
  if (status === "stale") {
    reporter.alert(printable(formatStale(summary)));
    process.exitCode = EXIT.stale;
    return;
  }
  reporter.note(`${formatStatus(summary)}: ${formatBytes(bytes)}, ${reporter.elapsed}`);
  if (!flags.open || settings.check || isStreamed) return;
  const url = pathToFileURL(path);
  if (!(await openInBrowser(url))) reporter.note(`to use it, open ${url.href} in a browser`);
}

/**
 * A command that was `life run` may still name its film with --out. That name then stays the
 * film's, and gives the format.
 */
function choosePaths(
  stem: string,
  given: string | undefined,
  asked: Settings,
): Omit<PageJob, "source" | "hasPattern"> {
  const namesFilm = given?.endsWith("/") || EXTENSIONS.includes(extname(given ?? "").toLowerCase());
  const out = namesFilm ? given : undefined;
  const format = out === undefined ? asked.format : resolveTarget(out, asked.format).format;
  if (format && !SINGLE_FILM_FORMATS.includes(format)) {
    const remedy = `It shows ${formatList(SINGLE_FILM_FORMATS, "and")}. Use life run for the others.`;
    throw new LifeError("usage", `the studio cannot show the format ${format}`, remedy);
  }
  if (given === "")
    throw new LifeError("usage", "the page has no name", "Name it, as in --out life.html.");
  const isPathGiven = given !== undefined && !namesFilm;
  const path = isPathGiven ? given : `${stem}.html`;
  return { path, isPathGiven, out, settings: { ...asked, format } };
}
