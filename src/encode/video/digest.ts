// A video's bytes vary with ffmpeg, so its comment holds a digest of what ffmpeg was given.
// Stored videos are checked against it: what goes into it cannot change.
import { toHex } from "@exodus/bytes/hex.js";
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { encodeUtf8 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Amend, Hash, ReadableFile } from "../../core/system.js";
import type { Film } from "../../render/film/film.js";
import type { YuvFrame } from "./yuv.js";

const PREFIX = "tidy-life:sha256:";
/** It keeps the digest's place, since ffmpeg wants the comment before the first frame. */
export const PLACEHOLDER_DIGEST = PREFIX + "0".repeat(64);
const WINDOW = 1 << 16;

export class Digest {
  /** `hash` is a new SHA-256. */
  constructor(
    { size }: Film,
    private readonly hash: Hash,
  ) {
    hash.update(encodeUtf8(`${size.width}x${size.height}\n`));
  }

  add({ bytes, endsAt }: YuvFrame): void {
    this.hash.update(encodeUtf8(`${Math.round(endsAt * 1000)}\n`)).update(bytes);
  }

  text(): string {
    return PREFIX + toHex(this.hash.digest());
  }
}

export function writeDigest(draft: Parameters<Amend>[0], digest: string): void {
  const at = placeOfDigest(draft);
  if (at !== undefined) return draft.write(at, encodeUtf8(digest));
  const remedy = "Set LIFE_FFMPEG to an ffmpeg that keeps metadata.";
  throw new LifeError("io", "ffmpeg wrote no video with the comment that --check needs", remedy);
}

export function readDigest(file: ReadableFile): string | undefined {
  const at = placeOfDigest(file);
  return at === undefined ? undefined : latin1toString(file.read(at, PLACEHOLDER_DIGEST.length));
}

function placeOfDigest(file: ReadableFile): number | undefined {
  for (let at = 0; at < file.size; at += WINDOW) {
    const found = latin1toString(file.read(at, WINDOW + PREFIX.length)).indexOf(PREFIX);
    if (found >= 0) return at + found;
  }
  return undefined;
}
