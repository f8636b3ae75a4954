// Paints an overlay's marks into a word for each pixel (see overlay-layout.ts), and then applies
// those words to the cells' pixels. render/film/overlay.ts calls it. This is AssemblyScript: see
// .build/wasm.js.
//
// The words do not depend on the cells, so a mark is painted again only when it changes.
import { EDGE_STEPS, OPAQUE } from "./overlay-layout";

/** Gives the palette index for a colour that lies over or under a pixel of the colour `base`. */
declare function findBlend(base: i32, colour: i32, opacity: i32, isUnder: i32): i32;

export let width = 0;
export let height = 0;
/** The address of the words. */
export let words = 0;
/** The address of a byte for each pixel: how much of it the line in hand covers. */
let coverage = 0;
/** The address of a list of the pixels that have any coverage, and of the list's end. */
let covered = 0;
let coveredEnd = 0;

let clipLeft = 0;
let clipTop = 0;
let clipRight = 0;
let clipBottom = 0;

export function setUp(columns: i32, rows: i32, wordsAt: i32, coverageAt: i32, listAt: i32): void {
  width = columns;
  height = rows;
  words = wordsAt;
  coverage = coverageAt;
  covered = listAt;
  coveredEnd = listAt;
}

/** Clears a box of words. Until the next call, lines are painted only inside it. */
export function setClip(left: i32, top: i32, right: i32, bottom: i32): void {
  clipLeft = left;
  clipTop = top;
  clipRight = right;
  clipBottom = bottom;
  for (let y = top; y < bottom; y++)
    memory.fill(words + 4 * (y * width + left), 0, 4 * (right - left));
}

/** A pixel's coverage falls from 1 to 0 as its middle crosses the pixel's width at the line's edge. */
export function coverSegment(fromX: f64, fromY: f64, toX: f64, toY: f64, thickness: f64): void {
  const reach = (thickness + 1) / 2;
  const dx = toX - fromX;
  const dy = toY - fromY;
  const squaredLength = max(dx * dx + dy * dy, 1e-9);
  const bottom = min(clipBottom, i32(ceil(max(fromY, toY) + reach)));
  for (let y = max(clipTop, i32(floor(min(fromY, toY) - reach))); y < bottom; y++) {
    // Only the part of the segment that is within reach of this row can cover any of it.
    const down = f64(y) + 0.5 - fromY;
    const a = dy === 0 ? fromX : fromX + dx * clampToUnit((down - reach) / dy);
    const b = dy === 0 ? toX : fromX + dx * clampToUnit((down + reach) / dy);
    const right = min(clipRight, i32(ceil(max(a, b) + reach)));
    for (let x = max(clipLeft, i32(floor(min(a, b) - reach))); x < right; x++) {
      const across = f64(x) + 0.5 - fromX;
      const along = clampToUnit((across * dx + down * dy) / squaredLength);
      const gapX = across - along * dx;
      const gapY = down - along * dy;
      const share = clampToUnit(reach - sqrt(gapX * gapX + gapY * gapY));
      cover(y * width + x, i32(share * EDGE_STEPS + 0.5));
    }
  }
}

/** Covers each pixel whose middle is on the same side of all three edges. */
export function coverTriangle(ax: f64, ay: f64, bx: f64, by: f64, cx: f64, cy: f64): void {
  const left = max(clipLeft, i32(floor(min(ax, min(bx, cx)))));
  const right = min(clipRight, i32(ceil(max(ax, max(bx, cx)))));
  const bottom = min(clipBottom, i32(ceil(max(ay, max(by, cy)))));
  for (let row = max(clipTop, i32(floor(min(ay, min(by, cy))))); row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const x = f64(column) + 0.5;
      const y = f64(row) + 0.5;
      const first = (bx - ax) * (y - ay) > (by - ay) * (x - ax);
      const second = (cx - bx) * (y - by) > (cy - by) * (x - bx);
      const third = (ax - cx) * (y - cy) > (ay - cy) * (x - cx);
      if (first === second && second === third) cover(row * width + column, EDGE_STEPS);
    }
  }
}

/** Where a line passes a pixel twice, as at a corner, only the stronger pass counts. */
function cover(pixel: i32, step: i32): void {
  const before = i32(load<u8>(coverage + pixel));
  if (step <= before) return;
  store<u8>(coverage + pixel, step);
  if (before > 0) return;
  store<i32>(coveredEnd, pixel);
  coveredEnd += 4;
}

/** Paints all that has been covered since the last call. */
export function paintCovered(colour: i32, opacity: i32): void {
  for (let at = covered; at < coveredEnd; at += 4) {
    const pixel = load<i32>(at);
    paintPixel(pixel, colour, (opacity * i32(load<u8>(coverage + pixel))) / EDGE_STEPS);
    store<u8>(coverage + pixel, 0);
  }
  coveredEnd = covered;
}

/** Paints `count` pixels from `first` on, in the colours at the address `colours`. */
export function paintRow(first: i32, count: i32, colours: i32, opacity: i32): void {
  for (let at = 0; at < count; at++)
    inline.always(paintPixel(first + at, i32(load<u8>(colours + at)), opacity));
}

function paintPixel(pixel: i32, colour: i32, opacity: i32): void {
  const word = words + 4 * pixel;
  const earlier = i32(load<u8>(word, 3));
  if (opacity < OPAQUE && earlier > 0) {
    const both = opacity + (earlier * (OPAQUE - opacity) + OPAQUE / 2) / OPAQUE;
    colour = blend(i32(load<u8>(word, 2)), colour, (opacity * OPAQUE) / both, 0);
    opacity = both;
  }
  store<u16>(word, colour | (opacity << 8), 2);
}

/** Applies the words to the pixels at an address, in place. */
export function apply(pixels: i32): void {
  for (let first = 0; first < width * height; first += 8) {
    const at = words + 4 * first;
    if (!v128.any_true(v128.or(v128.load(at), v128.load(at, 16)))) continue;
    for (let pixel = first; pixel < first + 8; pixel++) {
      const base = i32(load<u8>(pixels + pixel));
      store<u8>(pixels + pixel, inline.always(compose(load<i32>(words + 4 * pixel), base)));
    }
  }
}

/** Gives the colour of a pixel that has this word, and without marks has the colour `base`. */
export function compose(word: i32, base: i32): i32 {
  const over = (word >>> 16) & 0xff;
  const opacity = word >>> 24;
  if (opacity === OPAQUE) return over;
  if ((word & 0xff00) !== 0) base = inline.always(blend(base, word & 0xff, (word >>> 8) & 0xff, 1));
  return opacity === 0 ? base : blend(base, over, opacity, 0);
}

function blend(base: i32, colour: i32, opacity: i32, isUnder: i32): i32 {
  const entry = 2 * (((2 * opacity + isUnder) << 16) | (colour << 8) | base);
  if (load<u16>(entry) === 0) store<u16>(entry, findBlend(base, colour, opacity, isUnder) + 1);
  return i32(load<u16>(entry)) - 1;
}

function clampToUnit(value: f64): f64 {
  return max(0, min(1, value));
}
