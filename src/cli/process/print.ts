import { writeSync } from "node:fs";
import { explainIoError, isBrokenPipe, systemErrorCode } from "../../io/files/system-errors.js";

/** Any pipe holds this much, so writing it does not wait for the reader. */
const MIN_PIPE = 4096;

/**
 * Standard output or error. A short report goes straight to the descriptor, because setting up
 * Node's stream would add to every run's start. The stream takes the rest: it never blocks on a
 * full pipe, where no signal would get through, and only it can write UTF-8 to a Windows console.
 */
class Outlet {
  private directLeft = process.platform === "win32" ? 0 : MIN_PIPE;
  private stream: NodeJS.WriteStream | undefined;
  /** Settles when all that was given so far has been taken. */
  drained: Promise<void> = Promise.resolve();

  constructor(
    private readonly descriptor: 1 | 2,
    private readonly onError: (error: unknown) => void,
  ) {}

  write(text: string): void {
    let bytes = Buffer.from(text);
    this.directLeft -= bytes.length;
    try {
      while (this.directLeft >= 0 && bytes.length > 0)
        bytes = bytes.subarray(writeSync(this.descriptor, bytes));
    } catch (error) {
      if (systemErrorCode(error) !== "EAGAIN") return this.onError(error);
      this.directLeft = -1;
    }
    if (bytes.length === 0) return;
    // Each write's callback gets the error; without a listener the event would be thrown as well.
    this.stream ??= (this.descriptor === 1 ? process.stdout : process.stderr).on("error", () => {});
    this.drained = new Promise((resolve) => {
      this.stream!.write(bytes, (error) => resolve(error ? this.onError(error) : undefined));
    });
  }
}

let dataFailure: unknown;
// A closed pipe is ignored here: nobody reads the report, but the work and its exit code still
// count.
const data = new Outlet(1, (error) => {
  if (systemErrorCode(error) && !isBrokenPipe(error))
    dataFailure ??= explainIoError(error, "write it", "standard output");
});
// With standard error gone there is nowhere to say so, and the work can still be done.
const messages = new Outlet(2, () => {});

/** Standard output carries only data. */
export function printData(text: string): void {
  data.write(text);
}

export function printMessage(text: string): void {
  messages.write(text);
}

/** Waits for the readers, and throws if standard output could not be written. */
export async function printed(): Promise<void> {
  await Promise.all([data.drained, messages.drained]);
  if (dataFailure) throw dataFailure;
}
