import type { Pacer } from "../core/pacer.js";
import { OldFile } from "./old-file.js";
import { StagedFile } from "./staged-file.js";

export type SaveStatus = "written" | "unchanged" | "stale";

/** Small chunks are gathered to this size, to save system calls. */
const WRITE_SIZE = 1 << 16;

/** Streams one file into place, unless it is already just that. With `check`, only compares. */
export async function saveFile(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  { isText, check }: { isText: boolean; check: boolean },
  pacer: Pacer,
): Promise<SaveStatus> {
  const staged = check ? undefined : new StagedFile(path);
  const old = new OldFile(path, isText);
  try {
    for await (const chunk of gathered(chunks)) {
      old.compare(chunk);
      staged?.write(chunk);
    }
    await pacer.lastChance();
    if (old.isSame()) return "unchanged";
    // Windows does not let a file be replaced while it is open.
    old.close();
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
