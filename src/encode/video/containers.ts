import { bufferOf } from "../../core/bytes.js";
import type { ReadableFile } from "../../core/workshop.js";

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
    const head = bufferOf(file.read(at, 16));
    // A length of 1 means that the real one follows in 64 bits.
    const length =
      head.readUInt32BE() === 1 ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE();
    if (length < 8) return false;
    hasFrames ||= head.toString("latin1", 4, 8) === "mdat";
    at += length;
  }
  return hasFrames && at === file.size;
}

const [EBML_HEADER, SEGMENT] = ["1a45dfa3", "18538067"];

/** It is two elements, each led by its id and its length (RFC 8794). */
function isWholeWebm(file: ReadableFile): boolean {
  let at = 0;
  for (const id of [EBML_HEADER, SEGMENT]) {
    const head = bufferOf(file.read(at, 12));
    if (head.length < 12 || head.toString("hex", 0, 4) !== id) return false;
    // The first bit that is set ends the count of the length's bytes, and is no part of it.
    const bytes = Math.clz32(head[4]!) - 23;
    const rest = head.subarray(5, 4 + bytes);
    at += 4 + bytes + rest.reduce((sum, byte) => 256 * sum + byte, head[4]! & (0xff >> bytes));
  }
  return at === file.size;
}
