import { decodeLatin1, viewOf } from "../../core/bytes.js";
import type { ReadableFile } from "../../core/system.js";

/** The codecs' default efforts take three or more times as long, for files up to a third smaller. */
export const CONTAINERS = {
  mp4: {
    options: "-c:v libx264 -crf 19 -preset veryfast -tune animation -movflags +faststart -f mp4",
    isWhole: isWholeMp4,
  },
  webm: {
    options:
      "-c:v libvpx-vp9 -crf 26 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen -f webm",
    isWhole: isWholeWebm,
  },
};

export type Container = keyof typeof CONTAINERS;

/** It is a row of boxes, each led by its length and its type, and one of them has the frames. */
function isWholeMp4(file: ReadableFile): boolean {
  let [at, hasFrames] = [0, false];
  while (at + 16 <= file.size) {
    const head = file.read(at, 16);
    const view = viewOf(head);
    // A length of 1 means that the real one follows in 64 bits.
    const length = view.getUint32(0) === 1 ? Number(view.getBigUint64(8)) : view.getUint32(0);
    if (length < 8) return false;
    hasFrames ||= decodeLatin1(head, 4, 8) === "mdat";
    at += length;
  }
  return hasFrames && at === file.size;
}

const EBML_HEADER = 0x1a45dfa3;
const SEGMENT = 0x18538067;

/** It is two elements, each led by its id and its length (RFC 8794). */
function isWholeWebm(file: ReadableFile): boolean {
  let at = 0;
  for (const id of [EBML_HEADER, SEGMENT]) {
    const head = file.read(at, 12);
    if (head.length < 12 || viewOf(head).getUint32(0) !== id) return false;
    // The first bit that is set ends the count of the length's bytes, and is no part of it.
    const bytes = Math.clz32(head[4]!) - 23;
    const rest = head.subarray(5, 4 + bytes);
    at += 4 + bytes + rest.reduce((sum, byte) => 256 * sum + byte, head[4]! & (0xff >> bytes));
  }
  return at === file.size;
}
