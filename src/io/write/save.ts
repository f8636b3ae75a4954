// Saves an output, which is one file or a numbered sequence of files. Each file takes this path:
//
//   chunks --+--> temporary file ------------+--> differs: rename it over the old file
//            +--> compare with the old file -+--> matches: delete it, and keep the old file
//
// Nothing is renamed until every file has been made, so a run that fails leaves the old output
// whole. With --check there is no temporary file, and only the comparison is made.
import { unlinkSync } from "node:fs";
import { joinChunks } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Scheduler } from "../../core/scheduler.js";
import { isStream } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";
import { type Destination, framePath, listFramesOnDisk } from "./destination.js";
import { OldFile, type OldFileMatcher } from "./old-file.js";
import { StagedFile } from "./staged-file.js";
import { saveStream } from "./stream.js";

export interface SaveOptions {
  /** Only compare the output with what is on disk, and write nothing. */
  check: boolean;
  isText: boolean;
  /** Each chunk is a whole file, and not a piece of one. */
  chunksAreFiles: boolean;
  /** The output may still fail a limit on its size, so a stream gets nothing until it is whole. */
  hasSizeLimit: boolean;
  /** Lets an old file be kept although its bytes differ. */
  matchesOldFile: OldFileMatcher | undefined;
  /**
   * Ask `matchesOldFile` before anything is written, and not at the first byte that differs. This
   * is possible only if asking does not use the chunks up: either they are whole files, which can
   * be read twice, or the format does not read them.
   */
  asksBeforeWriting: boolean;
}

/** "stale" is what --check reports in place of "written". */
export type SaveStatus = "written" | "unchanged" | "stale";

interface NewFile {
  path: string;
  chunks: AsyncIterable<Uint8Array>;
}

/** Small chunks are joined into writes of up to this size, to save system calls. */
const WRITE_BYTES = 1 << 16;

export async function save(
  destination: Destination,
  chunks: AsyncIterable<Uint8Array>,
  options: SaveOptions,
  scheduler: Scheduler,
): Promise<SaveStatus> {
  const { path, numbering } = destination;
  if (numbering || !(path === "-" || isStream(path))) {
    const files = options.chunksAreFiles ? splitIntoFiles(destination, chunks) : [{ path, chunks }];
    return saveFiles(destination, files, options, scheduler);
  }
  if (options.check)
    throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
  await saveStream(path, options.hasSizeLimit ? bufferWhole(chunks) : chunks, scheduler);
  return "written";
}

async function saveFiles(
  destination: Destination,
  files: AsyncIterable<NewFile> | NewFile[],
  options: SaveOptions,
  scheduler: Scheduler,
): Promise<SaveStatus> {
  const replacements: StagedFile[] = [];
  let count = 0;
  let anyDiffers = false;
  try {
    for await (const file of files) {
      count++;
      const { differs, replacement } = await compareAndStage(file, options, scheduler);
      anyDiffers ||= differs;
      if (replacement) replacements.push(replacement);
    }
    await scheduler.checkAborted();
    const surplus = listSurplusFrames(destination, count);
    if (!anyDiffers && surplus.length === 0) return "unchanged";
    if (options.check) return "stale";
    for (const replacement of replacements) replacement.commit();
    for (const path of surplus) removeFile(path);
    return "written";
  } finally {
    for (const replacement of replacements) replacement.discard();
  }
}

/** Gives a replacement for the old file if the new one differs, unless it is only checking. */
async function compareAndStage(
  { path, chunks }: NewFile,
  { check, isText, matchesOldFile, asksBeforeWriting }: SaveOptions,
  scheduler: Scheduler,
): Promise<{ differs: boolean; replacement?: StagedFile }> {
  const old = new OldFile(path, scheduler);
  let staged: StagedFile | undefined;
  try {
    if (asksBeforeWriting) {
      if (await old.askFormat(matchesOldFile, chunks)) return { differs: false };
      if (check) return { differs: true };
    }
    if (!check) staged = new StagedFile(path);
    const written = copyTo(staged, joinSmallChunks(chunks));
    if (await old.compare(written, isText, asksBeforeWriting ? undefined : matchesOldFile)) {
      staged?.discard();
      return { differs: false };
    }
    // A long sequence would run out of descriptors if its files stayed open.
    staged?.close();
    return { differs: true, replacement: staged };
  } catch (error) {
    staged?.discard();
    throw error;
  } finally {
    // Windows does not let a file be replaced while it is open.
    old.close();
  }
}

/** Makes a file of each chunk. The `chunks` of such a file can be read more than once. */
async function* splitIntoFiles(
  { path, numbering }: Destination,
  contents: AsyncIterable<Uint8Array>,
): AsyncGenerator<NewFile> {
  let number = 0;
  for await (const content of contents) {
    number++;
    yield {
      path: numbering ? framePath(numbering, number) : path,
      chunks: {
        async *[Symbol.asyncIterator]() {
          yield content;
        },
      },
    };
  }
}

/** Lists the paths of the frames that an earlier, longer sequence has left after frame `count`. */
function listSurplusFrames({ numbering }: Destination, count: number): string[] {
  if (!numbering) return [];
  return listFramesOnDisk(numbering)
    .filter((number) => number > count)
    .map((number) => framePath(numbering, number));
}

export function removeFile(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    throw explainIoError(error, "remove it", path);
  }
}

/** Passes the chunks on, and writes each to the file on the way. */
async function* copyTo(
  file: StagedFile | undefined,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    file?.write(chunk);
    yield chunk;
  }
}

async function* joinSmallChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(WRITE_BYTES);
  let length = 0;
  for await (const chunk of chunks) {
    if (length + chunk.length > WRITE_BYTES) {
      yield buffer.subarray(0, length);
      length = 0;
    }
    if (chunk.length > WRITE_BYTES) yield chunk;
    else {
      buffer.set(chunk, length);
      length += chunk.length;
    }
  }
  yield buffer.subarray(0, length);
}

async function* bufferWhole(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joinChunks(chunks);
}
