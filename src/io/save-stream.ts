import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import type { Pacer } from "../core/pacer.js";
import { ioFailure, isBrokenPipe } from "./failure.js";
import { realPathOf } from "./same-file.js";
import { statOf } from "./stat.js";

/**
 * The pipe's reader has closed it, as `head` does. The command then ends in silence, with success.
 */
export class ReaderGone extends Error {}

/** Writes to standard output (`-`), a device or a pipe, at the reader's pace. */
export async function saveStream(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  pacer: Pacer,
): Promise<void> {
  const isStandard = path === "-" || path === "/dev/stdout";
  try {
    const stream = isStandard ? process.stdout : await opened(realPathOf(path), pacer);
    try {
      await writeAll(stream, chunks);
    } finally {
      if (!isStandard) stream.destroy();
    }
  } catch (error) {
    throw writeFailure(error, isStandard ? "standard output" : path);
  }
}

export function writeFailure(error: unknown, stream: string): unknown {
  return isBrokenPipe(error) ? new ReaderGone() : ioFailure(error, "write it", stream);
}

async function opened(path: string, pacer: Pacer): Promise<Writable> {
  if (!statOf(path)?.isFIFO()) return createWriteStream(path, { flags: "a" });
  return (await import("./pipe.js")).pipeToWrite(path, pacer);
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
