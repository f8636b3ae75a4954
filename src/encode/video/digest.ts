// A video's bytes vary with ffmpeg, so its comment holds a digest of what ffmpeg was given.
// Stored videos are checked against it: what goes into it cannot change.
import { createHash } from "node:crypto";
import { bufferOf } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Amend, ReadableFile } from "../../core/workshop.js";
import type { Film } from "../../render/film/film.js";
import type { Picture } from "./yuv.js";

const PREFIX = "tidy-life:sha256:";
/** It keeps the digest's place, since ffmpeg wants the comment before the first frame. */
export const UNKNOWN_DIGEST = PREFIX + "0".repeat(64);
const WINDOW = 1 << 16;

export class Digest {
  private readonly hash = createHash("sha256");

  constructor({ size }: Film) {
    this.hash.update(`${size.width}x${size.height}\n`);
  }

  add({ bytes, endsAt }: Picture): void {
    this.hash.update(`${Math.round(endsAt * 1000)}\n`).update(bytes);
  }

  text(): string {
    return PREFIX + this.hash.digest("hex");
  }
}

export function putDigest(draft: Parameters<Amend>[0], digest: string): void {
  const at = placeOfDigest(draft);
  if (at !== undefined) return draft.write(at, Buffer.from(digest));
  const remedy = "Set LIFE_FFMPEG to an ffmpeg that keeps metadata.";
  throw new LifeError("io", "ffmpeg wrote no video with the comment that --check needs", remedy);
}

export function storedDigest(file: ReadableFile): string | undefined {
  const at = placeOfDigest(file);
  return at === undefined
    ? undefined
    : bufferOf(file.read(at, UNKNOWN_DIGEST.length)).toString("latin1");
}

function placeOfDigest(file: ReadableFile): number | undefined {
  for (let at = 0; at < file.size; at += WINDOW) {
    const found = bufferOf(file.read(at, WINDOW + PREFIX.length)).indexOf(PREFIX);
    if (found >= 0) return at + found;
  }
  return undefined;
}
