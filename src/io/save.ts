import { joinChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import type { ReadableFile } from "../core/system.js";
import type { Destination } from "./destination.js";
import { askOldFile } from "./open-file.js";
import { isStream } from "./same-file.js";
import { type SameFilm, saveFile, type SaveStatus } from "./save-file.js";
import { type SamePicture, savePictures } from "./save-pictures.js";
import { saveStream } from "./save-stream.js";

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
  pacer: Pacer,
): Promise<SaveStatus> {
  const { path, numbering } = destination;
  if (!numbering && (path === "-" || isStream(path))) {
    if (check)
      throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
    await saveStream(path, holdsBack ? inOnePiece(chunks) : chunks, pacer);
    return "written";
  }
  if (samePicture) return savePictures(destination, chunks, { same: samePicture, check }, pacer);
  if (isHeldBy && (await askOldFile(path, isHeldBy))) return "unchanged";
  if (isHeldBy && check) return "stale";
  return saveFile(path, chunks, { isText, check, frames, sameFilm }, pacer);
}

async function* inOnePiece(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joinChunks(chunks);
}
