import type { Pacer } from "../core/pacer.js";
import { OldFile } from "./old-file.js";
import { askOldFile } from "./open-file.js";
import { StagedFile } from "./staged-file.js";

/** An output format's `sameFilm`, given its system. */
export type SameFilm = (
  old: () => AsyncIterable<Uint8Array>,
  fresh: { chunks: AsyncIterable<Uint8Array>; frames: number },
) => Promise<boolean>;

export type SaveStatus = "written" | "unchanged" | "stale";

/** Small chunks are gathered to this size, to save system calls. */
const WRITE_SIZE = 1 << 16;

/** Streams one file into place, unless it is already just that. With `check`, only compares. */
export async function saveFile(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  {
    isText,
    check,
    frames,
    sameFilm,
  }: { isText: boolean; check: boolean; frames: number; sameFilm?: SameFilm },
  pacer: Pacer,
): Promise<SaveStatus> {
  const staged = check ? undefined : new StagedFile(path);
  const old = new OldFile(path, isText);
  async function* written(): AsyncGenerator<Uint8Array> {
    for await (const chunk of gathered(chunks)) {
      staged?.write(chunk);
      yield chunk;
    }
  }
  try {
    const fresh = written();
    let matched = 0;
    let playsSame: boolean | undefined;
    for await (const chunk of fresh) {
      if (old.compare(chunk)) matched += chunk.length;
      else if (sameFilm)
        playsSame ??= await isSameFilm(
          path,
          { matched, chunk, rest: fresh, frames },
          sameFilm,
          pacer,
        );
    }
    await pacer.lastChance();
    if (playsSame || old.isSame()) return "unchanged";
    // Windows does not let a file be replaced while it is open.
    old.close();
    staged?.commit();
    return check ? "stale" : "written";
  } finally {
    old.close();
    staged?.discard();
  }
}

/** Nothing is decoded until the bytes differ. The fresh ones before that are then read from the old file. */
function isSameFilm(
  path: string,
  fresh: { matched: number; chunk: Uint8Array; rest: AsyncIterable<Uint8Array>; frames: number },
  sameFilm: SameFilm,
  pacer: Pacer,
): Promise<boolean> {
  return askOldFile(path, (old) => {
    async function* whole(): AsyncGenerator<Uint8Array> {
      yield* old.chunks(pacer, fresh.matched);
      yield fresh.chunk;
      yield* fresh.rest;
    }
    return sameFilm(() => old.chunks(pacer), { chunks: whole(), frames: fresh.frames });
  });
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
