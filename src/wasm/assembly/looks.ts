// Reads a world's cells: where they are, and each as a byte. A cell's digits lie `stride` words apart.
import { BOUNDS, CELLS, COLUMN, DIGITS, POPULATION, ROW, STRIDE } from "./layout";
import { amongFirst, get, rowsAt } from "./words";

const FAR = i32.MAX_VALUE;

/** Of a board that bounded.ts steps, from its top left. Like the next, it writes them to `BOUNDS`. */
export function boundsOfBoard(cells: i32, width: i32, height: i32): void {
  const length = height + 2;
  const strips = (width + 31) >> 5;
  v128.store(BOUNDS, i32x4(FAR, FAR, -FAR, -FAR));
  for (let strip = 1; strip <= strips; strip++)
    widen(cells + strip * length + 1, height, (strips + 2) * length, 32 * strip - 32, 0);
}

/** Of the blocks before `end`, in the even generation or the odd. */
export function boundsOfPlane(wordsEach: i32, end: i32, parity: i32): void {
  const cells = CELLS + parity * load<i32>(DIGITS) * STRIDE;
  v128.store(BOUNDS, i32x4(FAR, FAR, -FAR, -FAR));
  for (let block = 2 * wordsEach; block < end; block += wordsEach) {
    if (get(block + POPULATION + parity) === 0) continue;
    const x = 32 * get(block + COLUMN);
    const y = 32 * get(block + ROW);
    const beyond = i32x4.lt_s(
      i32x4(x, y, load<i32>(BOUNDS, 8), load<i32>(BOUNDS, 12)),
      i32x4(load<i32>(BOUNDS), load<i32>(BOUNDS, 4), x + 32, y + 32),
    );
    if (v128.any_true(beyond)) widen(block + cells, 32, STRIDE, x, y);
  }
}

/** Adds a strip's states, for these columns, to rows of bytes that are `width` apart. */
export function paint(
  cells: i32,
  rows: i32,
  stride: i32,
  columns: i32,
  bytes: i32,
  width: i32,
): void {
  const digits = load<i32>(DIGITS);
  for (let at = cells; at < cells + rows; at++, bytes += width) {
    let live = get(at);
    for (let digit = 1; digit < digits; digit++) live |= get(at + digit * stride);
    if ((live & columns) === 0) continue;
    for (let half = 0; half < 32; half += 16) {
      // A dying cell's state is its age and one.
      let states = i8x16.splat(0);
      for (let digit = digits - 1; digit > 0; digit--)
        states = i8x16.sub(
          i8x16.add(states, states),
          asBytes((get(at + digit * stride) & columns) >> half),
        );
      states = i8x16.sub(states, inline.always(asBytes((live & columns) >> half)));
      v128.store(bytes + half, v128.or(v128.load(bytes + half), states));
    }
  }
}

function widen(cells: i32, rows: i32, stride: i32, x: i32, y: i32): void {
  const digits = load<i32>(DIGITS);
  let all = i32x4.splat(0);
  let top = FAR;
  let bottom = 0;
  for (let row = 0; row < rows; row += 4) {
    let live = rowsAt(cells + row);
    for (let digit = 1; digit < digits; digit++)
      live = v128.or(live, rowsAt(cells + row + digit * stride));
    live = v128.and(live, amongFirst(rows - row));
    const taken = i32x4.bitmask(i32x4.ne(live, i32x4.splat(0)));
    if (taken === 0) continue;
    all = v128.or(all, live);
    top = min(top, row + ctz(taken));
    bottom = row + 32 - clz(taken);
  }
  if (bottom === 0) return;
  const halves = i64x2.extract_lane(all, 0) | i64x2.extract_lane(all, 1);
  const columns = i32(halves | (halves >>> 32));
  const own = i32x4(x + ctz(columns), y + top, x + 32 - clz(columns), y + bottom);
  const known = v128.load(BOUNDS);
  v128.store(
    BOUNDS,
    v128.shuffle<i32>(i32x4.min_s(own, known), i32x4.max_s(own, known), 0, 1, 6, 7),
  );
}

/** -1 for each of the low 16 bits that is set. */
function asBytes(bits: i32): v128 {
  const each = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  const halves = i8x16.swizzle(
    i32x4.splat(bits),
    i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1),
  );
  return i8x16.eq(v128.and(halves, each), each);
}
