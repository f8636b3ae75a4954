import { closeSync, fstatSync, openSync, readSync, writeSync } from "node:fs";
import type { Scheduler } from "../../core/scheduler.js";
import type { ReadableFile } from "../../core/system.js";

const CHUNK_BYTES = 1 << 16;

/** An existing file that can be read or overwritten at any position, or streamed from its start. */
export class OpenFile implements ReadableFile {
  readonly size: number;
  private readonly descriptor: number;

  constructor(
    path: string,
    flags: "r" | "r+",
    private readonly scheduler: Scheduler,
  ) {
    this.descriptor = openSync(path, flags);
    this.size = fstatSync(this.descriptor).size;
  }

  read(at: number, length: number, into = Buffer.allocUnsafe(length)): Buffer {
    let filled = 0;
    // One call may give fewer bytes than it was asked for. Only 0 means the end of the file.
    while (filled < length) {
      const count = readSync(this.descriptor, into, filled, length - filled, at + filled);
      if (count === 0) break;
      filled += count;
    }
    return into.subarray(0, filled);
  }

  write(at: number, bytes: Uint8Array): void {
    writeSync(this.descriptor, bytes, 0, bytes.length, at);
  }

  /** Yields the bytes up to `end`. The chunks share one buffer, so each is valid until the next. */
  async *chunks(end = this.size): AsyncGenerator<Uint8Array> {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let at = 0; at < end; at += CHUNK_BYTES) {
      yield this.read(at, Math.min(CHUNK_BYTES, end - at), buffer);
      if (this.scheduler.due) await this.scheduler.yield();
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
