import { joined } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import type { Destination } from "./destination.js";
import { isStream } from "./same-file.js";
import { saveFile, type SaveStatus } from "./save-file.js";
import { type SamePicture, savePictures } from "./save-pictures.js";
import { saveStream } from "./save-stream.js";

export interface SaveOptions {
  /** Only compare with what is there. */
  check: boolean;
  isText: boolean;
  /**
   * Write nothing to a stream until the output is complete, because it may still fail a limit on
   * its size.
   */
  holdsBack: boolean;
  /** Present when each chunk is a whole picture, to compare two of them. */
  same: SamePicture | undefined;
}

export async function save(
  destination: Destination,
  chunks: AsyncIterable<Uint8Array>,
  { check, isText, holdsBack, same }: SaveOptions,
  pacer: Pacer,
): Promise<SaveStatus> {
  const { path, numbering } = destination;
  if (!numbering && (path === "-" || isStream(path))) {
    if (check)
      throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
    await saveStream(path, holdsBack ? inOnePiece(chunks) : chunks, pacer);
    return "written";
  }
  if (same) return savePictures(destination, chunks, { same, check }, pacer);
  return saveFile(path, chunks, { isText, check }, pacer);
}

async function* inOnePiece(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joined(chunks);
}
