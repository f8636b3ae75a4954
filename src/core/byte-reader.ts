/** A file that ends too soon, or is not in its format. */
export class Damaged extends Error {}

/** Takes counted bytes from chunks of any size. */
export class ByteReader {
  private readonly chunks: AsyncIterator<Uint8Array, unknown>;
  private ahead: Uint8Array = new Uint8Array(0);

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  /** Memory is taken only as the bytes arrive, since a damaged file may claim any length. */
  async take(length: number): Promise<Buffer> {
    const pieces: Uint8Array[] = [];
    let wanted = length;
    while (wanted > this.ahead.length) {
      // A chunk's maker may reuse it for the next.
      pieces.push(new Uint8Array(this.ahead));
      wanted -= this.ahead.length;
      const next = await this.chunks.next();
      if (next.done) throw new Damaged();
      this.ahead = next.value;
    }
    pieces.push(this.ahead.subarray(0, wanted));
    this.ahead = this.ahead.subarray(wanted);
    return Buffer.concat(pieces);
  }

  async byte(): Promise<number> {
    return (await this.take(1))[0]!;
  }
}
