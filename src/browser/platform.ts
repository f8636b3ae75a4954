// The system and the sources of patterns, as a browser provides them. io/platform.ts is its twin.
// There are no threads or other programs here.
import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Platform } from "../app/context.js";
import { concat } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Amend, EncodeContext } from "../core/system.js";
import { BUNDLED_SOURCES } from "./sources.js";

export const BROWSER: Platform = {
  canWriteFiles: false,
  sources: BUNDLED_SOURCES,
  system: {
    nextTurn,
    pathDelimiter: ":",
    loadZlib: async () => (await import("./compression.js")).STREAM_ZLIB,
    loadPngPacker: async () => (await import("./compression.js")).packPng,
    async loadSha256() {
      // The browser's own SHA-256 is asynchronous, and only secure pages have it.
      const { sha256 } = await import("@noble/hashes/sha2");
      return () => sha256.create();
    },
    loadWebpCodec: async () => fromBase64((await import("#wasm/webp")).default),
    loadOtherGlyphs: async () => (await import("../font/other-glyphs.json")).default,
    createWorkerPool: () => undefined,
    spool: spoolInMemory,
    runFfmpeg() {
      const remedy = "Use webp, apng or gif here, or make the video in Node.";
      throw new LifeError("usage", "a browser cannot make a video, which needs ffmpeg", remedy);
    },
  },
};

/** Waits for a message and not for a timer, which a tab in the background delays by a second. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.addEventListener("message", () => resume(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

async function* spoolInMemory(
  chunks: AsyncIterable<Uint8Array>,
  amend: Amend,
  { onSpooled }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const copies: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    copies.push(new Uint8Array(chunk));
    size += chunk.length;
    onSpooled(size);
  }
  const file = concat(copies);
  amend({
    size,
    read: (at, length) => file.subarray(at, at + length),
    write: (at, bytes) => file.set(bytes, at),
  });
  yield file;
}
