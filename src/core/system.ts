// What the pipeline needs from the machine that it runs on. No code below io/ uses Node, so these
// are passed in: io/platform.ts provides them for Node, and browser/platform.ts for a browser.
import type { Raster } from "./raster.js";
import type { Scheduler } from "./scheduler.js";

/** The methods that begin with `load` are asynchronous so that a run loads only what it uses. */
export interface System {
  /** Resolves once the event loop has had a turn. */
  nextTurn(): Promise<void>;
  /** The character between the folders in a list such as PATH. */
  pathDelimiter: string;

  loadZlib(): Promise<Zlib>;
  loadPngPacker(): Promise<PngPacker>;
  loadSha256(): Promise<() => Hash>;
  /** Gives libwebp's encoder, as WebAssembly. */
  loadWebpCodec(): Promise<Uint8Array>;
  /** Gives font/other-glyphs.json, which is too large for every run to carry. */
  loadOtherGlyphs(): Promise<Record<string, string | undefined>>;

  /** Gives a pool that compresses frames, or undefined if there are no threads to be had. */
  createWorkerPool(maxWorkers: number): WorkerPool | undefined;
  /** Holds the chunks back until the last one is made, amends them, and then yields them. */
  spool(
    chunks: AsyncIterable<Uint8Array>,
    amend: Amend,
    context: EncodeContext,
  ): AsyncIterable<Uint8Array>;
  /**
   * Pipes the chunks to ffmpeg, amends the file that it makes, and yields that file. `options` are
   * all of ffmpeg's arguments but the output's name.
   */
  runFfmpeg(
    options: string[],
    chunks: AsyncIterable<Uint8Array>,
    amend: Amend,
    context: EncodeContext,
  ): AsyncIterable<Uint8Array>;
}

/** What an encoder is given beside its film or listing. */
export interface EncodeContext {
  system: System;
  scheduler: Scheduler;
  /** How many threads the run may use, counting the one that it is on. */
  threads: number;
  /** Is told how many bytes have been held back so far, and throws if that is too many. */
  onSpooled: (bytes: number) => void;
  /** Is told how many frames have been drawn beyond the one that is about to be written. */
  onQueued: (frames: number) => void;
}

export interface Zlib {
  /** Throws a RangeError if the result would be longer than `maxLength`. */
  gunzip(bytes: Uint8Array, maxLength: number): Promise<Uint8Array>;
  /** The same for a zlib stream. */
  inflateWhole(bytes: Uint8Array, maxLength: number): Promise<Uint8Array>;
  /** Decompresses one zlib stream that comes in pieces, only as far as the result is read. */
  inflate(pieces: Uint8Array[]): AsyncGenerator<Uint8Array, void>;
  /** `level` is zlib's, from 1 to 9. A browser has only one level. */
  deflate(bytes: Uint8Array, level: number): Promise<Uint8Array>;
}

/**
 * Compresses a picture of one byte a pixel or of four, and gives a PNG's one IDAT chunk and its
 * IEND.
 */
export type PngPacker = (picture: Raster) => Promise<Uint8Array>;

export interface Hash {
  update(bytes: Uint8Array): Hash;
  digest(): Uint8Array;
}

export interface ReadableFile {
  size: number;
  /** Gives fewer bytes than `length` at the file's end. */
  read(at: number, length: number): Uint8Array;
}

/** Writes into a finished file what was not known when it was begun, such as its length. */
export type Amend = (draft: ReadableFile & { write(at: number, bytes: Uint8Array): void }) => void;

/** Worker threads that all do the same job, from bytes to bytes. A new pool has no workers. */
export interface WorkerPool {
  readonly size: number;
  /** Starts one more worker, unless one is still starting or the pool is full. */
  addWorker(): void;
  /** Gives a copy of the bytes to a worker. Returns undefined if every worker is busy. */
  offer(bytes: Uint8Array, details: object, maxResultBytes: number): PoolTask | undefined;
  close(): void;
}

export interface PoolTask {
  isDone(): boolean;
  /** May be called only once. The bytes are valid until the pool is offered another task. */
  result(): Promise<Uint8Array>;
}
