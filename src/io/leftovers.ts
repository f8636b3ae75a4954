// What must not outlast a run that fails or is stopped.
import { rmSync, unlinkSync } from "node:fs";
import { sep } from "node:path";

/** A temporary file, a temporary folder with a separator at its end, or the id of a child process. */
export type Leftover = string | number;

const unfinished = new Set<Leftover>();
let announce: ((leftover: Leftover, isFinished: boolean) => void) | undefined;

/** For a worker, whose leftovers someone else must discard if it dies. */
export function announceLeftovers(listener: typeof announce): void {
  announce = listener;
}

export function noteUnfinished(leftover: Leftover): void {
  announce?.(leftover, false);
  unfinished.add(leftover);
}

export function noteFinished(leftover: Leftover): void {
  if (unfinished.delete(leftover)) announce?.(leftover, true);
}

/** Does nothing to one that is finished. */
export function discard(leftover: Leftover): void {
  if (unfinished.has(leftover)) discardUnfinished([leftover]);
}

/** At once, for a signal handler. The latest goes first, as a process may be writing in a folder. */
export function discardUnfinished(leftovers: Iterable<Leftover> = unfinished): void {
  for (const leftover of [...leftovers].reverse()) {
    try {
      if (typeof leftover === "number") process.kill(leftover, "SIGKILL");
      else if (leftover.endsWith(sep)) rmSync(leftover, { recursive: true, maxRetries: 3 });
      else unlinkSync(leftover);
    } catch {
      // It was never made or is gone already, and the failure that led here matters more.
    }
    noteFinished(leftover);
  }
}
