import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinChunks } from "../../src/core/bytes.ts";
import { emptyRaster } from "../../src/core/raster.ts";
import { encodeGif } from "../../src/encode/gif/index.ts";
import { PaletteBuilder } from "../../src/render/colours/palette.ts";
import { Painter } from "../../src/render/film/paint.ts";
import { decodeGif } from "../support/pictures.js";

const { palette } = new PaletteBuilder({});
const [COLUMN, FRAMES, SIDE] = [24, 4, 4];

/** One layer over several frames, each of them 4x4 tiles or pixels. */
const layers = fc.record({
  kind: fc.constantFrom("tiles", "pixels"),
  top: fc.nat(10),
  tileSide: fc.integer({ min: 2, max: 5 }),
  line: fc.nat(1),
  masks: fc.array(fc.constantFrom(0, 1, 0x8001, 0x0f10, 0xffff), {
    minLength: FRAMES,
    maxLength: FRAMES,
  }),
});

function layerAt({ kind, top, tileSide, line, masks }, column, frame) {
  const tiles = emptyRaster({ width: SIDE, height: SIDE });
  tiles.bytes.forEach((_, at) => (tiles.bytes[at] = (masks[frame] >> at) & 1));
  const square = (side, x = column * COLUMN, y = top) => ({ x, y, width: side, height: side });
  return kind === "pixels"
    ? { kind, box: square(SIDE), pixels: tiles.bytes }
    : { kind, box: square(SIDE * tileSide + line), tiles, tileSide, line, scroll: { x: 0, y: 0 } };
}

test("a GIF of layers side by side, written as changes or as patches, shows each frame as it is painted", async () => {
  const property = fc.asyncProperty(
    fc.array(layers, { maxLength: 3 }),
    fc.boolean(),
    async (columns, hasStationaryTiles) => {
      const frames = Array.from({ length: FRAMES }, (_, frame) => ({
        layers: columns.map((layer, column) => layerAt(layer, column, frame)),
        endsAt: (frame + 1) / 30,
      }));
      const film = {
        size: { width: 3 * COLUMN, height: 32 },
        palette,
        timing: { plays: 1 },
        frames: Readable.from(frames),
        hasStationaryTiles,
      };
      const gif = decodeGif(await joinChunks(encodeGif(film, { threads: 1 })));
      expect(gif.delays).toEqual([3, 4, 3, 3]);
      const painter = new Painter(film);
      for (const [at, frame] of frames.entries()) {
        const colours = [...painter.paint(frame)].flatMap((index) => [
          ...palette.colours[index],
          255,
        ]);
        expect(Buffer.from(colours).equals(gif.frames[at].data)).toBe(true);
      }
    },
  );
  await fc.assert(property, { numRuns: 100 });
});
