import { constants } from "node:os";
import type { ErrorCode } from "../../core/errors.js";
import { cleanUpAll, killChildProcesses } from "../../io/files/cleanup.js";

export const EXIT = { done: 0, failed: 1, usage: 2, stale: 3 } as const;

export function exitCodeOf(code: ErrorCode): number {
  return code === "usage" ? EXIT.usage : EXIT.failed;
}

const cleanUps: (() => void | Promise<void>)[] = [killChildProcesses];

/** Runs before the process ends on a signal or a closed pipe. It must be quick. */
export function beforeStopping(cleanUp: () => void | Promise<void>): void {
  cleanUps.push(cleanUp);
}

let cleaning: Promise<void> | undefined;

function cleanUp(): Promise<void> {
  return (cleaning ??= Promise.allSettled(cleanUps.map(async (each) => each())).then(() =>
    cleanUpAll(),
  ));
}

/** Never settles once the process is stopping, since the work's failure is then of our own making. */
export function unlessStopping(): Promise<void> {
  return cleaning ? new Promise(() => {}) : Promise.resolve();
}

/** Left to itself, Node waits for V8 to finish optimising code that will not run again. */
export function exitIfIdle(): void {
  if (process.getActiveResourcesInfo().length === 0) process.exit();
}

export async function stop(code: number): Promise<never> {
  await cleanUp();
  process.exit(code);
}

/**
 * Ends as Ctrl-C should. A shell stops its loop only if the command died of the signal, so on a
 * terminal the signal is raised again. `whom` is a process id, or 0 for the terminal's whole job.
 */
export async function interrupt(whom = process.pid): Promise<never> {
  await cleanUp();
  const { isatty } = await import("node:tty");
  if (process.platform !== "win32" && [0, 1, 2].some((descriptor) => isatty(descriptor))) {
    process.removeAllListeners("SIGINT");
    process.kill(whom, "SIGINT");
  }
  process.exit(128 + constants.signals.SIGINT);
}

export function stopOnSignals(): void {
  process.on("SIGINT", () => void interrupt());
  for (const signal of ["SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
    process.on(signal, () => void stop(128 + constants.signals[signal]));
  }
}
