export interface Progress {
  stage: "analysing" | "framing" | "rendering";
  done: number;
  total: number;
}

export interface Watch {
  /** Stops the work at its next pause, leaving any old output as it was. */
  signal?: AbortSignal;
  /** Called at each pause during long work. */
  onProgress?: (progress: Progress) => void;
}

/** Ends work that was to stay light. Nothing has been written yet, so it can start again elsewhere. */
export class TooHeavy extends Error {}

const SLICE_MS = 50;
/** Filling, drawing or compressing this many cells or pixels takes about a fifth of a second. */
const MOST_LIGHT_WORK = 2 ** 22;
/** One clock for the thread, so that a stream of short jobs rests too. */
let nextRest: number | undefined;

/**
 * Lets the event loop turn during long computations, so that signals, aborts and progress get
 * through. A loop says `if (pacer.due) await pacer.rest()`, which is nearly free when not due.
 */
export class Pacer {
  private progress: Progress | undefined;

  constructor(
    private readonly watch: Watch = {},
    private readonly staysLight = false,
  ) {
    watch.signal?.throwIfAborted();
  }

  get due(): boolean {
    return Date.now() >= (nextRest ??= Date.now() + SLICE_MS);
  }

  async rest(progress = this.progress): Promise<void> {
    this.progress = progress;
    if (progress) this.watch.onProgress?.(progress);
    await this.lastChance();
    nextRest = Date.now() + SLICE_MS;
  }

  /** Before a step that cannot be undone: lets through a signal or an abort that is waiting. */
  async lastChance(): Promise<void> {
    await new Promise((resume) => setImmediate(resume));
    this.watch.signal?.throwIfAborted();
  }

  /** Announces steps that handle this many cells or pixels with no rest. Call it before any output. */
  weigh(work: number): void {
    if (this.staysLight && work > MOST_LIGHT_WORK) throw new TooHeavy();
  }
}
