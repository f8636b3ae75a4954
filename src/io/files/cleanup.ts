// Keeps track of the temporary files and child processes that must not outlast a run, so that they
// can be removed if the run fails or a signal stops it.
import { rmSync, unlinkSync } from "node:fs";
import { sep } from "node:path";

/**
 * A string is the path of a temporary file, or of a temporary folder if it ends in a separator. A
 * number is the id of a child process.
 */
export type CleanupItem = string | number;

type CleanupListener = (item: CleanupItem, isFinished: boolean) => void;

/** How often, and at what interval, to look whether the killed processes have exited. */
const MAX_EXIT_POLLS = 20;
const EXIT_POLL_MS = 10;

const registered = new Set<CleanupItem>();
let listener: CleanupListener | undefined;

/** A worker thread reports its items in this way, so that its parent can clean up if it dies. */
export function setCleanupListener(newListener: CleanupListener): void {
  listener = newListener;
}

export function registerCleanup(item: CleanupItem): void {
  listener?.(item, false);
  registered.add(item);
}

export function unregisterCleanup(item: CleanupItem): void {
  if (registered.delete(item)) listener?.(item, true);
}

/** Cleans up one item, unless it has been unregistered. */
export function cleanUp(item: CleanupItem): void {
  if (registered.has(item)) cleanUpAll([item]);
}

/**
 * Kills the processes among the items, and gives the thread that started them a moment to see them
 * exit. Otherwise they linger as zombies in a container that has no init.
 */
export async function killChildProcesses(
  items: ReadonlySet<CleanupItem> = registered,
): Promise<void> {
  const running = () => [...items].filter((item) => typeof item === "number");
  running().forEach(removeOrKill);
  for (let polls = 0; polls < MAX_EXIT_POLLS && running().length > 0; polls++)
    await new Promise((resume) => setTimeout(resume, EXIT_POLL_MS));
}

/**
 * This is synchronous, so that a signal handler can call it. The newest item goes first, because a
 * process may still be writing in a folder that was registered before it.
 */
export function cleanUpAll(items: Iterable<CleanupItem> = registered): void {
  for (const item of [...items].reverse()) {
    removeOrKill(item);
    unregisterCleanup(item);
  }
}

function removeOrKill(item: CleanupItem): void {
  try {
    if (typeof item === "number") process.kill(item, "SIGKILL");
    else if (item.endsWith(sep)) rmSync(item, { recursive: true, maxRetries: 3 });
    else unlinkSync(item);
  } catch {
    // The item was never made or is already gone, and the failure that led here matters more.
  }
}
