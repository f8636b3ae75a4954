import { readFileSync, unlinkSync } from "node:fs";
import { joinChunks } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { ReadableFile } from "../../core/system.js";
import { askOldFile } from "../files/open-file.js";
import { isStream, resolveRealPath, tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";
import { type Destination, framePath, listFramesOnDisk } from "./destination.js";
import { OldFile } from "./old-file.js";
import { StagedFile } from "./staged-file.js";
import { saveStream } from "./stream.js";

export interface SaveOptions {
  /** Only compare with what is there. */
  check: boolean;
  isText: boolean;
  frames: number;
  /**
   * Write nothing to a stream until the output is complete, because it may still fail a limit on
   * its size.
   */
  holdsBack: boolean;
  /** Present when each chunk is a whole picture, to compare two of them. */
  samePicture?: SamePicture;
  sameFilm?: SameFilm;
  /** For a file that says what it was made from: whether that is this output. No chunk is needed. */
  isHeldBy?: (old: ReadableFile) => Promise<boolean>;
}

export async function save(
  destination: Destination,
  chunks: AsyncIterable<Uint8Array>,
  { check, isText, frames, holdsBack, samePicture, sameFilm, isHeldBy }: SaveOptions,
  scheduler: Scheduler,
): Promise<SaveStatus> {
  const { path, numbering } = destination;
  if (!numbering && (path === "-" || isStream(path))) {
    if (check)
      throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
    await saveStream(path, holdsBack ? inOnePiece(chunks) : chunks, scheduler);
    return "written";
  }
  if (samePicture)
    return savePictures(destination, chunks, { same: samePicture, check }, scheduler);
  if (isHeldBy && (await askOldFile(path, isHeldBy))) return "unchanged";
  if (isHeldBy && check) return "stale";
  return saveFile(path, chunks, { isText, check, frames, sameFilm }, scheduler);
}

async function* inOnePiece(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joinChunks(chunks);
}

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
  scheduler: Scheduler,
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
          scheduler,
        );
    }
    await scheduler.checkAborted();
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
  scheduler: Scheduler,
): Promise<boolean> {
  return askOldFile(path, (old) => {
    async function* whole(): AsyncGenerator<Uint8Array> {
      yield* old.chunks(scheduler, fresh.matched);
      yield fresh.chunk;
      yield* fresh.rest;
    }
    return sameFilm(() => old.chunks(scheduler), { chunks: whole(), frames: fresh.frames });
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

export type SamePicture = (old: Uint8Array, fresh: Uint8Array) => Promise<boolean>;

/**
 * Saves whole PNG files: a still, or a numbered sequence. None is put in place until all are made,
 * so a failed run leaves the old sequence whole.
 */
export async function savePictures(
  destination: Destination,
  pictures: AsyncIterable<Uint8Array>,
  { same, check }: { same: SamePicture; check: boolean },
  scheduler: Scheduler,
): Promise<SaveStatus> {
  const { numbering } = destination;
  const staged: StagedFile[] = [];
  let [count, differs] = [0, false];
  try {
    for await (const picture of pictures) {
      const path = numbering ? framePath(numbering, ++count) : destination.path;
      const old = contentOf(resolveRealPath(path));
      if (old && (await same(old, picture))) continue;
      differs = true;
      if (check) continue;
      const file = new StagedFile(path);
      staged.push(file);
      file.write(picture);
      file.close();
    }
    await scheduler.checkAborted();
    const leftovers = numbering
      ? listFramesOnDisk(numbering).filter((number) => number > count)
      : [];
    if (!differs && leftovers.length === 0) return "unchanged";
    if (check) return "stale";
    for (const file of staged) file.commit();
    for (const number of leftovers) unlinkSync(framePath(numbering!, number));
    return "written";
  } catch (error) {
    throw explainIoError(error, "write it", destination.path);
  } finally {
    for (const file of staged) file.discard();
  }
}

function contentOf(path: string): Uint8Array | undefined {
  try {
    return tryStat(path)?.isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
