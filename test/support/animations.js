// WebP and APNG as a viewer shows them. Each frame is made a still, which libwebp's decoder or
// pngjs reads.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import decodeStill, { init } from "@jsquash/webp/decode.js";
import { expect } from "vitest";
import { inProject } from "./command.js";
import { decodePng, toPicture } from "./pictures.js";

await init({
  wasmBinary: readFileSync(inProject("node_modules/@jsquash/webp/codec/dec/webp_dec.wasm")),
});

/** Delays are in milliseconds, and 0 plays is for ever. */
function played(width, height, plays, parts) {
  const canvas = Buffer.alloc(4 * width * height);
  const frames = parts.map(({ x, y, blends, picture }) => {
    const data = Buffer.from(picture.data);
    for (let from = 0; from < data.length / 4; from++) {
      const to = (y + Math.floor(from / picture.width)) * width + x + (from % picture.width);
      if (data[4 * from + 3] > 0) canvas.writeInt32LE(data.readInt32LE(4 * from), 4 * to);
      else if (!blends) canvas.writeInt32LE(0, 4 * to);
    }
    return toPicture(width, height, Buffer.from(canvas));
  });
  return { width, height, plays, frames, delays: parts.map(({ delay }) => delay) };
}

export async function decodeWebp(bytes) {
  expect(bytes.readUInt32LE(4)).toBe(bytes.length - 8);
  const [chunks, parts] = [{}, []];
  for (let at = 12; at < bytes.length; at += 8 + bytes.readUInt32LE(at + 4)) {
    const type = bytes.toString("latin1", at, at + 4);
    const data = (chunks[type] = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4)));
    if (type !== "ANMF") continue;
    const [x, y, , , delay] = [0, 3, 6, 9, 12].map((field) => data.readUIntLE(field, 3));
    const picture = await decodeStill(data.subarray(16));
    parts.push({ x: 2 * x, y: 2 * y, delay, blends: !(data[15] & 2), picture });
  }
  const [width, height] = [4, 7].map((field) => chunks.VP8X.readUIntLE(field, 3) + 1);
  return played(width, height, chunks.ANIM.readUInt16LE(4), parts);
}

export function chunksOfPng(bytes) {
  const chunks = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const end = at + 8 + bytes.readUInt32BE(at);
    expect(bytes.readUInt32BE(end)).toBe(crc32(bytes.subarray(at + 4, end)));
    chunks.push([bytes.toString("latin1", at + 4, at + 8), bytes.subarray(at + 8, end)]);
  }
  return chunks;
}

export function pngOf(chunks) {
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const bytes = chunks.flatMap(([type, data]) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return [word(data.length), body, word(crc32(body))];
  });
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...bytes]);
}

export function decodeApng(bytes) {
  const chunks = chunksOfPng(bytes);
  const { IHDR, PLTE, tRNS, acTL, IEND } = Object.fromEntries(chunks);
  const parts = chunks.flatMap(([type, control], at) => {
    if (type !== "fcTL") return [];
    const [kind, data] = chunks[at + 1];
    const header = Buffer.concat([control.subarray(4, 12), IHDR.subarray(8)]);
    const IDAT = data.subarray(kind === "fdAT" ? 4 : 0);
    const still = Object.entries({ IHDR: header, PLTE, tRNS, IDAT, IEND });
    return {
      x: control.readUInt32BE(12),
      y: control.readUInt32BE(16),
      delay: (1000 * control.readUInt16BE(20)) / control.readUInt16BE(22),
      blends: control[25] === 1,
      picture: decodePng(pngOf(still.filter(([, bytes]) => bytes))),
    };
  });
  expect(parts).toHaveLength(acTL.readUInt32BE());
  return played(IHDR.readUInt32BE(), IHDR.readUInt32BE(4), acTL.readUInt32BE(4), parts);
}

/** The numbers of the frames that differ. Transparent pixels must be all zeros. */
export function differingFrames(frames, wanted) {
  expect(frames).toHaveLength(wanted.length);
  return [...frames.keys()].filter((at) => !frames[at].data.equals(wanted[at].data));
}

/** One of each way to draw a film. */
export const FILMS = [
  "run glider --ticks 6 --grid 9x7 --size 101",
  "run block --ticks 3 --grid 4 --size 40 --no-label",
  "run lwss --seamless --size 120 --theme ember --trail 20",
  "run toad --ticks 3 --grid 8 --size 90 --dead transparent --background gold",
  "run glider --seamless --size 90 --dead transparent --background transparent --no-lines",
  "run blinker --from 9 --ticks 3 --grid 5 --size 90 --background transparent",
  "run r-pentomino --camera follow --ticks 20 --size 120x81 --theme dark",
  "run random --grid 40 --edges wrap --camera zoom-out --duration 0.4 --ticks 9 --size 64 --background transparent",
  "run stairs --ticks 8 --grid 12 --size 200 --shade change --legend --chart population",
  "compare glider lwss --seamless --size 240 --shade age --legend",
  "compare toad pulsar --ticks 4 --grid 17 --size 300x200 --chart population --dead transparent",
  "compare stairs --rule Life --rule Seeds --ticks 6 --camera follow --size 200 --shade change",
  "run wire-circuit --ticks 4 --grid 40x20 --size 200 --legend",
  "run hex-flower --ticks 4 --camera whole --size 150 --trail 2",
];
