import { crc32 } from "@exodus/bytes/crc.js";
import {
  areEqual,
  type ByteReader,
  concat,
  Damaged,
  decodeLatin1,
  viewOf,
} from "../../core/bytes.js";
import { LIMITS } from "../../core/limits.js";
import type { System, Zlib } from "../../core/system.js";
import { type PngRow, readPngRows } from "../../formats/picture/png-rows.js";
import { SIGNATURE } from "./chunks.js";

/** The signature, then the header as far as the width and the height. */
const UP_TO_SIZE = 24;

/** zlib's bytes differ between Node builds, so two PNGs are the same when their pixels are. */
export async function samePng(
  old: Uint8Array,
  fresh: Uint8Array,
  system: System,
): Promise<boolean> {
  if (areEqual(old, fresh)) return true;
  if (!areEqual(old.subarray(0, UP_TO_SIZE), fresh.subarray(0, UP_TO_SIZE))) return false;
  const zlib = await system.loadZlib();
  let freshRows = readPngRows(fresh, zlib);
  let wanted: PngRow | undefined;
  try {
    for await (const { x, y, step, pixels } of readPngRows(old, zlib)) {
      // Each pass of an interlaced picture starts from the top again.
      if (wanted && wanted.y > y) {
        await freshRows.return(undefined);
        freshRows = readPngRows(fresh, zlib);
      }
      while (wanted?.y !== y) {
        wanted = (await freshRows.next()).value;
        if (!wanted) return false;
      }
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] !== wanted.pixels[x + at * step]) return false;
      }
    }
    return true;
  } catch {
    // An old file that cannot be read differs.
    return false;
  } finally {
    await freshRows.return(undefined);
  }
}

/** The bytes that come before the compressed ones, in the chunks that have any. */
const PACKED_FROM: Record<string, number | undefined> = { IDAT: 0, fdAT: 4 };
const MAX_UNPACKED = (LIMITS.pictureSide + 1) ** 2;

/** zlib's bytes differ between Node builds, so two APNGs are the same when they are once unpacked. */
export async function sameApng(
  openOld: () => ByteReader,
  fresh: ByteReader,
  _frames: number,
  system: System,
): Promise<boolean> {
  const zlib = await system.loadZlib();
  const old = openOld();
  const [signature] = [await old.take(SIGNATURE.length), await fresh.take(SIGNATURE.length)];
  if (!areEqual(signature, SIGNATURE)) return false;
  for (;;) {
    const [was, is] = [await chunkIn(old), await chunkIn(fresh)];
    if (was.type !== is.type) return false;
    if (
      !areEqual(was.data, is.data) &&
      !areEqual(await unpacked(was, zlib), await unpacked(is, zlib))
    )
      return false;
    if (is.type === "IEND") return true;
  }
}

interface Chunk {
  type: string;
  data: Uint8Array;
}

async function chunkIn(bytes: ByteReader): Promise<Chunk> {
  const body = await bytes.take(4 + viewOf(await bytes.take(4)).getUint32(0));
  if (viewOf(await bytes.take(4)).getUint32(0) !== crc32(body)) throw new Damaged();
  return { type: decodeLatin1(body, 0, 4), data: body.subarray(4) };
}

async function unpacked({ type, data }: Chunk, zlib: Zlib): Promise<Uint8Array> {
  const from = PACKED_FROM[type];
  if (from === undefined) return data;
  try {
    return concat([
      data.subarray(0, from),
      await zlib.inflateWhole(data.subarray(from), MAX_UNPACKED),
    ]);
  } catch {
    throw new Damaged();
  }
}
