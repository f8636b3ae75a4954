// Reports on many outputs as they are finished, for `life batch` and `life docs`.
import { printable, printableJson } from "../core/text.js";
import type { Summary } from "../jobs/job.js";
import { EXIT } from "./process/exit.js";
import { flushPrinted, printData } from "./process/print.js";
import { formatChoice, formatStale, type Reporter } from "./reporter.js";

/** The progress bar is also redrawn on a timer, so that it shows while a long job runs. */
const PROGRESS_INTERVAL_MS = 200;

type Status = Summary["status"] | "removed";

export interface Wording {
  /** What a warning or a choice is said to be about. */
  subject: string;
  /** The line for an output that was written or is unchanged. */
  done: string;
  stale?: string;
}

export class BatchReport {
  progress = { done: 0, total: 0 };
  private readonly counts: Record<Status, number> = {
    written: 0,
    unchanged: 0,
    removed: 0,
    stale: 0,
    failed: 0,
  };
  private readonly timer = setInterval(() => this.showProgress(), PROGRESS_INTERVAL_MS).unref();

  constructor(
    private readonly reporter: Reporter,
    private readonly json: boolean,
  ) {}

  /** With `isRepeat`, the summary's choice and warnings have been shown for the one before it. */
  async add(
    summary: Omit<Summary, "status"> & { status: Status },
    { subject, done, stale = formatStale(summary) }: Wording,
    isRepeat = false,
  ): Promise<void> {
    const { reporter, json } = this;
    this.counts[summary.status]++;
    reporter.clearBar();
    if (json) printData(`${printableJson(summary)}\n`);
    if (!isRepeat) {
      if (summary.choice && !json) reporter.note(formatChoice(subject, summary.choice));
      for (const warning of summary.warnings) reporter.warn(subject, warning);
    }
    if (summary.status === "failed") reporter.alert(`life: ${summary.error}`);
    else if (summary.status === "stale") reporter.alert(printable(stale));
    else if (!json) reporter.note(done);
    await flushPrinted();
    this.showProgress();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** Prints the last line, which starts with `subject`, such as "3 jobs". Gives the exit code. */
  sumUp(subject: string): number {
    const { reporter, counts } = this;
    const outcomes = Object.entries(counts).flatMap(([status, count]) =>
      count > 0 ? `${count} ${status}` : [],
    );
    const breakdown = outcomes.length > 0 ? `: ${outcomes.join(", ")}` : "";
    const total = `${subject} in ${reporter.elapsed}${breakdown}`;
    if (counts.failed + counts.stale > 0) reporter.alert(total);
    else reporter.note(total);
    return counts.failed > 0 ? EXIT.failed : counts.stale > 0 ? EXIT.stale : EXIT.done;
  }

  private showProgress(): void {
    const { done, total } = this.progress;
    if (total > 0) this.reporter.showProgress("batch", done, total);
  }
}
