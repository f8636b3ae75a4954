// Compares the file that is already at an output's path with the new output. Neither is held in
// memory: the new bytes are compared as the encoder yields them.
import { Damaged } from "../../core/bytes.js";
import type { Scheduler } from "../../core/scheduler.js";
import { OpenFile } from "../files/open-file.js";
import { resolveRealPath, tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";

/** An output format's `matchesOldFile` (see encode/outputs.ts), bound to one output's film. */
export type OldFileMatcher = (old: OpenFile, chunks: AsyncIterable<Uint8Array>) => Promise<boolean>;

const READ_BYTES = 1 << 16;
const CARRIAGE_RETURN = 0x0d;

/** If the path is missing, is not a regular file or cannot be opened, no output matches it. */
export class OldFile {
  private file: OpenFile | undefined;

  constructor(
    private readonly path: string,
    scheduler: Scheduler,
  ) {
    const realPath = resolveRealPath(path);
    try {
      if (tryStat(realPath)?.isFile()) this.file = new OpenFile(realPath, "r", scheduler);
    } catch {
      // If the file cannot be replaced either, the attempt to write it will give the reason.
    }
  }

  /** Asks the format whether this file matches the output. A damaged file does not. */
  async askFormat(
    matchesOldFile: OldFileMatcher | undefined,
    chunks: AsyncIterable<Uint8Array>,
  ): Promise<boolean> {
    if (!this.file || !matchesOldFile) return false;
    try {
      return await matchesOldFile(this.file, chunks);
    } catch (error) {
      if (error instanceof Damaged) return false;
      throw explainIoError(error, "read it", this.path);
    }
  }

  /**
   * Reads the chunks to their end, and says whether this file matches them. Comparing bytes is
   * cheap and decoding is not, so the format is asked only when a byte differs.
   */
  async compare(
    chunks: AsyncGenerator<Uint8Array>,
    isText: boolean,
    matchesOldFile: OldFileMatcher | undefined,
  ): Promise<boolean> {
    const { file } = this;
    const comparer = file && new ByteComparer(file, isText);
    let equalBytes = 0;
    let formatsAnswer: boolean | undefined;

    /** The format needs the output from its start. The part that has gone by is in this file. */
    async function* replayFromStart(current: Uint8Array): AsyncGenerator<Uint8Array> {
      yield* file!.chunks(equalBytes);
      yield current;
      yield* chunks;
    }

    // The format takes as many of the chunks as it needs, and this loop then takes the rest.
    for await (const chunk of chunks) {
      if (comparer?.compareNext(chunk)) equalBytes += chunk.length;
      else formatsAnswer ??= await this.askFormat(matchesOldFile, replayFromStart(chunk));
    }
    return formatsAnswer ?? comparer?.hasMatchedWholeFile() ?? false;
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }
}

/** Compares a file with a stream of chunks. An error in reading the file counts as a difference. */
class ByteComparer {
  /** It has one spare byte, so that a read never has to end between a CR and its LF. */
  private readonly buffer = Buffer.allocUnsafe(READ_BYTES + 1);
  /** The bytes that have been read from the file and not yet compared. */
  private pending = this.buffer.subarray(0, 0);
  private position = 0;
  private differs = false;

  /** In a text file CRLF is read as LF, because git changes the line endings on Windows. */
  constructor(
    private readonly file: OpenFile,
    private readonly isText: boolean,
  ) {}

  /** Says whether this chunk and all those before it have matched. */
  compareNext(chunk: Uint8Array): boolean {
    let rest = chunk;
    while (rest.length > 0 && !this.differs) {
      const length = Math.min(rest.length, this.fillPending());
      if (length === 0 || this.pending.compare(rest, 0, length, 0, length) !== 0)
        this.differs = true;
      this.pending = this.pending.subarray(length);
      rest = rest.subarray(length);
    }
    return !this.differs;
  }

  hasMatchedWholeFile(): boolean {
    return this.fillPending() === 0 && !this.differs;
  }

  /** Reads more if nothing is pending. Returns the pending length, which is 0 only at the end. */
  private fillPending(): number {
    if (this.pending.length > 0 || this.differs) return this.pending.length;
    const { buffer, file } = this;
    try {
      let { length } = file.read(this.position, READ_BYTES, buffer);
      if (this.isText && buffer[length - 1] === CARRIAGE_RETURN)
        length += file.read(this.position + length, 1, buffer.subarray(length)).length;
      this.position += length;
      if (this.isText) {
        const text = buffer.toString("latin1", 0, length).replaceAll("\r\n", "\n");
        length = buffer.write(text, "latin1");
      }
      this.pending = buffer.subarray(0, length);
    } catch {
      this.differs = true;
    }
    return this.pending.length;
  }
}
