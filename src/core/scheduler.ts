export interface Progress {
  stage: "analysing" | "framing" | "rendering";
  done: number;
  total: number;
}

export interface SchedulerHooks {
  /** Stops the work at its next pause, leaving any old output as it was. */
  signal?: AbortSignal;
  /** Called at each pause during long work. */
  onProgress?: (progress: Progress) => void;
}

/**
 * Thrown when the work has one step so long that a signal would be kept waiting. The command
 * catches it and starts the work again on a worker thread, which can be stopped at any point.
 */
export class NeedsWorkerThread extends Error {}

/** How long the work runs between one yield and the next. */
const SLICE_MS = 50;
/** Drawing or compressing this many cells or pixels takes about a fifth of a second. */
const MAX_MAIN_THREAD_COST = 2 ** 22;

/** All of a thread's schedulers share this time, so that many short jobs in a row yield too. */
let nextYieldAt: number | undefined;

/**
 * Lets the event loop turn during long computations, so that signals, aborts and progress get
 * through. A long loop has this line, which costs almost nothing until a yield is due:
 *
 *     if (scheduler.due) await scheduler.yield();
 */
export class Scheduler {
  private progress: Progress | undefined;

  constructor(
    private readonly system: { nextTurn(): Promise<void> },
    private readonly hooks: SchedulerHooks = {},
    /** This is true on the command's main thread. See `expectCost`. */
    private readonly refusesLongSteps = false,
  ) {
    hooks.signal?.throwIfAborted();
  }

  get due(): boolean {
    return Date.now() >= (nextYieldAt ??= Date.now() + SLICE_MS);
  }

  /** Reports progress and lets the event loop turn. By default it repeats the last progress. */
  async yield(progress = this.progress): Promise<void> {
    this.progress = progress;
    if (progress) this.hooks.onProgress?.(progress);
    await this.checkAborted();
    nextYieldAt = Date.now() + SLICE_MS;
  }

  /** Lets through any signal or abort that is waiting. Call it before an irreversible step. */
  async checkAborted(): Promise<void> {
    await this.system.nextTurn();
    this.hooks.signal?.throwIfAborted();
  }

  /**
   * Announces a step that handles this many cells or pixels without yielding. On the command's main
   * thread a large cost throws `NeedsWorkerThread`, so call this before any output is written.
   */
  expectCost(cost: number): void {
    if (this.refusesLongSteps && cost > MAX_MAIN_THREAD_COST) throw new NeedsWorkerThread();
  }
}
