// zlib's work, done by the browser's compression streams. They pack the same pixels as Node's zlib
// does, though not always into the same bytes.
import { concat, joinChunks } from "../core/bytes.js";
import type { PngPacker, Zlib } from "../core/system.js";
import { writeChunk } from "../encode/png/chunks.js";

/** A stream unpacks all of each piece that it is given, and a piece can grow a thousandfold. */
const PIECE_BYTES = 1 << 14;
/** PNG's filter that takes the row above from each row. */
const UP_FILTER = 2;

export const STREAM_ZLIB: Zlib = {
  // Unlike Node's, this refuses a gzip file that padding or a second gzip file follows.
  gunzip: (bytes, maxLength) => joinChunks(upTo(maxLength, decompress("gzip", [bytes]))),
  inflateWhole: (bytes, maxLength) => joinChunks(upTo(maxLength, decompress("deflate", [bytes]))),
  inflate: (pieces) => decompress("deflate", pieces),
  deflate,
};

export const packPng: PngPacker = async ({ height, bytes }) => {
  const rowBytes = bytes.length / height;
  const rows = new Uint8Array((1 + rowBytes) * height);
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    rows[to++] = UP_FILTER;
    for (let x = 0; x < rowBytes; x++, from++)
      rows[to++] = bytes[from]! - (y === 0 ? 0 : bytes[from - rowBytes]!);
  }
  return concat([writeChunk("IDAT", await deflate(rows)), writeChunk("IEND")]);
};

function deflate(bytes: Uint8Array): Promise<Uint8Array> {
  return joinChunks(pipeThrough(new CompressionStream("deflate"), [bytes]));
}

function decompress(format: "gzip" | "deflate", pieces: Uint8Array[]) {
  return pipeThrough(new DecompressionStream(format), pieces);
}

async function* pipeThrough(
  { readable, writable }: CompressionStream,
  pieces: Uint8Array[],
): AsyncGenerator<Uint8Array, void> {
  async function feed(): Promise<void> {
    const writer = writable.getWriter();
    for (const piece of pieces) {
      for (let at = 0; at < piece.length; at += PIECE_BYTES)
        await writer.write(piece.slice(at, at + PIECE_BYTES));
    }
    await writer.close();
  }
  // The reading side reports the same error.
  feed().catch(() => {});
  const reader = (readable as ReadableStream<Uint8Array>).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function* upTo(maxLength: number, chunks: AsyncIterable<Uint8Array>) {
  let length = 0;
  for await (const bytes of chunks) {
    length += bytes.length;
    if (length > maxLength) throw new RangeError("the data unpacks to more than the limit");
    yield bytes;
  }
}
