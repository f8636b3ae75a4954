// What the command tells the user on standard error: notes, warnings, summaries and a progress bar.
import type { Source } from "../app/source.js";
import { formatBytes, formatCount, printable } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import { findSource } from "../io/sources.js";
import type { Summary } from "../jobs/job.js";
import { beforeStopping } from "./process/exit.js";
import { printMessage } from "./process/print.js";

/** Work that is over sooner than this never shows a bar. */
const BAR_DELAY_MS = 400;
const REDRAW_INTERVAL_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Prints lines on standard error, and clears the progress bar before each. */
export class Reporter {
  private startedAt = Date.now();
  /** The stage that the bar shows. The time left is estimated from this stage alone. */
  private stage = { name: "", startedAt: this.startedAt, doneAtStart: 0 };
  /** This is 0 while no bar is on the screen. */
  private barDrawnAt = 0;

  constructor(private readonly quiet: boolean) {
    beforeStopping(() => this.clearBar());
  }

  get elapsed(): string {
    const milliseconds = Date.now() - this.startedAt;
    return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  }

  /** Counts the time from now, for work that is done again. */
  restartClock(): void {
    this.startedAt = Date.now();
    this.stage = { name: "", startedAt: this.startedAt, doneAtStart: 0 };
  }

  /** Prints a line, unless --quiet was given. */
  note(line: string): void {
    if (!this.quiet) this.alert(printable(line));
  }

  warn(file: string, message: string): void {
    this.note(`life: ${file}: warning: ${message}`);
  }

  /**
   * Finds a source, and tells the user if a name such as stairs.rle, which looks like a file, means
   * a bundled pattern. `life run` does not need this, because its summary says so.
   */
  resolveSource(argument: string): Source {
    const source = findSource(argument);
    if (source.kind === "bundled" && argument.includes("."))
      this.note(`using the bundled ${argument}`);
    return source;
  }

  /** Prints even under --quiet. The caller must have made the text `printable`. */
  alert(safeText: string): void {
    this.clearBar();
    printMessage(`${safeText}\n`);
  }

  showProgress(name: string, done: number, total: number): void {
    const now = Date.now();
    if (name !== this.stage.name) this.stage = { name, startedAt: now, doneAtStart: done };
    if (this.quiet || now - this.startedAt < BAR_DELAY_MS) return;
    if (now - this.barDrawnAt < REDRAW_INTERVAL_MS) return;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;

    const filled = Math.floor((BAR_WIDTH * done) / total);
    const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
    const msPerUnit = (now - this.stage.startedAt) / (done - this.stage.doneAtStart);
    const left = Number.isFinite(msPerUnit)
      ? `, ${formatDuration(msPerUnit * (total - done))} left`
      : "";
    const line = `${name} ${bar} ${Math.floor((100 * done) / total)}%${left}`;
    printMessage(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.barDrawnAt = now;
  }

  clearBar(): void {
    if (this.barDrawnAt > 0) printMessage(CLEAR_LINE);
    this.barDrawnAt = 0;
  }
}

function formatDuration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

const STATUS_WORDS = { written: "wrote", unchanged: "unchanged", stale: "stale", failed: "failed" };

/** Gives a line such as "wrote a.gif: 70 frames, 480x480 px, 41 KB, 90 ms". */
export function formatSummary(summary: Summary, source?: Source, elapsed?: string): string {
  const { frames, width, height, bytes } = summary;
  const facts = [
    formatCount(frames ?? 0, "frame"),
    width !== null && `${width}x${height} px`,
    formatBytes(bytes ?? 0),
    elapsed,
  ];
  const origin = source?.kind === "bundled" ? ` (from the bundled ${source.input})` : "";
  return `${formatStatus(summary)}: ${facts.filter(Boolean).join(", ")}${origin}`;
}

/** Gives the start of such a line, as in "wrote a.gif". */
export function formatStatus({ status, output }: Pick<Summary, "status" | "output">): string {
  return `${STATUS_WORDS[status]} ${output === "-" ? "standard output" : output}`;
}

/** Gives the line that says what --auto chose. */
export function formatChoice(input: string, choice: string): string {
  return `${input === "-" ? "standard input" : input}: ${choice}`;
}

export function formatStale({ output }: Pick<Summary, "output">): string {
  return `life: ${output}: missing or stale; run again without --check to update it`;
}

const MAX_LEFT_OUT_NAMED = 10;

/**
 * Gives the line about the files in a batch's folders that are not patterns. It names only a few.
 * Pictures come last, because they are mostly the outputs of earlier runs.
 */
export function formatLeftOut(paths: string[]): string {
  const pictures = Object.values(OUTPUTS).filter(({ takes }) => takes === "film");
  const rank = (path: string) =>
    Number(pictures.some(({ extension }) => path.toLowerCase().endsWith(extension)));
  const named = paths
    .toSorted()
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_LEFT_OUT_NAMED);
  const more = paths.length > named.length ? ` and ${paths.length - named.length} more` : "";
  return `left out, as hidden or not patterns: ${named.join(", ")}${more}`;
}
