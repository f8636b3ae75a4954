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
import { SIGNATURE } from "./chunks.js";

/** The bytes that come before the compressed ones, in the chunks that have any. */
const PACKED_FROM: Record<string, number | undefined> = { IDAT: 0, fdAT: 4 };
const MOST_UNPACKED = (LIMITS.pictureSide + 1) ** 2;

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
      await zlib.inflateWhole(data.subarray(from), MOST_UNPACKED),
    ]);
  } catch {
    throw new Damaged();
  }
}
