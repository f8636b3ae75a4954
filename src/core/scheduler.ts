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
 * The work has a step so long that a signal would be kept waiting. It must start again on a worker
 * thread.
 */
export class NeedsWorkerThread extends Error {}

const SLICE_MS = 50;
/** Drawing or compressing this many cells or pixels takes about a fifth of a second. */
const MAX_LIGHT_WEIGHT = 2 ** 22;
/** Shared by all of a thread's schedulers, so that many short jobs in a row rest too. */
let nextRest: number | undefined;

/**
 * Lets the event loop turn during long computations, so that signals, aborts and progress get
 * through. A loop says `if (scheduler.due) await scheduler.rest()`, which is nearly free when not due.
 */
export class Scheduler {
  private progress: Progress | undefined;

  constructor(
    private readonly system: { nextTurn(): Promise<void> },
    private readonly hooks: SchedulerHooks = {},
    private readonly refusesHeavy = false,
  ) {
    hooks.signal?.throwIfAborted();
  }

  get due(): boolean {
    return Date.now() >= (nextRest ??= Date.now() + SLICE_MS);
  }

  async yield(progress = this.progress): Promise<void> {
    this.progress = progress;
    if (progress) this.hooks.onProgress?.(progress);
    await this.checkAborted();
    nextRest = Date.now() + SLICE_MS;
  }

  /** Before a step that cannot be undone: lets through a signal or an abort that is waiting. */
  async checkAborted(): Promise<void> {
    await this.system.nextTurn();
    this.hooks.signal?.throwIfAborted();
  }

  /**
   * Announces a step that handles this many cells or pixels with no rest. On the command's
   * main thread a large one throws `TooHeavy`, so call it before any output is written.
   */
  expectCost(weight: number): void {
    if (this.refusesHeavy && weight > MAX_LIGHT_WEIGHT) throw new NeedsWorkerThread();
  }
}
