// Turns the changes between two frames of tiles into runs of pixels, without painting either frame.
// render/film/tile-differ.ts calls it. This is AssemblyScript: see .build/wasm.js.
//
// `compare` finds the box of the changes, and `scan` then sweeps down that box. Every row of pixels
// in a row of tiles is the same, so it is written once, as a stripe with a repeat count (see
// picture-layout.ts). Pixels that do not change are transparent. With tiles 3 pixels wide:
//
//   shown   a b b a
//   next    a c c a   ->   3 times over: 3 transparent, 6 of c, 3 transparent
//
// Layers may lie side by side with their rows out of step, so each has its own place in the sweep.
import { compare16, findDifferences, findFirstDifference, setDifferenceBox } from "./differences";
import {
  ANY_COLOUR,
  COLUMNS,
  COUNT_SHIFT,
  DIFFERENCE_BOX,
  END_ROW,
  FILLED_SIDE,
  LAYER_WORDS,
  LAYERS,
  NEXT,
  ROW,
  ROWS,
  SHOWN,
  STEP,
  STRIPE_HEADER_BYTES,
  TOP,
  X,
  Y,
} from "./picture-layout";

const LAYER_BYTES = 4 * LAYER_WORDS;
/** A coordinate beyond any picture. It is the TOP of a layer that has no changes left. */
const FAR = 1 << 30;

/** The address of the next run. */
let out = 0;
/** The first pixel of the current row that no run covers yet. */
let nextX = 0;

/**
 * Writes the bounding box of the pixels that change to DIFFERENCE_BOX, and puts each layer at its
 * first changed row.
 */
export function compare(layerCount: i32): void {
  let left = FAR;
  let top = FAR;
  let right = 0;
  let bottom = 0;
  for (let layer = LAYERS; layer < LAYERS + layerCount * LAYER_BYTES; layer += LAYER_BYTES) {
    findDifferences(
      get(layer, SHOWN),
      get(layer, NEXT),
      get(layer, COLUMNS),
      get(layer, ROWS),
      ANY_COLOUR,
    );
    // Within this loop, DIFFERENCE_BOX holds the box of one layer, counted in tiles.
    set(layer, END_ROW, load<i32>(DIFFERENCE_BOX, 12));
    skipToChangedRow(layer, load<i32>(DIFFERENCE_BOX, 4));
    if (get(layer, TOP) === FAR) continue;
    left = min(left, tileStartOf(layer, X, load<i32>(DIFFERENCE_BOX)));
    top = min(top, get(layer, TOP));
    right = max(
      right,
      tileStartOf(layer, X, load<i32>(DIFFERENCE_BOX, 8) - 1) + get(layer, FILLED_SIDE),
    );
    bottom = max(
      bottom,
      tileStartOf(layer, Y, load<i32>(DIFFERENCE_BOX, 12) - 1) + get(layer, FILLED_SIDE),
    );
  }
  setDifferenceBox(left, top, right, bottom);
}

/**
 * Writes stripes that cover a box, from (left, y) to (right, end), which must hold all the changes
 * that `compare` found. The next frame then becomes the one on show. Returns the address after the
 * last stripe.
 */
export function scan(
  layerCount: i32,
  left: i32,
  y: i32,
  right: i32,
  end: i32,
  transparent: i32,
  stripes: i32,
): i32 {
  const layersEnd = LAYERS + layerCount * LAYER_BYTES;
  out = stripes;
  while (y < end) {
    // A stripe ends where one layer's row of tiles ends, or another layer's changes begin.
    let bottom = end;
    for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES)
      bottom = min(bottom, get(layer, TOP) === y ? rowBottomOf(layer) : get(layer, TOP));
    const header = out;
    out += STRIPE_HEADER_BYTES;
    nextX = left;
    for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES) {
      if (get(layer, TOP) !== y) continue;
      addRow(layer, transparent);
      if (bottom === rowBottomOf(layer)) skipToChangedRow(layer, get(layer, ROW) + 1);
      else set(layer, TOP, bottom);
    }
    store<i32>(out, transparent | ((right - nextX) << COUNT_SHIFT));
    if (nextX < right) out += 4;
    store<i32>(header, out - header - STRIPE_HEADER_BYTES);
    store<i32>(header, bottom - y, 4);
    y = bottom;
  }
  for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES) {
    const shown = get(layer, SHOWN);
    set(layer, SHOWN, get(layer, NEXT));
    set(layer, NEXT, shown);
  }
  return out;
}

/**
 * Writes a run for each changed tile in the layer's current row, and a transparent run for each gap
 * before one. Branches here could not be predicted, so there are none: a gap is always stored, and
 * is then overwritten if it has no pixels.
 */
function addRow(layer: i32, transparent: i32): void {
  const columns = get(layer, COLUMNS);
  const shown = get(layer, SHOWN) + get(layer, ROW) * columns;
  const next = get(layer, NEXT) + get(layer, ROW) * columns;
  const left = get(layer, X);
  const step = get(layer, STEP);
  const filled = get(layer, FILLED_SIDE);
  let at = out;
  let x = nextX;
  let run = -1;
  for (let first = 0; first < columns; first += 64) {
    let bits: i64 = 0;
    for (let part = first; part < min(first + 64, columns); part += 16)
      bits |=
        i64(inline.always(compare16(shown + part, next + part, columns - part))) << (part - first);
    for (; bits !== 0; bits &= bits - 1) {
      const column = first + i32(ctz(bits));
      const colour = i32(load<u8>(next + column));
      const gap = left + column * step - x;
      // This is -1 if the tile lengthens the last run, because it has the same colour and there is
      // no gap. Otherwise it is 0. The sign bit keeps the first tile from joining the initial
      // `run`.
      const joins = -i32((gap | ((run & 0x800000ff) ^ colour)) === 0);
      store<i32>(at, transparent | (gap << COUNT_SHIFT));
      at += (i32(gap !== 0) + joins) << 2;
      run = ((run & joins) | colour) + (filled << COUNT_SHIFT);
      store<i32>(at, run);
      at += 4;
      x += gap + filled;
    }
  }
  out = at;
  nextX = x;
}

/** Moves a layer on to the first row of tiles, from `row` down, that has a change. */
function skipToChangedRow(layer: i32, row: i32): void {
  const columns = get(layer, COLUMNS);
  for (; row < get(layer, END_ROW); row++) {
    const start = row * columns;
    const shown = get(layer, SHOWN) + start;
    const next = get(layer, NEXT) + start;
    if (findFirstDifference(shown, next, columns, ANY_COLOUR) < columns) break;
  }
  set(layer, ROW, row);
  set(layer, TOP, row < get(layer, END_ROW) ? tileStartOf(layer, Y, row) : FAR);
}

function rowBottomOf(layer: i32): i32 {
  return tileStartOf(layer, Y, get(layer, ROW)) + get(layer, FILLED_SIDE);
}

/** Returns the first filled pixel of a column of tiles if `axis` is X, or of a row if it is Y. */
function tileStartOf(layer: i32, axis: i32, tile: i32): i32 {
  return get(layer, axis) + tile * get(layer, STEP);
}

function get(layer: i32, field: i32): i32 {
  return load<i32>(layer + 4 * field);
}

function set(layer: i32, field: i32, value: i32): void {
  store<i32>(layer + 4 * field, value);
}
