// Compares an old PNG or APNG with a new one. Different builds of zlib compress the same pixels to
// different bytes, so the files are compared after they are decompressed.
import { crc32 } from "@exodus/bytes/crc.js";
import {
  areEqual,
  ByteReader,
  concat,
  Damaged,
  decodeLatin1,
  joinChunks,
  viewOf,
} from "../../core/bytes.js";
import { LIMITS } from "../../core/limits.js";
import type { ReadableFile, System, Zlib } from "../../core/system.js";
import { type PngRow, readPngRows } from "../../formats/picture/png-rows.js";
import { SIGNATURE } from "./chunks.js";

/** The length of a PNG's signature and its IHDR chunk as far as the width and the height. */
const BYTES_THROUGH_SIZE = 24;
/** Where the compressed pixels start in the chunks that have any. An fdAT starts with a number. */
const COMPRESSED_DATA_OFFSETS: Record<string, number | undefined> = { IDAT: 0, fdAT: 4 };
/** No frame of ours inflates to more: it has a byte for each pixel, and one more for each row. */
const MAX_INFLATED_BYTES = (LIMITS.pictureSide + 1) ** 2;

interface PngChunk {
  type: string;
  data: Uint8Array;
}

/** Two stills are the same if their pixels are, even if another program has saved the old one. */
export async function isSamePng(
  old: ReadableFile,
  newChunks: AsyncIterable<Uint8Array>,
  system: System,
): Promise<boolean> {
  const newPng = await joinChunks(newChunks);
  let oldPng: Uint8Array;
  try {
    const oldStart = old.read(0, BYTES_THROUGH_SIZE);
    if (!areEqual(oldStart, newPng.subarray(0, BYTES_THROUGH_SIZE))) return false;
    oldPng = old.read(0, old.size);
  } catch {
    // An old file that cannot be read differs.
    return false;
  }
  return areEqual(oldPng, newPng) || haveSamePixels(oldPng, newPng, await system.loadZlib());
}

/** Decodes both pictures a row at a time. The old one may be interlaced, and the new one is not. */
async function haveSamePixels(
  oldPng: Uint8Array,
  newPng: Uint8Array,
  zlib: Zlib,
): Promise<boolean> {
  let newRows = readPngRows(newPng, zlib);
  let newRow: PngRow | undefined;
  try {
    for await (const { x, y, step, pixels } of readPngRows(oldPng, zlib)) {
      // Each pass of an interlaced picture starts from the top again.
      if (newRow && newRow.y > y) {
        await newRows.return(undefined);
        newRows = readPngRows(newPng, zlib);
      }
      while (newRow?.y !== y) {
        newRow = (await newRows.next()).value;
        if (!newRow) return false;
      }
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] !== newRow.pixels[x + at * step]) return false;
      }
    }
    return true;
  } catch {
    // An old file that cannot be decoded differs.
    return false;
  } finally {
    await newRows.return(undefined);
  }
}

/**
 * Two animations are the same if they have the same PNG chunks once the pixels are inflated. Throws
 * `Damaged` if the old one cannot be read.
 */
export async function isSameApng(
  oldBytes: AsyncIterable<Uint8Array>,
  newBytes: AsyncIterable<Uint8Array>,
  system: System,
): Promise<boolean> {
  const zlib = await system.loadZlib();
  const oldReader = new ByteReader(oldBytes);
  const newReader = new ByteReader(newBytes);
  if (!areEqual(await oldReader.take(SIGNATURE.length), SIGNATURE)) return false;
  await newReader.take(SIGNATURE.length);
  for (;;) {
    const oldChunk = await readChunk(oldReader);
    const newChunk = await readChunk(newReader);
    if (oldChunk.type !== newChunk.type) return false;
    const isSame =
      areEqual(oldChunk.data, newChunk.data) ||
      areEqual(await inflateChunk(oldChunk, zlib), await inflateChunk(newChunk, zlib));
    if (!isSame) return false;
    if (newChunk.type === "IEND") return true;
  }
}

async function readChunk(reader: ByteReader): Promise<PngChunk> {
  const length = viewOf(await reader.take(4)).getUint32(0);
  const typeAndData = await reader.take(4 + length);
  const checksum = viewOf(await reader.take(4)).getUint32(0);
  if (checksum !== crc32(typeAndData)) throw new Damaged();
  return { type: decodeLatin1(typeAndData, 0, 4), data: typeAndData.subarray(4) };
}

/** Gives a chunk's data with its compressed part, if it has one, inflated. */
async function inflateChunk({ type, data }: PngChunk, zlib: Zlib): Promise<Uint8Array> {
  const offset = COMPRESSED_DATA_OFFSETS[type];
  if (offset === undefined) return data;
  try {
    const pixels = await zlib.inflateWhole(data.subarray(offset), MAX_INFLATED_BYTES);
    return concat([data.subarray(0, offset), pixels]);
  } catch {
    throw new Damaged();
  }
}
