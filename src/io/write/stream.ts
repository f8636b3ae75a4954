import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import type { Scheduler } from "../../core/scheduler.js";
import { resolveRealPath, tryStat } from "../files/paths.js";
import { explainIoError, isBrokenPipe } from "../files/system-errors.js";

/**
 * Thrown when a pipe's reader has closed it, as `head` does. The command then ends in silence, and
 * with success.
 */
export class BrokenPipeError extends Error {}

/** Writes to standard output (`-`), a device or a pipe, at the reader's pace. */
export async function saveStream(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  scheduler: Scheduler,
): Promise<void> {
  const isStdout = path === "-" || path === "/dev/stdout";
  try {
    const stream = isStdout ? process.stdout : await openStream(resolveRealPath(path), scheduler);
    try {
      await writeAll(stream, chunks);
    } finally {
      if (!isStdout) stream.destroy();
    }
  } catch (error) {
    throw explainWriteError(error, isStdout ? "standard output" : path);
  }
}

export function explainWriteError(error: unknown, streamName: string): unknown {
  return isBrokenPipe(error)
    ? new BrokenPipeError()
    : explainIoError(error, "write it", streamName);
}

async function openStream(path: string, scheduler: Scheduler): Promise<Writable> {
  if (!tryStat(path)?.isFIFO()) return createWriteStream(path, { flags: "a" });
  return (await import("../files/named-pipe.js")).openPipeToWrite(path, scheduler);
}

async function writeAll(stream: Writable, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  // Each write's callback gets the error; without a listener the event would be thrown as well.
  const ignore = () => {};
  stream.on("error", ignore);
  for await (const chunk of chunks) {
    await new Promise<void>((resolve, reject) => {
      stream.write(chunk, (error) => (error ? reject(stream.errored ?? error) : resolve()));
    });
  }
  stream.off("error", ignore);
}
