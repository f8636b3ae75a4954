// For each kind of video file: ffmpeg's options for it, and a check that one is not cut short.
import { decodeLatin1, viewOf } from "../../core/bytes.js";
import type { ReadableFile } from "../../core/system.js";

/**
 * These are fast presets. The codecs' defaults take three or more times as long, and make files
 * that are at most a third smaller.
 *
 * A film in true colour gets about twice the bytes. With fewer, a dark glow breaks into blotches,
 * and faint lines that move leave ghosts.
 */
export const CONTAINERS = {
  mp4: {
    options: "-c:v libx264 -preset veryfast -tune animation -movflags +faststart -f mp4",
    quality: "-crf 19",
    trueColourQuality: "-crf 15 -x264-params aq-mode=3:chroma-qp-offset=-4",
    isWhole: isWholeMp4,
  },
  webm: {
    options:
      "-c:v libvpx-vp9 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen -f webm",
    quality: "-crf 26",
    trueColourQuality: "-crf 16",
    isWhole: isWholeWebm,
  },
};

export type Container = keyof typeof CONTAINERS;

/**
 * An MP4 is a series of boxes, each starting with its length and its type. They must fill the file
 * exactly, and one must be "mdat", which holds the frames.
 */
function isWholeMp4(file: ReadableFile): boolean {
  let at = 0;
  let hasFrames = false;
  while (at + 16 <= file.size) {
    const header = file.read(at, 16);
    const view = viewOf(header);
    // A length of 1 means that the real one follows in 64 bits.
    const length = view.getUint32(0) === 1 ? Number(view.getBigUint64(8)) : view.getUint32(0);
    if (length < 8) return false;
    hasFrames ||= decodeLatin1(header, 4, 8) === "mdat";
    at += length;
  }
  return hasFrames && at === file.size;
}

const EBML_HEADER_ID = 0x1a45dfa3;
const SEGMENT_ID = 0x18538067;

/**
 * A WebM is two elements, each starting with its id and its length (RFC 8794). They must fill the
 * file exactly.
 */
function isWholeWebm(file: ReadableFile): boolean {
  let at = 0;
  for (const id of [EBML_HEADER_ID, SEGMENT_ID]) {
    const header = file.read(at, 12);
    if (header.length < 12 || viewOf(header).getUint32(0) !== id) return false;
    // The length takes one byte, and one more for each zero bit before the first set bit. That set
    // bit is only a marker, and is no part of the value.
    const lengthBytes = Math.clz32(header[4]!) - 23;
    const highBits = header[4]! & (0xff >> lengthBytes);
    const length = header
      .subarray(5, 4 + lengthBytes)
      .reduce((sum, byte) => 256 * sum + byte, highBits);
    at += 4 + lengthBytes + length;
  }
  return at === file.size;
}
