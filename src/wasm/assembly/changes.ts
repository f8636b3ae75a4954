// The runs of what has changed among layers of tiles, for render/film/changes.ts. This is AssemblyScript: see
// .build/wasm.js.
import { differing, findDifferences, firstDifference, setFound } from "./differences";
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
/** Beyond any picture. */
const FAR = 1 << 30;

/** Where the next run goes, and the first pixel of the row that no run covers yet. */
let out = 0;
let pen = 0;

/** Writes the box of the pixels that change to `FOUND`. */
export function compare(layers: i32): void {
  let left = FAR;
  let top = FAR;
  let right = 0;
  let bottom = 0;
  for (let layer = LAYERS; layer < LAYERS + layers * LAYER_BYTES; layer += LAYER_BYTES) {
    findDifferences(
      get(layer, SHOWN),
      get(layer, NEXT),
      get(layer, COLUMNS),
      get(layer, ROWS),
      ANY_COLOUR,
    );
    set(layer, END_ROW, load<i32>(DIFFERENCE_BOX, 12));
    moveTo(layer, load<i32>(DIFFERENCE_BOX, 4));
    if (get(layer, TOP) === FAR) continue;
    left = min(left, startOf(layer, X, load<i32>(DIFFERENCE_BOX)));
    top = min(top, get(layer, TOP));
    right = max(
      right,
      startOf(layer, X, load<i32>(DIFFERENCE_BOX, 8) - 1) + get(layer, FILLED_SIDE),
    );
    bottom = max(
      bottom,
      startOf(layer, Y, load<i32>(DIFFERENCE_BOX, 12) - 1) + get(layer, FILLED_SIDE),
    );
  }
  setFound(left, top, right, bottom);
}

/** Writes stripes for every pixel of a box that holds those, and moves on a frame. Returns where they end. */
export function scan(
  layers: i32,
  left: i32,
  y: i32,
  right: i32,
  end: i32,
  clear: i32,
  stripes: i32,
): i32 {
  const layersEnd = LAYERS + layers * LAYER_BYTES;
  out = stripes;
  while (y < end) {
    // A stripe ends where one layer's rows change, or another layer's changes begin.
    let bottom = end;
    for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES)
      bottom = min(bottom, get(layer, TOP) === y ? bottomOf(layer) : get(layer, TOP));
    const head = out;
    out += STRIPE_HEADER_BYTES;
    pen = left;
    for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES) {
      if (get(layer, TOP) !== y) continue;
      addRow(layer, clear);
      if (bottom === bottomOf(layer)) moveTo(layer, get(layer, ROW) + 1);
      else set(layer, TOP, bottom);
    }
    store<i32>(out, clear | ((right - pen) << COUNT_SHIFT));
    if (pen < right) out += 4;
    store<i32>(head, out - head - STRIPE_HEADER_BYTES);
    store<i32>(head, bottom - y, 4);
    y = bottom;
  }
  for (let layer = LAYERS; layer < layersEnd; layer += LAYER_BYTES) {
    const shown = get(layer, SHOWN);
    set(layer, SHOWN, get(layer, NEXT));
    set(layer, NEXT, shown);
  }
  return out;
}

/** A gap is always written, and kept only if it has pixels. Branches here could not be predicted. */
function addRow(layer: i32, clear: i32): void {
  const columns = get(layer, COLUMNS);
  const shown = get(layer, SHOWN) + get(layer, ROW) * columns;
  const next = get(layer, NEXT) + get(layer, ROW) * columns;
  const left = get(layer, X);
  const step = get(layer, STEP);
  const filled = get(layer, FILLED_SIDE);
  let at = out;
  let x = pen;
  let run = -1;
  for (let first = 0; first < columns; first += 64) {
    let bits: i64 = 0;
    for (let part = first; part < min(first + 64, columns); part += 16)
      bits |=
        i64(inline.always(differing(shown + part, next + part, columns - part))) << (part - first);
    for (; bits !== 0; bits &= bits - 1) {
      const column = first + i32(ctz(bits));
      const colour = i32(load<u8>(next + column));
      const gap = left + column * step - x;
      // All ones if the tile lengthens the last run.
      const joins = -i32((gap | ((run & 0x800000ff) ^ colour)) === 0);
      store<i32>(at, clear | (gap << COUNT_SHIFT));
      at += (i32(gap !== 0) + joins) << 2;
      run = ((run & joins) | colour) + (filled << COUNT_SHIFT);
      store<i32>(at, run);
      at += 4;
      x += gap + filled;
    }
  }
  out = at;
  pen = x;
}

/** To the first row of tiles from this one on that has a change. */
function moveTo(layer: i32, row: i32): void {
  const columns = get(layer, COLUMNS);
  for (; row < get(layer, END_ROW); row++) {
    const start = row * columns;
    if (
      firstDifference(get(layer, SHOWN) + start, get(layer, NEXT) + start, columns, ANY_COLOUR) <
      columns
    )
      break;
  }
  set(layer, ROW, row);
  set(layer, TOP, row < get(layer, END_ROW) ? startOf(layer, Y, row) : FAR);
}

function bottomOf(layer: i32): i32 {
  return startOf(layer, Y, get(layer, ROW)) + get(layer, FILLED_SIDE);
}

function startOf(layer: i32, axis: i32, tile: i32): i32 {
  return get(layer, axis) + tile * get(layer, STEP);
}

function get(layer: i32, field: i32): i32 {
  return load<i32>(layer + 4 * field);
}

function set(layer: i32, field: i32, value: i32): void {
  store<i32>(layer + 4 * field, value);
}
