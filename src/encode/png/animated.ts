// APNG (PNG specification, third edition, sections 4.9 and 11.3.6), which pngjs does not write.
import { Scratch } from "../../core/bytes.js";
import type { EncodeContext } from "../../core/system.js";
import type { Film } from "../../render/film/film.js";
import type { Patch } from "../../render/film/patch.js";
import { diffFrames } from "../../render/film/pixel-differ.js";
import { uint32Bytes, writeChunk, writeIndexedHeader } from "./chunks.js";

const NO_DISPOSAL = 0;
/** The default does not look far enough for the row above, and 9 takes twice as long for 1% less. */
const LEVEL = 8;

export async function* encodeApng(
  film: Film,
  { system }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const zlib = await system.loadZlib();
  const { size, palette, count, timing } = film;
  // Each row begins with a zero, so a run of index 0 goes on from one row to the next. The commonest
  // colour changes places with it: among standing tiles that is "unchanged".
  const commonest = film.hasStationaryTiles ? palette.transparent : 0;
  const indices = [...palette.colours.keys()].with(0, commonest).with(commonest, 0);
  const colours = indices.map((index) => palette.colours[index]!);
  yield writeIndexedHeader(size, {
    colours,
    transparent: indices[palette.transparent]!,
    hasTransparency: true,
  });
  yield writeChunk("acTL", uint32Bytes(count, timing.plays === "forever" ? 0 : timing.plays));
  const scratch = new Scratch();
  let sequence = 0;
  for await (const { patch, blends, milliseconds } of diffFrames(film)) {
    const { x, y, width, height } = patch.box;
    const isFirst = sequence === 0;
    const place = uint32Bytes(sequence++, width, height, x, y);
    yield writeChunk(
      "fcTL",
      place,
      delayBytes(milliseconds),
      Uint8Array.of(NO_DISPOSAL, blends ? 1 : 0),
    );
    const data = await zlib.deflate(rowsOf(patch, indices, scratch), LEVEL);
    yield isFirst ? writeChunk("IDAT", data) : writeChunk("fdAT", uint32Bytes(sequence++), data);
  }
  yield writeChunk("IEND");
}

/** A fraction of two 16-bit numbers. */
function delayBytes(milliseconds: number): Uint8Array {
  const unit = milliseconds > 0xffff ? 10 : 1;
  return uint32Bytes(Math.round(milliseconds / unit) * 2 ** 16 + 1000 / unit);
}

/** Each is led by a zero, for no filter. A filter would only hide the repeats of indices. */
function rowsOf(patch: Patch, indices: number[], scratch: Scratch): Uint8Array {
  const { width, height } = patch.box;
  const rows = scratch.take((1 + width) * height);
  patch.expand(indices, rows);
  for (let y = height - 1; y >= 0; y--) {
    rows.copyWithin(y * (1 + width) + 1, y * width, (y + 1) * width);
    rows[y * (1 + width)] = 0;
  }
  return rows;
}
