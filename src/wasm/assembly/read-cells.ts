// Reads a world's strips: it finds the bounds of the live cells, and unpacks states into bytes. A
// strip is given by its index, and its further bit planes follow `stride` words apart.
import { BIT_PLANES, BOUNDS, CELLS, POPULATION, STRIDE } from "./bits-layout";
import { COLUMN, ROW } from "./block-layout";
import { firstRowsMask, get, rowsAt } from "./words";

/** Bounds start inside out, from `FAR` to `-FAR`, and stay so if there is no live cell. */
const FAR = i32.MAX_VALUE;

/** Writes to `BOUNDS` the bounds of a board that bounded.ts steps, counted from its top left. */
export function findBoardBounds(cells: i32, width: i32, height: i32): void {
  const stripLength = height + 2;
  const strips = (width + 31) >> 5;
  v128.store(BOUNDS, i32x4(FAR, FAR, -FAR, -FAR));
  for (let strip = 1; strip <= strips; strip++)
    widenBounds(
      cells + strip * stripLength + 1,
      height,
      (strips + 2) * stripLength,
      32 * strip - 32,
      0,
    );
}

/**
 * Writes to `BOUNDS` the bounds of the plane's even generation (0) or its odd one (1). It looks at
 * every block before index `end`, except block 0 and the scratch block that follows it.
 */
export function findPlaneBounds(wordsPerBlock: i32, end: i32, parity: i32): void {
  const cells = CELLS + parity * load<i32>(BIT_PLANES) * STRIDE;
  v128.store(BOUNDS, i32x4(FAR, FAR, -FAR, -FAR));
  for (let block = 2 * wordsPerBlock; block < end; block += wordsPerBlock) {
    if (get(block + POPULATION + parity) === 0) continue;
    const x = 32 * get(block + COLUMN);
    const y = 32 * get(block + ROW);
    // A block that lies wholly within the bounds so far cannot widen them.
    const sticksOut = i32x4.lt_s(
      i32x4(x, y, load<i32>(BOUNDS, 8), load<i32>(BOUNDS, 12)),
      i32x4(load<i32>(BOUNDS), load<i32>(BOUNDS, 4), x + 32, y + 32),
    );
    if (v128.any_true(sticksOut)) widenBounds(block + cells, 32, STRIDE, x, y);
  }
}

/**
 * Unpacks a strip into a byte for each cell, and ORs those into rows that start at the address
 * `bytes` and lie `width` apart. It changes only the columns whose bit is set in `columns`.
 */
export function paint(
  cells: i32,
  rows: i32,
  stride: i32,
  columns: i32,
  bytes: i32,
  width: i32,
): void {
  const bitPlanes = load<i32>(BIT_PLANES);
  for (let at = cells; at < cells + rows; at++, bytes += width) {
    let live = get(at);
    for (let bitPlane = 1; bitPlane < bitPlanes; bitPlane++) live |= get(at + bitPlane * stride);
    if ((live & columns) === 0) continue;
    for (let half = 0; half < 32; half += 16) {
      // A live cell's state is its age plus one. Subtracting a byte of -1 is what adds a set bit.
      let states = i8x16.splat(0);
      for (let bitPlane = bitPlanes - 1; bitPlane > 0; bitPlane--)
        states = i8x16.sub(
          i8x16.add(states, states),
          bitsToBytes((get(at + bitPlane * stride) & columns) >> half),
        );
      states = i8x16.sub(states, inline.always(bitsToBytes((live & columns) >> half)));
      v128.store(bytes + half, v128.or(v128.load(bytes + half), states));
    }
  }
}

/** Widens `BOUNDS` to hold the live cells of a strip whose top left cell is (x, y). */
function widenBounds(cells: i32, rows: i32, stride: i32, x: i32, y: i32): void {
  const bitPlanes = load<i32>(BIT_PLANES);
  let allRows = i32x4.splat(0);
  let top = FAR;
  let bottom = 0;
  for (let row = 0; row < rows; row += 4) {
    let live = rowsAt(cells + row);
    for (let bitPlane = 1; bitPlane < bitPlanes; bitPlane++)
      live = v128.or(live, rowsAt(cells + row + bitPlane * stride));
    live = v128.and(live, firstRowsMask(rows - row));
    const liveRows = i32x4.bitmask(i32x4.ne(live, i32x4.splat(0)));
    if (liveRows === 0) continue;
    allRows = v128.or(allRows, live);
    top = min(top, row + ctz(liveRows));
    bottom = row + 32 - clz(liveRows);
  }
  if (bottom === 0) return;
  const halves = i64x2.extract_lane(allRows, 0) | i64x2.extract_lane(allRows, 1);
  const columns = i32(halves | (halves >>> 32));
  const own = i32x4(x + ctz(columns), y + top, x + 32 - clz(columns), y + bottom);
  const known = v128.load(BOUNDS);
  v128.store(
    BOUNDS,
    v128.shuffle<i32>(i32x4.min_s(own, known), i32x4.max_s(own, known), 0, 1, 6, 7),
  );
}

/** Turns each of the low 16 bits into a byte, which is -1 if the bit is set and 0 if not. */
function bitsToBytes(bits: i32): v128 {
  const masks = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  const halves = i8x16.swizzle(
    i32x4.splat(bits),
    i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1),
  );
  return i8x16.eq(v128.and(halves, masks), masks);
}
