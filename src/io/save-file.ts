import { closeSync, openSync, readSync } from "node:fs";
import { StagedFile } from "./staged-file.js";
import { statOf } from "./stat.js";

export type SaveStatus = "written" | "unchanged" | "stale";

/** Small chunks are gathered to about this size, to save system calls. */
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
  let pieces: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    length += chunk.length;
    if (length < WRITE_SIZE) continue;
    yield Buffer.concat(pieces);
    [pieces, length] = [[], 0];
  }
  yield Buffer.concat(pieces);
}

/** Reads along an existing output for as long as it matches. One that cannot be read differs. */
class OldFile {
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
    const buffer = Buffer.allocUnsafe(length);
    try {
      return buffer.subarray(0, readSync(this.descriptor!, buffer));
    } catch {
      return undefined;
    }
  }
}
