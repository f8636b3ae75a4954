// The page's end of a worker. All slow work is done on one, so the page itself never waits.
import { type Remote, wrap } from "comlink";
import { formatError, LifeError } from "../../core/errors.js";
import type { WorkerFunctions } from "../worker/index.js";
import { readWorkerScript } from "./page-data.js";

/** A worker that has not stopped after this long is in one long step, and is ended. */
const GRACE_MS = 500;

let scriptUrl: Promise<string> | undefined;

export class WorkerClient {
  private started: Promise<{ worker: Worker; remote: Remote<WorkerFunctions> }> | undefined;
  /** Each call that is under way has here the function that makes it fail. */
  private readonly pending = new Set<(error: Error) => void>();
  private lastCall: Promise<unknown> = Promise.resolve();

  /** The first call starts the worker. */
  call<T>(use: (worker: Remote<WorkerFunctions>) => Promise<T>): Promise<T> {
    const result = new Promise<T>((resolve, reject) => {
      this.pending.add(reject);
      (this.started ??= this.start())
        .then(({ remote }) => use(remote))
        .finally(() => this.pending.delete(reject))
        .then(resolve, reject);
    });
    this.lastCall = result;
    return result;
  }

  /** A call that is made before then may be ended along with one that is slow to stop. */
  async untilIdle(): Promise<void> {
    await Promise.allSettled([this.lastCall]);
  }

  /** Makes the calls that are under way end soon, most likely with an AbortError. */
  stop(): void {
    const calls = [...this.pending];
    if (calls.length === 0) return;
    void this.started!.then(({ remote }) => remote.stop());
    setTimeout(() => {
      if (calls.some((call) => this.pending.has(call)))
        this.end(new DOMException("", "AbortError"));
    }, GRACE_MS);
  }

  private async start() {
    scriptUrl ??= readWorkerScript().then((script) => URL.createObjectURL(script));
    const worker = new Worker(await scriptUrl);
    worker.addEventListener("error", ({ message }) => this.end(new Error(message)));
    return { worker, remote: wrap<WorkerFunctions>(worker) };
  }

  private end(error: Error): void {
    void this.started?.then(({ worker }) => worker.terminate());
    this.started = undefined;
    for (const fail of this.pending) fail(error);
    this.pending.clear();
  }
}

/** What went wrong, in the command's words. There is no remedy if the command would not fail. */
export interface Failure {
  problem: string;
  remedy?: string;
}

export function toFailure(thrown: unknown): Failure {
  const { name, message } = thrown instanceof Error ? thrown : new Error(String(thrown));
  if (name !== "LifeError") return { problem: message };
  const text = thrown instanceof LifeError ? formatError(thrown) : message;
  const [problem, remedy] = text.split("\n  ");
  return { problem: problem!, remedy };
}

export function isAbort(thrown: unknown): boolean {
  return thrown instanceof Error && thrown.name === "AbortError";
}
