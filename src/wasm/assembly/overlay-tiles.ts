// Lets changes.ts go on comparing tiles when they have marks over and under them.
// render/film/overlay-differ.ts calls it. This is AssemblyScript: see .build/wasm.js.
//
// If the marks do the same to every pixel of a tile, as a tint does, the tile only has another
// colour, and changes.ts can deal with it. Any other tile is mixed. A tile is dirty if it is mixed
// and its cell has changed, or if its marks have. Dirty tiles are compared pixel by pixel, and the
// result takes their place in the runs that changes.ts gives.
//
//   u u m . .     u   uniform: under a tint
//   u u m . .     m   mixed: crossed by a line
//   . . m . .     .   no marks, so uniform too
import { compose, height, width, words } from "./overlay-marks";
import { COUNT_SHIFT, STRIPE_HEADER_BYTES } from "./picture-layout";

// Each tile has a byte of these flags. The last is the sign bit, which a vector gives directly.
const HAS_MARKS = 1;
const MIXED = 2;
const MARKS_CHANGED = 128;

let columns = 0;
let rows = 0;
let side = 0;
/** The width of the grid lines, which is 1 or 0, and their colour. */
let line = 0;
let lineColour = 0;
/** The address of the words of the frame on show. */
let shownWords = 0;
/** The addresses of each tile's flags, and of the word of its first pixel. */
let flags = 0;
let tileWords = 0;
/** The address of the list of dirty tiles, in reading order, and of the list's end. */
let dirty = 0;
let dirtyEnd = 0;
/** The addresses of each tile's own colour, in the frame on show and in the next. */
let shownTiles = 0;
let nextTiles = 0;

/** The address of the next run, and of the first in its stripe. */
let out = 0;
let firstRun = 0;

export function setUpTiles(
  tilesAcross: i32,
  tilesDown: i32,
  tileSide: i32,
  lineWidth: i32,
  linesColour: i32,
  shownWordsAt: i32,
  flagsAt: i32,
  tileWordsAt: i32,
  dirtyAt: i32,
): void {
  columns = tilesAcross;
  rows = tilesDown;
  side = tileSide;
  line = lineWidth;
  lineColour = linesColour;
  shownWords = shownWordsAt;
  flags = flagsAt;
  tileWords = tileWordsAt;
  dirty = dirtyAt;
}

/** Call it for each box of pixels whose marks have been painted again. */
export function classifyTiles(left: i32, top: i32, right: i32, bottom: i32): void {
  for (let row = min(rows - 1, top / side); row < rows && row * side < bottom; row++) {
    for (
      let column = min(columns - 1, left / side);
      column < columns && column * side < right;
      column++
    ) {
      const first = load<i32>(words + 4 * side * (row * width + column));
      let unevenness = 0;
      let change = 0;
      for (let y = row * side; y < bottomOf(row); y++) {
        for (
          let at = 4 * (y * width + column * side);
          at < 4 * (y * width + rightOf(column));
          at += 4
        ) {
          unevenness |= load<i32>(words + at) ^ first;
          change |= load<i32>(words + at) ^ load<i32>(shownWords + at);
        }
      }
      const kind = unevenness !== 0 ? MIXED : first !== 0 ? HAS_MARKS : 0;
      store<u8>(flags + row * columns + column, kind | (change !== 0 ? MARKS_CHANGED : 0));
      store<i32>(tileWords + 4 * (row * columns + column), first);
    }
  }
}

/**
 * Lists the dirty tiles, and returns how many there are. `marked` keeps the colour of each tile
 * as changes.ts is to see it, and is brought up to date. The box of the dirty
 * tiles, in pixels, is written to `box` as its left, top, right and bottom.
 */
export function findDirtyTiles(shown: i32, next: i32, marked: i32, box: i32): i32 {
  shownTiles = shown;
  nextTiles = next;
  dirtyEnd = dirty;
  let left = columns;
  let right = 0;
  for (let first = 0; first < columns * rows; first += 16) {
    const colours = v128.load(next + first);
    const someFlags = v128.load(flags + first);
    const isPlain = i8x16.eq(someFlags, i8x16.splat(0));
    v128.store(marked + first, v128.bitselect(colours, v128.load(marked + first), isPlain));
    const hasChanged = v128.andnot(i8x16.ne(colours, v128.load(shown + first)), isPlain);
    for (let bits = i8x16.bitmask(v128.or(hasChanged, someFlags)); bits !== 0; bits &= bits - 1) {
      const tile = first + ctz(bits);
      const tileFlags = i32(load<u8>(flags + tile));
      const word = load<i32>(tileWords + 4 * tile);
      const colour = inline.always(compose(word, load<u8>(next + tile)));
      store<u8>(marked + tile, (tileFlags & MIXED) !== 0 ? 0 : colour);
      if (tileFlags === HAS_MARKS) continue;
      store<u8>(flags + tile, tileFlags & ~MARKS_CHANGED);
      store<i32>(dirtyEnd, tile);
      dirtyEnd += 4;
      left = min(left, tile % columns);
      right = max(right, tile % columns);
    }
  }
  if (dirtyEnd === dirty) return 0;
  store<i32>(box, left * side);
  store<i32>(box, (load<i32>(dirty) / columns) * side, 4);
  store<i32>(box, rightOf(right), 8);
  store<i32>(box, bottomOf(load<i32>(dirtyEnd - 4) / columns), 12);
  return (dirtyEnd - dirty) / 4;
}

/**
 * Copies stripes to `into`, with the dirty tiles written over them, and returns the address after
 * the last. The stripes start at the pixel (`left`, `y`), which counts from the layer's top left.
 */
export function splice(stripe: i32, end: i32, left: i32, y: i32, transparent: i32, into: i32): i32 {
  out = into;
  /** The first dirty tile that is not wholly above the row `y`. */
  let next = dirty;
  while (stripe < end) {
    const runs = stripe + STRIPE_HEADER_BYTES;
    const runsEnd = runs + load<i32>(stripe);
    for (const bottom = y + load<i32>(stripe, 4); y < bottom;) {
      while (next < dirtyEnd && bottomOf(load<i32>(next) / columns) <= y) next += 4;
      const nextTop = next < dirtyEnd ? (load<i32>(next) / columns) * side : bottom;
      const repeats = max(1, min(bottom, nextTop) - y);
      const header = out;
      out += STRIPE_HEADER_BYTES;
      firstRun = out;
      if (nextTop <= y) spliceRow(runs, runsEnd, left, y, next, transparent);
      else copyRuns(runs, runsEnd);
      store<i32>(header, out - firstRun);
      store<i32>(header, repeats, 4);
      y += repeats;
    }
    stripe = runsEnd;
  }
  return out;
}

/** `x` is where the runs start, and `next` is the address of the first dirty tile in the row. */
function spliceRow(run: i32, runsEnd: i32, x: i32, y: i32, next: i32, transparent: i32): void {
  const row = load<i32>(next) / columns;
  const isLineRow = y - row * side < line || y - row * side === side;
  /** Where the current run ends. Its pixels up to `x` have been dealt with. */
  let runEnd = x + (load<i32>(run) >> COUNT_SHIFT);
  for (; next < dirtyEnd && load<i32>(next) < (row + 1) * columns; next += 4) {
    const tile = load<i32>(next);
    const left = (tile - row * columns) * side;
    for (; runEnd <= left; runEnd += load<i32>(run) >> COUNT_SHIFT) {
      addRun(load<u8>(run), runEnd - x);
      x = runEnd;
      run += 4;
    }
    addRun(load<u8>(run), left - x);
    for (x = left; x < rightOf(tile - row * columns); x++) {
      const at = 4 * (y * width + x);
      const isLine = isLineRow || x - left < line || x - left === side;
      const before = compose(
        load<i32>(shownWords + at),
        isLine ? lineColour : load<u8>(shownTiles + tile),
      );
      const after = compose(
        load<i32>(words + at),
        isLine ? lineColour : load<u8>(nextTiles + tile),
      );
      store<i32>(shownWords + at, load<i32>(words + at));
      addRun(after === before ? transparent : after, 1);
    }
    while (runEnd <= x && run + 4 < runsEnd) {
      run += 4;
      runEnd += load<i32>(run) >> COUNT_SHIFT;
    }
  }
  addRun(load<u8>(run), runEnd - x);
  copyRuns(run + 4, runsEnd);
}

function addRun(colour: i32, length: i32): void {
  if (length === 0) return;
  if (out > firstRun && i32(load<u8>(out - 4)) === colour) {
    store<i32>(out - 4, load<i32>(out - 4) + (length << COUNT_SHIFT));
    return;
  }
  store<i32>(out, colour | (length << COUNT_SHIFT));
  out += 4;
}

function copyRuns(from: i32, end: i32): void {
  memory.copy(out, from, end - from);
  out += end - from;
}

/** The last column of tiles includes the line that closes it, and so does the last row. */
function rightOf(column: i32): i32 {
  return column === columns - 1 ? width : (column + 1) * side;
}

function bottomOf(row: i32): i32 {
  return row === rows - 1 ? height : (row + 1) * side;
}
