import type { Grid } from "../core/raster.js";
import { checkPictureSize } from "../core/limits.js";
import type { Size } from "../core/geometry.js";
import type { Film } from "./film.js";
import { paintFrame } from "./paint.js";

/** By default about as wide as high. */
function columnsOf({ count, layout }: Film, wanted: number | undefined): number {
  return Math.min(count, wanted ?? Math.ceil(Math.sqrt((count * layout.height) / layout.width)));
}

export function sheetSize(film: Film, wanted: number | undefined): Size {
  const columns = columnsOf(film, wanted);
  const rows = Math.ceil(film.count / columns);
  const size = { width: columns * film.layout.width, height: rows * film.layout.height };
  checkPictureSize(
    size,
    "Show fewer ticks with --every, or use a smaller --size or other --columns.",
  );
  return size;
}

/** Every frame side by side, in reading order, as colour indices. */
export async function paintSheet(film: Film, size: Size): Promise<Grid> {
  const { width, height } = film.layout;
  const columns = size.width / width;
  const cells = new Uint8Array(size.width * size.height).fill(film.palette.background);
  const panel = new Uint8Array(width * height);
  let index = 0;
  for await (const frame of film.frames) {
    paintFrame(film, frame, panel);
    const corner = Math.floor(index / columns) * height * size.width + (index % columns) * width;
    for (let y = 0; y < height; y++) {
      cells.set(panel.subarray(y * width, (y + 1) * width), corner + y * size.width);
    }
    index++;
  }
  return { ...size, cells };
}
