// Exit codes, and how the process cleans up and ends on a signal or a closed pipe.
import { constants } from "node:os";
import type { ErrorCode } from "../../core/errors.js";
import { cleanUpAll, killChildProcesses } from "../../io/files/cleanup.js";

export const EXIT = { done: 0, failed: 1, usage: 2, stale: 3 } as const;

export function exitCodeOf(code: ErrorCode): number {
  return code === "usage" ? EXIT.usage : EXIT.failed;
}

const stopHandlers: (() => void | Promise<void>)[] = [killChildProcesses];

/**
 * Registers a handler to run before the process ends on a signal or a closed pipe. It must be
 * quick.
 */
export function beforeStopping(handler: () => void | Promise<void>): void {
  stopHandlers.push(handler);
}

/** This is set as soon as the process begins to stop. */
let stopping: Promise<void> | undefined;

/** Runs the handlers and then removes the temporary files. A second call waits for the first. */
function cleanUp(): Promise<void> {
  stopping ??= Promise.allSettled(stopHandlers.map(async (handler) => handler())).then(() =>
    cleanUpAll(),
  );
  return stopping;
}

/**
 * Never settles once the process is stopping. The cleanup makes work that is under way fail, and
 * awaiting this keeps such a failure from being reported.
 */
export function hangIfStopping(): Promise<void> {
  return stopping ? new Promise(() => {}) : Promise.resolve();
}

/**
 * Exits at once if nothing is pending. Left to itself, Node would wait for V8 to finish optimising
 * code that will not run again.
 */
export function exitIfIdle(): void {
  if (process.getActiveResourcesInfo().length === 0) process.exit();
}

export async function stop(code: number): Promise<never> {
  await cleanUp();
  process.exit(code);
}

/**
 * Ends the process as Ctrl-C should. A shell stops a loop only if the command died of the signal,
 * so on a terminal the signal is raised again after the cleanup. It is sent to `pid`, where 0 means
 * the whole process group.
 */
export async function interrupt(pid = process.pid): Promise<never> {
  await cleanUp();
  const { isatty } = await import("node:tty");
  if (process.platform !== "win32" && [0, 1, 2].some((descriptor) => isatty(descriptor))) {
    process.removeAllListeners("SIGINT");
    process.kill(pid, "SIGINT");
  }
  process.exit(128 + constants.signals.SIGINT);
}

export function stopOnSignals(): void {
  process.on("SIGINT", () => void interrupt());
  for (const signal of ["SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
    process.on(signal, () => void stop(128 + constants.signals[signal]));
  }
}
