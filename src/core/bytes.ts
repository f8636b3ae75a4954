/** A buffer that is reused, because fresh ones pile up between garbage collections. */
export class Scratch {
  private bytes = Buffer.alloc(0);

  /** Holds whatever it held before, and is valid until the next call. */
  take(length: number): Buffer {
    if (length > this.bytes.length) this.bytes = Buffer.allocUnsafe(2 * length);
    return this.bytes.subarray(0, length);
  }
}

/** Each is copied, since its maker may reuse it. */
export async function copiesOf(chunks: AsyncIterable<Uint8Array>): Promise<Buffer[]> {
  const copies: Buffer[] = [];
  for await (const chunk of chunks) copies.push(Buffer.from(chunk));
  return copies;
}

export async function joined(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  return Buffer.concat(await copiesOf(chunks));
}

/** The same memory, not a copy. */
export function bufferOf({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
