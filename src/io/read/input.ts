// Reads the whole of a file, a pipe or standard input, up to the limit on the size of an input.
import { createReadStream, opendirSync, readFileSync, statSync } from "node:fs";
import { LifeError } from "../../core/errors.js";
import { inputTooLarge, LIMITS } from "../../core/limits.js";
import { isLink, tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";

/** `shownAs` is what an error message calls the file. */
export async function readInput(path: string, shownAs = path): Promise<Uint8Array> {
  if (!tryStat(path) && isLink(path)) {
    throw new LifeError("io", "this link leads to no file", "Mend the link, or remove it.");
  }
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      // A batch sends a folder here when it cannot be read. Opening it throws the reason.
      opendirSync(path).closeSync();
      const remedy = "Name one file in it, or render them all with life batch.";
      throw new LifeError("input", "this is a folder, not a file", remedy);
    }
    if (stats.size > LIMITS.inputBytes) throw inputTooLarge();
    if (stats.isFile()) return readFileSync(path);
    if (path === "/dev/stdin") return await readStream(process.stdin);
    if (!stats.isFIFO()) return await readStream(createReadStream(path));
    const { openPipeToRead } = await import("../files/named-pipe.js");
    return await readStream(openPipeToRead(path));
  } catch (error) {
    throw explainIoError(error, "read it", shownAs);
  }
}

/** Reads an ordinary file, whose size the caller has checked. */
export function readFile(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw explainIoError(error, "read it", path);
  }
}

export async function readStandardInput(): Promise<Uint8Array> {
  try {
    return await readStream(process.stdin);
  } catch (error) {
    throw explainIoError(error, "read it", "standard input");
  }
}

async function readStream(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > LIMITS.inputBytes) throw inputTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
