import { concat } from "../../core/bytes.js";
import type { EncodeContext } from "../../core/system.js";
import type { AnyFilm } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import { writeIndexedHeader, writeRgbaHeader } from "./chunks.js";

/** Yields a whole PNG file for each frame. Indexed pixels are a third of the bytes of RGB ones. */
export async function* encodePngs(
  film: AnyFilm,
  { system }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const pack = await system.loadPngPacker();
  if (film.isTrueColour) {
    for await (const { rgba } of film.frames)
      yield concat([writeRgbaHeader(film.size), await pack({ ...film.size, bytes: rgba })]);
    return;
  }
  const painter = new Painter(film);
  const header = writeIndexedHeader(film.size, film.palette);
  for await (const frame of film.frames)
    yield concat([header, await pack({ ...film.size, bytes: painter.paint(frame) })]);
}
