import { LifeError } from "../core/errors.js";
import { formatBytes } from "../core/text.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";

/** How much of an output has been made. It stops one that passes --max-bytes, or its format's limit. */
export class OutputMeter {
  /** With those that the encoder holds back. */
  bytes = 0;
  frames = 0;

  constructor(
    private readonly name: OutputName,
    private readonly maxBytes = Infinity,
  ) {}

  async *countFrames<Frame>(frames: AsyncIterable<Frame>): AsyncGenerator<Frame> {
    for await (const frame of frames) {
      this.frames++;
      yield frame;
    }
  }

  async *countBytes(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of chunks) {
      this.recordSize((bytes += chunk.length));
      yield chunk;
    }
  }

  recordSize(bytes: number): void {
    const { name, maxBytes } = this;
    const { byteLimit = Infinity, shrinkAdvice: shrink } = OUTPUTS[name];
    this.bytes = bytes;
    if (bytes <= Math.min(maxBytes, byteLimit)) return;
    if (maxBytes < byteLimit) {
      const problem = `the output is larger than --max-bytes allows (${formatBytes(maxBytes)})`;
      throw new LifeError("limit", problem, `To shrink it, try ${shrink}.`);
    }
    const problem = `the picture is too busy for ${name.toUpperCase()}: it is past the limit of ${formatBytes(byteLimit)}`;
    throw new LifeError("limit", problem, `Write .webp or .mp4, or try ${shrink}.`);
  }
}
