// Runs `life docs`, once or each time that something changes, and reports on it.
import type { Settings } from "../app/options/settings.js";
import { formatError, LifeError } from "../core/errors.js";
import { formatCount } from "../core/text.js";
import { parseRulePath } from "../formats/find-rule.js";
import { checkStaysInside, isLexicallyOutside, toRealPath } from "../io/confine.js";
import type { DocsSummary } from "../jobs/docs/summary.js";
import { type DocsRequest, updateDocs } from "../jobs/docs/update.js";
import { createUpdateState, untilChanged } from "../jobs/docs/watch.js";
import { JobPool } from "../jobs/threads/pool.js";
import { BatchReport, type Wording } from "./batch-report.js";
import { readBlockCommand } from "./block-command.js";
import { chooseThreadCount, type Flags, readFlags } from "./flags.js";
import { beforeStopping } from "./process/exit.js";
import { formatStatus, formatSummary, Reporter } from "./reporter.js";

type Request = Omit<DocsRequest, "onProgress">;

export async function runDocs(inputs: string[], flags: Flags): Promise<void> {
  const request = readRequest(inputs, flags);
  const pool = new JobPool(chooseThreadCount(flags));
  let state = createUpdateState();
  beforeStopping(() => pool.close());
  beforeStopping(() => state.saveRecords?.());
  const reporter = new Reporter(flags.quiet ?? false);

  /** After the first update, only what has changed is worth a line. */
  async function update(showsUnchanged: boolean): Promise<number> {
    reporter.restartClock();
    const report = new BatchReport(reporter, flags.json ?? false);
    const onProgress = (done: number, total: number) => (report.progress = { done, total });
    let last: DocsSummary | undefined;
    try {
      for await (const summary of updateDocs({ ...request, onProgress }, pool, state)) {
        if (summary.status === "unchanged" && !showsUnchanged) continue;
        await report.add(summary, chooseWording(summary), saysTheSame(summary, last));
        last = summary;
      }
    } finally {
      report.stop();
    }
    if (!last && showsUnchanged)
      reporter.note("no blocks were found; one looks like <!-- life glider -->");
    return report.sumUp(formatCount(state.pages.length, "page"));
  }

  try {
    process.exitCode = await update(true);
    if (flags.watch) reporter.note("watching for changes; Ctrl-C stops");
    while (flags.watch) {
      await untilChanged(inputs, state);
      state = createUpdateState(state);
      await update(false).catch((error: unknown) => {
        if (!(error instanceof LifeError)) throw error;
        reporter.alert(`life: ${formatError(error)}`);
      });
    }
  } finally {
    await pool.close();
  }
}

function readRequest(inputs: string[], flags: Flags): Request {
  const { images, alt, out, watch } = flags;
  const settings = readFlags(flags);
  if (watch && settings.check)
    throw new LifeError(
      "usage",
      "--watch and --check cannot be used together",
      "Keep one of them.",
    );
  if (images !== undefined) checkStaysInside(images);
  return {
    inputs,
    imageFolder: images && toRealPath(images),
    defaults: { settings, out: out?.at(-1), alt },
    readCommand: readBlockCommand,
    trustedPaths: listTrustedPaths(settings),
  };
}

/**
 * Whoever runs the command may name a font or a rule anywhere. A path in the working folder gets no
 * such trust, since a pull request could have put a link there.
 */
function listTrustedPaths({ font, rule = "", rulePath = [], add = [] }: Settings): string[] {
  return [font, parseRulePath(rule), ...rulePath, ...add.map(({ pattern }) => pattern)]
    .filter((path) => typeof path === "string")
    .filter(isLexicallyOutside);
}

function chooseWording(summary: DocsSummary): Wording {
  const { kind, status, output, page, line } = summary;
  const subject = kind === "image" ? `${page}:${line}` : output;
  if (status === "removed" || kind === "unused") {
    const stale = `life: ${output}: no longer used; run again without --check to remove it`;
    return { subject, done: `removed ${output}`, stale };
  }
  if (kind === "image") return { subject, done: formatSummary({ ...summary, status }) };
  const stale = `life: ${output}: its pictures are out of date; run again without --check to update it`;
  return { subject, done: formatStatus({ status, output }), stale };
}

/** A block's dark image mostly has the choice and the warnings of its light one. */
function saysTheSame(a: DocsSummary, b: DocsSummary | undefined): boolean {
  const said = ({ page, line, choice, warnings }: DocsSummary) =>
    JSON.stringify([page, line, choice, warnings]);
  return b !== undefined && said(a) === said(b);
}
