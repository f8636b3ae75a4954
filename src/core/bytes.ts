// Work on plain Uint8Arrays. Node's Buffer does much of this, but a browser does not have it.

const encoder = new TextEncoder();

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Reads a short header or tag as text, with one character for each byte. */
export function decodeLatin1(bytes: Uint8Array, start: number, end: number): string {
  return String.fromCharCode(...bytes.subarray(start, end));
}

/** A view of the same memory, for reading and writing numbers of several bytes. */
export function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Reads the three bytes of a palette's entry as 0xRRGGBB. */
export function readRgb(bytes: Uint8Array, at: number): number {
  return (bytes[at]! << 16) | (bytes[at + 1]! << 8) | bytes[at + 2]!;
}

export function concat(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

export function areEqual(a: Uint8Array | Uint16Array, b: Uint8Array | Uint16Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Keeps a copy of every chunk, since an encoder may reuse a chunk's memory for the next. */
export async function copyChunks(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const copies: Uint8Array[] = [];
  for await (const chunk of chunks) copies.push(new Uint8Array(chunk));
  return copies;
}

export async function joinChunks(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  return concat(await copyChunks(chunks));
}

/** A buffer that is reused, because fresh ones pile up between garbage collections. */
export class Scratch {
  private bytes = new Uint8Array(0);

  /** The bytes are not cleared, and are valid until the next call. */
  take(length: number): Uint8Array {
    if (length > this.bytes.length) this.bytes = new Uint8Array(2 * length);
    return this.bytes.subarray(0, length);
  }
}

/** Thrown for a binary file that ends too soon, or is not in its format. */
export class Damaged extends Error {}

/** Reads a given number of bytes at a time from a stream of chunks of any size. */
export class ByteReader {
  private readonly chunks: AsyncIterator<Uint8Array, unknown>;
  private unread: Uint8Array = new Uint8Array(0);

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  /** Memory is allocated only as the bytes arrive, since a damaged file may claim any length. */
  async take(length: number): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    let wanted = length;
    while (wanted > this.unread.length) {
      // The stream may reuse this chunk's memory for the next.
      pieces.push(new Uint8Array(this.unread));
      wanted -= this.unread.length;
      const next = await this.chunks.next();
      if (next.done) throw new Damaged();
      this.unread = next.value;
    }
    pieces.push(this.unread.subarray(0, wanted));
    this.unread = this.unread.subarray(wanted);
    return concat(pieces);
  }

  async byte(): Promise<number> {
    return (await this.take(1))[0]!;
  }
}
