import { type OpenFile, openOld } from "../files/open-file.js";

const READ_SIZE = 1 << 16;
const CARRIAGE_RETURN = 0x0d;

/**
 * Compares an existing output with the new one, chunk by chunk. A file that cannot be read counts
 * as different.
 */
export class OldFile {
  private readonly buffer = Buffer.allocUnsafe(READ_SIZE + 1);
  /** Read, and not compared yet. */
  private ahead = this.buffer.subarray(0, 0);
  private file: OpenFile | undefined;
  private position = 0;

  /** A text is the same with CRLF endings, which git gives it on Windows. */
  constructor(
    path: string,
    private readonly isText: boolean,
  ) {
    this.file = openOld(path);
  }

  /** Says whether all has matched so far. */
  compare(chunk: Uint8Array): boolean {
    for (let rest = chunk; rest.length > 0 && this.file !== undefined;) {
      const length = Math.min(rest.length, this.readAhead());
      if (length === 0 || this.ahead.compare(rest, 0, length, 0, length) !== 0) this.close();
      this.ahead = this.ahead.subarray(length);
      rest = rest.subarray(length);
    }
    return this.file !== undefined;
  }

  /** Whether all has matched, and the file has no more. */
  isSame(): boolean {
    return this.readAhead() === 0 && this.file !== undefined;
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }

  /** How many bytes are ready, which is 0 only at the end. */
  private readAhead(): number {
    if (this.ahead.length > 0 || this.file === undefined) return this.ahead.length;
    const { buffer } = this;
    try {
      let { length } = this.file.read(this.position, READ_SIZE, buffer);
      if (this.isText && buffer[length - 1] === CARRIAGE_RETURN)
        length += this.file.read(this.position + length, 1, buffer.subarray(length)).length;
      this.position += length;
      if (this.isText) {
        const text = buffer.toString("latin1", 0, length).replaceAll("\r\n", "\n");
        length = buffer.write(text, "latin1");
      }
      this.ahead = buffer.subarray(0, length);
    } catch {
      this.close();
    }
    return this.ahead.length;
  }
}
