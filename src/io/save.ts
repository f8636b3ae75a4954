import { joined } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import { type Encoded, OUTPUTS } from "../encode/outputs.js";
import type { Settings } from "../app/options/settings.js";
import { isStream } from "./same-file.js";
import { saveFile, type SaveStatus } from "./save-file.js";
import { savePictures } from "./save-pictures.js";
import { saveStream } from "./save-stream.js";
import type { Target } from "../app/target.js";

export async function save(
  target: Target,
  { chunks, same }: Encoded,
  { check = false, maxBytes }: Settings,
  pacer: Pacer,
): Promise<SaveStatus> {
  const { path, numbering, format } = target;
  if (!numbering && (path === "-" || isStream(path))) {
    if (check)
      throw new LifeError("usage", "--check needs a file to compare with", "Name one with --out.");
    await saveStream(path, maxBytes === undefined ? chunks : heldBack(chunks), pacer);
    return "written";
  }
  if (same) return savePictures(target, chunks, { same, check }, pacer);
  return saveFile(path, chunks, { isText: !OUTPUTS[format].isPicture, check }, pacer);
}

/** What has gone down a stream cannot be taken back, so under a size limit nothing goes early. */
async function* heldBack(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield await joined(chunks);
}
