import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import { ioFailure, systemCode } from "./failure.js";

/** The reader went away, as `head` does. That is no failure, and nothing is to be said. */
export class ReaderGone extends Error {}

/** Writes to standard output (`-`), a device or a pipe, at the reader's pace. */
export async function saveStream(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const isStandard = path === "-" || path === "/dev/stdout";
  const stream: Writable = isStandard ? process.stdout : createWriteStream(path, { flags: "a" });
  // Each write's callback gets the error; without a listener the event would be thrown as well.
  const ignore = () => {};
  stream.on("error", ignore);
  try {
    for await (const chunk of chunks) {
      await new Promise<void>((resolve, reject) => {
        stream.write(chunk, (error) => (error ? reject(stream.errored ?? error) : resolve()));
      });
    }
    stream.off("error", ignore);
  } catch (error) {
    if (systemCode(error) === "EPIPE") throw new ReaderGone();
    throw ioFailure(error, "write it", isStandard ? "standard output" : path);
  } finally {
    if (!isStandard) stream.destroy();
  }
}
