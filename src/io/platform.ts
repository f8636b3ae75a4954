// The system and the sources of patterns, as Node provides them. browser/platform.ts is its twin.
import { delimiter } from "node:path";
import type { Platform } from "../app/context.js";
import type { PngPacker, Zlib } from "../core/system.js";
import { FRAME_WORKER_SCRIPT, loadWebpCodec, readOtherGlyphs } from "./package-files.js";
import { NODE_SOURCES } from "./sources.js";
import { spool, spoolFromFfmpeg } from "./spool.js";
import { ThreadPool } from "./thread-pool.js";

/** The length of a PNG's signature and IHDR chunk together. */
const PNG_HEADER_BYTES = 33;
const PNG_GREYSCALE = 0;
const PNG_RGBA = 6;
const PNG_UP_FILTER = 2;

export const NODE: Platform = {
  canWriteFiles: true,
  sources: NODE_SOURCES,
  system: {
    nextTurn: () => new Promise((resume) => setImmediate(resume)),
    pathDelimiter: delimiter,
    loadZlib,
    loadPngPacker,
    async loadSha256() {
      const { createHash } = await import("node:crypto");
      return () => createHash("sha256");
    },
    loadWebpCodec,
    loadOtherGlyphs: async () => readOtherGlyphs(),
    createWorkerPool: (maxWorkers) => new ThreadPool(FRAME_WORKER_SCRIPT, maxWorkers),
    spool,
    runFfmpeg: spoolFromFfmpeg,
  },
};

async function loadZlib(): Promise<Zlib> {
  const zlib = await import("node:zlib");
  const { Readable } = await import("node:stream");
  return {
    gunzip: async (bytes, maxOutputLength) => zlib.gunzipSync(bytes, { maxOutputLength }),
    inflateWhole: async (bytes, maxOutputLength) => zlib.inflateSync(bytes, { maxOutputLength }),
    async *inflate(pieces) {
      const inflater = zlib.createInflate({ chunkSize: 1 << 16 });
      yield* Readable.from(pieces).pipe(inflater) as AsyncIterable<Uint8Array>;
    },
    deflate: async (bytes, level) => zlib.deflateSync(bytes, { level }),
  };
}

/**
 * pngjs writes no indexed PNG, but an 8-bit grey one has the same pixel data. So it packs the
 * palette indices as greys, and its header is cut off.
 */
async function loadPngPacker(): Promise<PngPacker> {
  const { PNG } = await import("pngjs");
  return async ({ width, height, bytes }) => {
    const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const hasAlpha = bytes.length > width * height;
    const colorType = hasAlpha ? PNG_RGBA : PNG_GREYSCALE;
    const file = PNG.sync.write({ width, height, data } as InstanceType<typeof PNG>, {
      colorType,
      inputColorType: colorType,
      inputHasAlpha: hasAlpha,
      // Most rows of tiles repeat the row above, so the Up filter leaves little but zeros.
      filterType: PNG_UP_FILTER,
      deflateStrategy: 0,
      deflateLevel: 6,
    });
    return file.subarray(PNG_HEADER_BYTES);
  };
}
