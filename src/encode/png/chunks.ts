// Writes the chunks that a still and an animation share (PNG specification, sections 5 and 11).
import { crc32 } from "@exodus/bytes/crc.js";
import { concat, encodeUtf8, viewOf } from "../../core/bytes.js";
import type { Size } from "../../core/geometry.js";
import type { Palette } from "../../render/colours/palette.js";

export const SIGNATURE = Uint8Array.of(0x89, ...encodeUtf8("PNG\r\n\x1a\n"));
/** Fewer bits per pixel would often do, but ffmpeg misreads an animation that has fewer. */
const BIT_DEPTH = 8;
const INDEXED_COLOUR = 3;
const TRUE_COLOUR_WITH_ALPHA = 6;

/** Writes all that comes before the pixels of a picture with a palette. */
export function writeIndexedHeader(
  size: Size,
  {
    colours,
    transparent,
    hasTransparency,
  }: Pick<Palette, "colours" | "transparent" | "hasTransparency">,
): Uint8Array {
  const alphas = colours.map((_, index) => (index === transparent ? 0 : 0xff));
  return concat([
    writeHeader(size, INDEXED_COLOUR),
    writeChunk("PLTE", Uint8Array.from(colours.with(transparent, [0, 0, 0]).flat())),
    ...(hasTransparency ? [writeChunk("tRNS", Uint8Array.from(alphas))] : []),
  ]);
}

/** The same for a picture in true colour. */
export function writeRgbaHeader(size: Size): Uint8Array {
  return writeHeader(size, TRUE_COLOUR_WITH_ALPHA);
}

function writeHeader({ width, height }: Size, colourType: number): Uint8Array {
  const format = Uint8Array.of(BIT_DEPTH, colourType, 0, 0, 0);
  return concat([SIGNATURE, writeChunk("IHDR", uint32Bytes(width, height), format)]);
}

/** A chunk is the length of its data, its type, the data, and a checksum of the type and data. */
export function writeChunk(type: string, ...data: Uint8Array[]): Uint8Array {
  const bytes = concat([uint32Bytes(0), encodeUtf8(type), ...data, uint32Bytes(0)]);
  viewOf(bytes).setUint32(0, bytes.length - 12);
  viewOf(bytes).setUint32(bytes.length - 4, crc32(bytes.subarray(4, -4)));
  return bytes;
}

/** Writes each value as a big-endian integer of four bytes. */
export function uint32Bytes(...values: number[]): Uint8Array {
  const bytes = new Uint8Array(4 * values.length);
  values.forEach((value, at) => viewOf(bytes).setUint32(4 * at, value));
  return bytes;
}
