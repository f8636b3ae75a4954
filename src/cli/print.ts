import { writeSync } from "node:fs";
import { ioFailure, systemCode } from "../io/failure.js";

// Written straight to the descriptors: setting up Node's streams would add to every run's start.

const FULL_PIPE_PAUSE = new Int32Array(new SharedArrayBuffer(4));

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      if (systemCode(error) !== "EAGAIN") throw error;
      Atomics.wait(FULL_PIPE_PAUSE, 0, 0, 5);
    }
  }
}

/** Standard output carries only data. */
export function printData(text: string): void {
  try {
    writeAll(1, text);
  } catch (error) {
    // With its reader gone a report is not wanted, but the work and its exit code still are.
    if (systemCode(error) !== "EPIPE") throw ioFailure(error, "write it", "standard output");
  }
}

export function printNotice(text: string): void {
  try {
    writeAll(2, text);
  } catch {
    // With standard error gone there is nowhere to say so, and the work can still be done.
  }
}
