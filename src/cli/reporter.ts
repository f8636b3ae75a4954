import type { Source } from "../app/source.js";
import { printable } from "../core/text.js";
import { findSource } from "../io/sources.js";
import { beforeStopping } from "./process/exit.js";
import { printMessage } from "./process/print.js";

/** Work that is over sooner than this never shows a bar. */
const QUIET_START_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Prints to standard error. It clears the progress bar before each line. */
export class Reporter {
  private readonly started = Date.now();
  private stage = { name: "", since: this.started, doneBefore: 0 };
  private drawnAt = 0;

  constructor(private readonly quiet: boolean) {
    beforeStopping(() => this.clearBar());
  }

  get elapsed(): string {
    const milliseconds = Date.now() - this.started;
    return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  }

  /** A line that `--quiet` drops. */
  note(line: string): void {
    if (!this.quiet) this.alert(printable(line));
  }

  warn(file: string, message: string): void {
    this.note(`life: ${file}: warning: ${message}`);
  }

  /**
   * Says so when a name like stairs.rle means a bundled pattern. `run` says that in its summary.
   */
  resolveSource(argument: string): Source {
    const source = findSource(argument);
    if (source.kind === "bundled" && argument.includes("."))
      this.note(`using the bundled ${argument}`);
    return source;
  }

  alert(safeText: string): void {
    this.clearBar();
    printMessage(`${safeText}\n`);
  }

  progress(name: string, done: number, total: number): void {
    const now = Date.now();
    if (name !== this.stage.name) this.stage = { name, since: now, doneBefore: done };
    if (this.quiet || now - this.started < QUIET_START_MS || now - this.drawnAt < REDRAW_MS) return;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;

    const filled = Math.floor((BAR_WIDTH * done) / total);
    const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
    const pace = (now - this.stage.since) / (done - this.stage.doneBefore);
    const left = Number.isFinite(pace) ? `, ${duration(pace * (total - done))} left` : "";
    const line = `${name} ${bar} ${Math.floor((100 * done) / total)}%${left}`;
    printMessage(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.drawnAt = now;
  }

  clearBar(): void {
    if (this.drawnAt > 0) printMessage(CLEAR_LINE);
    this.drawnAt = 0;
  }
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
