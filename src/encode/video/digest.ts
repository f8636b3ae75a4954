// A video's bytes vary with the build of ffmpeg, so they cannot tell whether a video is up to date.
// Its comment therefore holds a digest of what ffmpeg was given: the size, and then each frame's
// end time and pixels. Videos from earlier releases are checked against this digest, so what goes
// into it must never change. See core/compat.ts.
import { toHex } from "@exodus/bytes/hex.js";
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { encodeUtf8 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Amend, Hash, ReadableFile } from "../../core/system.js";
import type { AnyFilm } from "../../render/film/film.js";
import type { YuvFrame } from "./yuv.js";

const PREFIX = "tidy-life:sha256:";
/**
 * ffmpeg wants the comment before the first frame, when the digest is not yet known. So it is given
 * this, and `writeDigest` overwrites it in the finished file.
 */
export const PLACEHOLDER_DIGEST = PREFIX + "0".repeat(64);
/** A file is searched for the digest this many bytes at a time. */
const SEARCH_BYTES = 1 << 16;

export class Digest {
  /** `hash` is a new SHA-256. */
  constructor(
    { size }: AnyFilm,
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
  const at = findDigest(draft);
  if (at !== undefined) return draft.write(at, encodeUtf8(digest));
  const remedy = "Set LIFE_FFMPEG to an ffmpeg that keeps metadata.";
  throw new LifeError("io", "ffmpeg wrote no video with the comment that --check needs", remedy);
}

export function readDigest(file: ReadableFile): string | undefined {
  const at = findDigest(file);
  return at === undefined ? undefined : latin1toString(file.read(at, PLACEHOLDER_DIGEST.length));
}

function findDigest(file: ReadableFile): number | undefined {
  for (let at = 0; at < file.size; at += SEARCH_BYTES) {
    const found = latin1toString(file.read(at, SEARCH_BYTES + PREFIX.length)).indexOf(PREFIX);
    if (found >= 0) return at + found;
  }
  return undefined;
}
