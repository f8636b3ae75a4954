// Writes an animated PNG (PNG specification, third edition, sections 4.9 and 11.3.6), which pngjs
// cannot do. Each frame covers the box of what changed, and is two chunks:
//
//   header   acTL (frames, plays)   fcTL (box, delay)   IDAT (pixels)   fcTL   fdAT   ...   IEND
//
// The fcTL and fdAT chunks each start with a number, from one sequence that they share.
import { Scratch } from "../../core/bytes.js";
import type { EncodeContext, PngPacker, Zlib } from "../../core/system.js";
import type { AnyFilm, Film, TrueColourFilm } from "../../render/film/film.js";
import type { Patch } from "../../render/film/patch.js";
import { diffFrames } from "../../render/film/pixel-differ.js";
import { diffAsRgba, type RgbaDelta } from "../../render/film/rgba-differ.js";
import { uint32Bytes, writeChunk, writeIndexedHeader, writeRgbaHeader } from "./chunks.js";

/** The disposal method that leaves a frame on show. */
const DISPOSE_NONE = 0;
/** The blend method by which a frame's pixels replace those below, transparent ones too. */
const BLEND_SOURCE = 0;
/** The blend method by which those below show through a frame's transparent pixels. */
const BLEND_OVER = 1;
const NO_FILTER = 0;
/**
 * zlib's default level does not search far enough back to find the row above, and level 9 takes
 * twice as long to save 1%.
 */
const DEFLATE_LEVEL = 8;
/** What a PNG's packer puts before the compressed pixels, and after them. */
const IDAT_START_BYTES = 8;
const CHECKSUM_AND_IEND_BYTES = 16;

interface Animation {
  header: Uint8Array;
  frames: AsyncIterable<Omit<RgbaDelta, "rgba"> & { data: Uint8Array }>;
}

export async function* encodeApng(
  film: AnyFilm,
  { system }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const { count, timing } = film;
  const { header, frames } = film.isTrueColour
    ? compressTrueColour(film, await system.loadPngPacker())
    : compressIndices(film, await system.loadZlib());
  yield header;
  yield writeChunk("acTL", uint32Bytes(count, timing.plays === "forever" ? 0 : timing.plays));
  let sequence = 0;
  for await (const { box, data, blends, milliseconds } of frames) {
    const isFirst = sequence === 0;
    yield writeChunk(
      "fcTL",
      uint32Bytes(sequence++, box.width, box.height, box.x, box.y),
      writeDelay(milliseconds),
      Uint8Array.of(DISPOSE_NONE, blends ? BLEND_OVER : BLEND_SOURCE),
    );
    yield isFirst ? writeChunk("IDAT", data) : writeChunk("fdAT", uint32Bytes(sequence++), data);
  }
  yield writeChunk("IEND");
}

function compressIndices(film: Film, zlib: Zlib): Animation {
  const { size, palette } = film;
  // Each row begins with a filter byte of 0, so a run of index 0 carries on from one row to the
  // next. The commonest colour therefore swaps its index with 0. Where the tiles are stationary
  // that is the transparent one, which stands for "unchanged".
  const commonest = film.hasStationaryTiles ? palette.transparent : 0;
  const indices = [...palette.colours.keys()].with(0, commonest).with(commonest, 0);
  const colours = indices.map((index) => palette.colours[index]!);
  const transparent = indices[palette.transparent]!;
  const scratch = new Scratch();
  async function* compress(): Animation["frames"] {
    for await (const { patch, ...rest } of diffFrames(film)) {
      const data = await zlib.deflate(writeRows(patch, indices, scratch), DEFLATE_LEVEL);
      yield { ...rest, box: patch.box, data };
    }
  }
  const header = writeIndexedHeader(size, { colours, transparent, hasTransparency: true });
  return { header, frames: compress() };
}

function compressTrueColour(film: TrueColourFilm, pack: PngPacker): Animation {
  async function* compress(): Animation["frames"] {
    for await (const { rgba, ...rest } of diffAsRgba(film)) {
      const chunks = await pack({ ...rest.box, bytes: rgba });
      yield { ...rest, data: chunks.subarray(IDAT_START_BYTES, -CHECKSUM_AND_IEND_BYTES) };
    }
  }
  return { header: writeRgbaHeader(film.size), frames: compress() };
}

/**
 * A delay is a fraction of a second, with 16 bits for the numerator and 16 for the denominator. One
 * that is too long to count in thousandths is counted in hundredths.
 */
function writeDelay(milliseconds: number): Uint8Array {
  const unit = milliseconds > 0xffff ? 10 : 1;
  return uint32Bytes(Math.round(milliseconds / unit) * 2 ** 16 + 1000 / unit);
}

/**
 * Lays the patch out as rows, each after a filter byte. No filter is used, since one would only
 * hide the repeats among the indices.
 */
function writeRows(patch: Patch, indices: number[], scratch: Scratch): Uint8Array {
  const { width, height } = patch.box;
  const rows = scratch.take((1 + width) * height);
  patch.expand(indices, rows);
  // The rows move apart to make room for those bytes, the last first so that none is overwritten.
  for (let y = height - 1; y >= 0; y--) {
    rows.copyWithin(y * (1 + width) + 1, y * width, (y + 1) * width);
    rows[y * (1 + width)] = NO_FILTER;
  }
  return rows;
}
