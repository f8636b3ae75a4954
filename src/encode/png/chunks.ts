// The chunks that a still and an animation share (PNG specification, sections 5 and 11).
import { crc32 } from "node:zlib";
import type { Size } from "../../core/geometry.js";
import type { Palette } from "../../render/colours/palette.js";

export const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
/** Fewer bits would often do, but ffmpeg misreads an animation that has them. */
const [BITS, INDEXED] = [8, 3];

/** All that comes before the pixels of an indexed picture. */
export function indexedHead(
  { width, height }: Size,
  { colours, clear, isSeeThrough }: Pick<Palette, "colours" | "clear" | "isSeeThrough">,
): Buffer {
  const alphas = colours.map((_, index) => (index === clear ? 0 : 0xff));
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", words(width, height), Buffer.of(BITS, INDEXED, 0, 0, 0)),
    chunk("PLTE", Buffer.from(colours.with(clear, [0, 0, 0]).flat())),
    ...(isSeeThrough ? [chunk("tRNS", Buffer.from(alphas))] : []),
  ]);
}

export function chunk(type: string, ...data: Uint8Array[]): Buffer {
  const bytes = Buffer.concat([words(0), Buffer.from(type), ...data, words(0)]);
  bytes.writeUInt32BE(bytes.length - 12);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

export function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, at) => bytes.writeUInt32BE(value, 4 * at));
  return bytes;
}
