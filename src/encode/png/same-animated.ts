import { crc32, inflateSync } from "node:zlib";
import { type ByteReader, Damaged } from "../../core/byte-reader.js";
import { LIMITS } from "../../core/limits.js";
import { SIGNATURE } from "./chunks.js";

/** The bytes that come before the compressed ones, in the chunks that have any. */
const PACKED_FROM: Record<string, number | undefined> = { IDAT: 0, fdAT: 4 };
const MOST_UNPACKED = (LIMITS.pictureSide + 1) ** 2;

/** zlib's bytes differ between Node builds, so two APNGs are the same when they are once unpacked. */
export async function sameApng(openOld: () => ByteReader, fresh: ByteReader): Promise<boolean> {
  const old = openOld();
  const [signature] = [await old.take(SIGNATURE.length), await fresh.take(SIGNATURE.length)];
  if (!signature.equals(SIGNATURE)) return false;
  for (;;) {
    const [was, is] = [await chunkIn(old), await chunkIn(fresh)];
    if (was.type !== is.type) return false;
    if (!was.data.equals(is.data) && !unpacked(was).equals(unpacked(is))) return false;
    if (is.type === "IEND") return true;
  }
}

interface Chunk {
  type: string;
  data: Buffer;
}

async function chunkIn(bytes: ByteReader): Promise<Chunk> {
  const body = await bytes.take(4 + (await bytes.take(4)).readUInt32BE());
  if ((await bytes.take(4)).readUInt32BE() !== crc32(body)) throw new Damaged();
  return { type: body.toString("latin1", 0, 4), data: body.subarray(4) };
}

function unpacked({ type, data }: Chunk): Buffer {
  const from = PACKED_FROM[type];
  if (from === undefined) return data;
  try {
    const pixels = inflateSync(data.subarray(from), { maxOutputLength: MOST_UNPACKED });
    return Buffer.concat([data.subarray(0, from), pixels]);
  } catch {
    throw new Damaged();
  }
}
