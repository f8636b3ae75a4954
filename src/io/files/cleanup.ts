// What must not outlast a run that fails or is stopped.
import { rmSync, unlinkSync } from "node:fs";
import { sep } from "node:path";

/** A temporary file, a temporary folder with a separator at its end, or the id of a child process. */
export type CleanupItem = string | number;

const [REAP_TRIES, REAP_MS] = [20, 10];

const unfinished = new Set<CleanupItem>();
let announce: ((leftover: CleanupItem, isFinished: boolean) => void) | undefined;

/** For a worker, whose leftovers someone else must discard if it dies. */
export function setCleanupListener(listener: typeof announce): void {
  announce = listener;
}

export function registerCleanup(leftover: CleanupItem): void {
  announce?.(leftover, false);
  unfinished.add(leftover);
}

export function unregisterCleanup(leftover: CleanupItem): void {
  if (unfinished.delete(leftover)) announce?.(leftover, true);
}

/** Does nothing to one that is finished. */
export function cleanUp(leftover: CleanupItem): void {
  if (unfinished.has(leftover)) cleanUpAll([leftover]);
}

/**
 * Ends the processes, and gives the thread that started them a moment to see it. Otherwise they linger
 * as zombies in a container that has no init.
 */
export async function killChildProcesses(
  leftovers: ReadonlySet<CleanupItem> = unfinished,
): Promise<void> {
  const running = () => [...leftovers].filter((leftover) => typeof leftover === "number");
  running().forEach(getRidOf);
  for (let tries = 0; tries < REAP_TRIES && running().length > 0; tries++)
    await new Promise((resume) => setTimeout(resume, REAP_MS));
}

/** At once, for a signal handler. The latest goes first, as a process may be writing in a folder. */
export function cleanUpAll(leftovers: Iterable<CleanupItem> = unfinished): void {
  for (const leftover of [...leftovers].reverse()) {
    getRidOf(leftover);
    unregisterCleanup(leftover);
  }
}

function getRidOf(leftover: CleanupItem): void {
  try {
    if (typeof leftover === "number") process.kill(leftover, "SIGKILL");
    else if (leftover.endsWith(sep)) rmSync(leftover, { recursive: true, maxRetries: 3 });
    else unlinkSync(leftover);
  } catch {
    // It was never made or is gone already, and the failure that led here matters more.
  }
}
