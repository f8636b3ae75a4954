import { constants } from "node:os";
import { discardUnfinished } from "../io/staged-file.js";

export const EXIT = { done: 0, failed: 1, usage: 2, stale: 3 } as const;

const cleanUps: (() => void | Promise<void>)[] = [];

/** Runs before the process ends on a signal or a closed pipe. It must be quick. */
export function beforeStopping(cleanUp: () => void | Promise<void>): void {
  cleanUps.push(cleanUp);
}

let isStopping = false;

export async function stop(code: number): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  await Promise.allSettled(cleanUps.map(async (cleanUp) => cleanUp()));
  discardUnfinished();
  process.exit(code);
}

export function stopOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => void stop(128 + constants.signals[signal]));
  }
}
