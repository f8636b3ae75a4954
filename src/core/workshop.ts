// What an encoder may ask of the machine. Encoders touch no file or process, so io/ provides it.

export interface ReadableFile {
  size: number;
  /** Fewer bytes at the file's end. */
  read(at: number, length: number): Uint8Array;
}

/** Puts into a complete temporary file what was not known when it began. */
export type Amend = (draft: ReadableFile & { write(at: number, bytes: Uint8Array): void }) => void;

/** Bytes that another thread is making. */
export interface Errand {
  isDone(): boolean;
  /** Once only. They are valid until the crew's next errand. */
  result(): Promise<Uint8Array>;
}

/** Threads that all do one job, from bytes to bytes. It starts with none. */
export interface Crew {
  readonly size: number;
  /** Starts one more, unless one is still starting or no more are allowed. */
  hire(): void;
  /** Undefined if none is free. It takes a copy of the bytes. */
  offer(bytes: Uint8Array, details: object, mostResultBytes: number): Errand | undefined;
  dismiss(): void;
}

export interface Workshop {
  /** It packs a GIF's frames. Undefined if the run has one thread. */
  gifCrew(): Crew | undefined;
  /** A file of an installed package, named as in an import. */
  packageFile(specifier: string): Promise<Uint8Array>;
  /** Holds the chunks back on disk until the last, and then gives them amended. */
  spooled(chunks: AsyncIterable<Uint8Array>, amend: Amend): AsyncIterable<Uint8Array>;
  /** The same for the file that ffmpeg makes of them. `options` are all but the output's name. */
  throughFfmpeg(
    options: string[],
    chunks: AsyncIterable<Uint8Array>,
    amend: Amend,
  ): AsyncIterable<Uint8Array>;
}
