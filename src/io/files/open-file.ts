import { closeSync, fstatSync, openSync, readSync, writeSync } from "node:fs";
import type { Scheduler } from "../../core/scheduler.js";
import type { ReadableFile } from "../../core/system.js";
import { resolveRealPath, tryStat } from "./paths.js";
import { explainIoError } from "./system-errors.js";

const CHUNK_SIZE = 1 << 16;

/** A file that is read, or amended, at any place. */
export class OpenFile implements ReadableFile {
  readonly size: number;
  private readonly descriptor: number;

  constructor(path: string, flags: "r" | "r+") {
    this.descriptor = openSync(path, flags);
    this.size = fstatSync(this.descriptor).size;
  }

  read(at: number, length: number, into = Buffer.allocUnsafe(length)): Buffer {
    let filled = 0;
    // A read may give fewer bytes than it was asked for.
    for (let count = -1; count !== 0 && filled < length; filled += count)
      count = readSync(this.descriptor, into, filled, length - filled, at + filled);
    return into.subarray(0, filled);
  }

  write(at: number, bytes: Uint8Array): void {
    writeSync(this.descriptor, bytes, 0, bytes.length, at);
  }

  /** Each is valid until the next. */
  async *chunks(scheduler: Scheduler, end = this.size): AsyncGenerator<Uint8Array> {
    const buffer = Buffer.allocUnsafe(CHUNK_SIZE);
    for (let at = 0; at < end; at += CHUNK_SIZE) {
      yield this.read(at, Math.min(CHUNK_SIZE, end - at), buffer);
      if (scheduler.due) await scheduler.yield();
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Puts a question to an old output. One that is missing or cannot be opened gets a no. */
export async function askOldFile(
  path: string,
  question: (old: OpenFile) => Promise<boolean>,
): Promise<boolean> {
  const old = openOld(path);
  try {
    return old !== undefined && (await question(old));
  } catch (error) {
    throw explainIoError(error, "read it", path);
  } finally {
    old?.close();
  }
}

/** Undefined if it is missing, is no plain file, or cannot be opened. */
export function openOld(path: string): OpenFile | undefined {
  const file = resolveRealPath(path);
  try {
    return tryStat(file)?.isFile() ? new OpenFile(file, "r") : undefined;
  } catch {
    return undefined;
  }
}
