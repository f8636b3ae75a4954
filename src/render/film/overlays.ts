import { delaysIn, type Film } from "./film.js";
import { Painter } from "./paint.js";
import type { Patch } from "./patch.js";
import { ONE_PIXEL } from "./runs.js";
import { Screen } from "./screen.js";

/** A frame as what changed. It is valid until the next. */
export interface Overlay {
  patch: Patch;
  /** Its transparent pixels let the frame before show through. Otherwise they replace it. */
  blends: boolean;
  milliseconds: number;
}

/**
 * A film for a format whose frames can either blend or replace. The first is whole, and each starts at
 * a multiple of `alignment`.
 */
export async function* overlaysOf(film: Film, alignment = 1): AsyncGenerator<Overlay> {
  const painter = new Painter(film);
  const screen = new Screen(film.size, film.palette.clear);
  const delayOf = delaysIn(1000);
  // Under a view that moves, rows are most like those above them when nothing is masked.
  const mayBlend = film.hasStandingTiles && !film.canTurnClear;
  let isFirst = true;
  for await (const frame of film.frames) {
    screen.prepare(painter.paint(frame));
    const { x, y, width, height } = isFirst
      ? { x: 0, y: 0, ...film.size }
      : (screen.boxOfChanges() ?? ONE_PIXEL);
    const [left, above] = [x % alignment, y % alignment];
    const box = { x: x - left, y: y - above, width: width + left, height: height + above };
    const patch = screen.show(box);
    // Unlike packing it both ways, this chooses the same under any zlib.
    const blends = !isFirst && mayBlend && patch.roughnessMasked() < 1;
    if (blends) patch.maskAll();
    yield { patch, blends, milliseconds: delayOf(frame) };
    isFirst = false;
  }
}
