import { checkPictureSize } from "../core/limits.js";
import { emptyRaster } from "../core/raster.js";
import type { Film, Frame } from "./film/film.js";
import { Painter, paintPixels } from "./film/paint.js";
import { pixelsAsTiles } from "./film/shapes.js";

const TOO_LARGE = "Show fewer ticks with --every, or use a smaller --size or other --columns.";

/**
 * A contact sheet: a film of one frame, which has all of another's in reading order. By default it
 * is about as wide as high.
 */
export function createContactSheet(film: Film, wantedColumns: number | undefined): Film {
  const { count, palette } = film;
  const { width, height } = film.size;
  const columns = Math.min(count, wantedColumns ?? Math.ceil(Math.sqrt((count * height) / width)));
  const size = { width: columns * width, height: Math.ceil(count / columns) * height };
  checkPictureSize(size, TOO_LARGE);

  async function* frames(): AsyncGenerator<Frame> {
    const sheet = emptyRaster(size);
    sheet.bytes.fill(palette.background);
    const painter = new Painter(film);
    let [index, endsAt] = [0, 0];
    for await (const frame of film.frames) {
      const corner = { x: (index % columns) * width, y: Math.floor(index / columns) * height };
      paintPixels({ box: { ...corner, width, height }, pixels: painter.paint(frame) }, sheet);
      [index, endsAt] = [index + 1, frame.endsAt];
    }
    const box = { x: 0, y: 0, ...size };
    const shapes = () => pixelsAsTiles(sheet);
    yield {
      layers: [{ kind: "pixels", box, pixels: sheet.bytes, shapes }],
      endsAt,
    };
  }
  return { ...film, size, count: 1, frames: { [Symbol.asyncIterator]: frames } };
}
