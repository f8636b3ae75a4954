import { closeSync, openSync, readSync } from "node:fs";
import { Scratch } from "../core/bytes.js";
import { StagedFile } from "./staged-file.js";
import { statOf } from "./stat.js";

export type SaveStatus = "written" | "unchanged" | "stale";

/** Small chunks are gathered to this size, to save system calls. */
const WRITE_SIZE = 1 << 16;

/** Streams one file into place, unless it is already just that. With `check`, only compares. */
export async function saveFile(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  check: boolean,
): Promise<SaveStatus> {
  const staged = check ? undefined : new StagedFile(path);
  const old = new OldFile(path);
  try {
    for await (const chunk of gathered(chunks)) {
      old.compare(chunk);
      staged?.write(chunk);
    }
    if (old.isSame()) return "unchanged";
    staged?.commit();
    return check ? "stale" : "written";
  } finally {
    old.close();
    staged?.discard();
  }
}

async function* gathered(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(WRITE_SIZE);
  let length = 0;
  for await (const chunk of chunks) {
    if (length + chunk.length > WRITE_SIZE) {
      yield buffer.subarray(0, length);
      length = 0;
    }
    if (chunk.length > WRITE_SIZE) yield chunk;
    else {
      buffer.set(chunk, length);
      length += chunk.length;
    }
  }
  yield buffer.subarray(0, length);
}

/** Reads along an existing output for as long as it matches. One that cannot be read differs. */
class OldFile {
  private readonly scratch = new Scratch();
  private descriptor: number | undefined;

  constructor(path: string) {
    try {
      if (statOf(path)?.isFile()) this.descriptor = openSync(path, "r");
    } catch {
      this.descriptor = undefined;
    }
  }

  compare(chunk: Uint8Array): void {
    if (this.descriptor !== undefined && !this.next(chunk.length)?.equals(chunk)) this.close();
  }

  isSame(): boolean {
    return this.descriptor !== undefined && this.next(1)?.length === 0;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private next(length: number): Buffer | undefined {
    const buffer = this.scratch.take(length);
    try {
      return buffer.subarray(0, readSync(this.descriptor!, buffer));
    } catch {
      return undefined;
    }
  }
}
