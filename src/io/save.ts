import { basename } from "node:path";
import { joined } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Encoded } from "../encode/outputs.js";
import type { Settings } from "../options/settings.js";
import { saveFile, type SaveStatus } from "./save-file.js";
import { savePictures } from "./save-pictures.js";
import { saveStream } from "./save-stream.js";
import type { Source } from "./source.js";
import { identityOf, isStream } from "./stat.js";
import { frameNumber, framePath, type Target } from "./target.js";

export async function save(
  target: Target,
  { chunks, same }: Encoded,
  { check = false, maxBytes }: Settings,
): Promise<SaveStatus> {
  const { path, numbering } = target;
  if (!numbering && (path === "-" || isStream(path))) {
    if (check)
      throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
    await saveStream(path, maxBytes === undefined ? chunks : heldBack(chunks));
    return "written";
  }
  return same ? savePictures(target, chunks, same, check) : saveFile(path, chunks, check);
}

/** What has gone down a stream cannot be taken back, so under a size limit nothing goes early. */
async function* heldBack(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joined(chunks);
}

export function refuseToOverwrite(source: Source, { path, numbering }: Target): void {
  // Standard input may be a file that the shell opened.
  const inputPath = source.kind === "stdin" ? "/dev/stdin" : source.path;
  const input = inputPath && identityOf(inputPath);
  if (!input || path === "-") return;
  const number = numbering && frameNumber(numbering, basename(inputPath));
  if (identityOf(number ? framePath(numbering, number) : path) === input) throw outputIsInput(path);
}

export function outputIsInput(path: string): LifeError {
  return new LifeError(
    "input",
    "the output would overwrite the input",
    "Choose another name with --out.",
    { file: path },
  );
}
