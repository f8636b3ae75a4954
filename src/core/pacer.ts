export interface Progress {
  stage: "analysing" | "framing" | "rendering";
  done: number;
  total: number;
}

export interface Watch {
  /** Stops the work at its next pause, leaving any old output as it was. */
  signal?: AbortSignal;
  /** Called about twenty times a second during long work. */
  onProgress?: (progress: Progress) => void;
}

const SLICE_MS = 50;
/** One clock for the thread, so that a stream of short jobs rests too. */
let nextRest: number | undefined;

/**
 * Lets the event loop turn during long computations, so that signals, aborts and progress get
 * through. A loop says `if (pacer.due) await pacer.rest()`, which is nearly free when not due.
 */
export class Pacer {
  private progress: Progress | undefined;

  constructor(private readonly watch: Watch = {}) {
    watch.signal?.throwIfAborted();
  }

  get due(): boolean {
    return Date.now() >= (nextRest ??= Date.now() + SLICE_MS);
  }

  async rest(progress = this.progress): Promise<void> {
    this.progress = progress;
    if (progress) this.watch.onProgress?.(progress);
    await new Promise((resume) => setImmediate(resume));
    this.watch.signal?.throwIfAborted();
    nextRest = Date.now() + SLICE_MS;
  }
}
