// Prints the command's reports and messages on standard output and standard error.
import { writeSync } from "node:fs";
import { explainIoError, isBrokenPipe, systemErrorCode } from "../../io/files/system-errors.js";

/** Every pipe holds at least this much, so writing it does not wait for the reader. */
const MIN_PIPE_BYTES = 4096;

/**
 * Standard output or standard error. The first few kilobytes are written straight to the
 * descriptor, because setting up Node's stream would add to every run's start. Anything more goes
 * through the stream, since a direct write would block on a full pipe, and no signal would be
 * handled meanwhile. On Windows everything does, since only the stream can write UTF-8 to a
 * console.
 */
class StandardStream {
  private directBytesLeft = process.platform === "win32" ? 0 : MIN_PIPE_BYTES;
  private stream: NodeJS.WriteStream | undefined;
  /** Settles when everything that was written so far has been flushed. */
  drained: Promise<void> = Promise.resolve();

  constructor(
    private readonly descriptor: 1 | 2,
    private readonly onError: (error: unknown) => void,
  ) {}

  write(text: string): void {
    let bytes = Buffer.from(text);
    this.directBytesLeft -= bytes.length;
    try {
      while (this.directBytesLeft >= 0 && bytes.length > 0)
        bytes = bytes.subarray(writeSync(this.descriptor, bytes));
    } catch (error) {
      if (systemErrorCode(error) !== "EAGAIN") return this.onError(error);
      this.directBytesLeft = -1;
    }
    if (bytes.length === 0) return;
    // Each write's callback gets the error; without a listener the event would be thrown as well.
    this.stream ??= (this.descriptor === 1 ? process.stdout : process.stderr).on("error", () => {});
    this.drained = new Promise((resolve) => {
      this.stream!.write(bytes, (error) => resolve(error ? this.onError(error) : undefined));
    });
  }
}

let stdoutFailure: unknown;
// A closed pipe is not an error here. Nobody reads the report, but the work and its exit code still
// count.
const stdout = new StandardStream(1, (error) => {
  if (systemErrorCode(error) && !isBrokenPipe(error))
    stdoutFailure ??= explainIoError(error, "write it", "standard output");
});
// If standard error fails there is nowhere to report that, and the work can still be done.
const stderr = new StandardStream(2, () => {});

/** Prints on standard output, which carries only data. */
export function printData(text: string): void {
  stdout.write(text);
}

/** Prints on standard error. */
export function printMessage(text: string): void {
  stderr.write(text);
}

/** Waits until both streams are flushed, and throws if standard output could not be written. */
export async function flushPrinted(): Promise<void> {
  await Promise.all([stdout.drained, stderr.drained]);
  if (stdoutFailure) throw stdoutFailure;
}
