// Steps strips under any 3x3 rule. A strip is a column of cells 32 wide, stored as one word for
// each row from the top down. The loop itself is compiled for each rule: see
// engine/circuit/step-loop.ts.
//
// Nothing here knows about edges. The caller provides the cells around the strip.
import { BIT_PLANES, MAX_AGE } from "./bits-layout";
import { rowsAt, setFirstRows, setRows } from "./words";

/**
 * Steps the strip `centre`, and writes whole vectors from `out` up to `end`. All five are offsets
 * in bytes from `WORDS`. `west`, `centre` and `east` are the top rows of three strips side by side.
 * The word before each, and the word after its last row, must hold the cells above and below it.
 */
export declare function stepRows(west: i32, centre: i32, east: i32, out: i32, end: i32): void;

/** Does the same for an exact number of rows. It takes indices, not bytes. */
export function stepStrip(west: i32, centre: i32, east: i32, out: i32, rows: i32): void {
  // The last vector may reach past the last row, so the words there are put back afterwards.
  const beyond = rowsAt(out + rows);
  stepRows(4 * west, 4 * centre, 4 * east, 4 * out, 4 * (out + rows));
  setRows(out + rows, beyond);
}

/**
 * Completes a step from `from` to `to` under a Generations rule, after `stepStrip` has done the
 * alive cells. Nothing is born on a dying cell. A cell that has just stopped being alive gets age
 * 1, and a dying cell gets one older, or is cleared if it had reached `MAX_AGE`. The ages are in
 * binary, in further bit planes that lie `stride` words apart, so adding 1 is a ripple of carries.
 */
export function ageDyingCells(from: i32, to: i32, rows: i32, stride: i32): void {
  const bitPlanes = load<i32>(BIT_PLANES);
  const maxAge = load<i32>(MAX_AGE);
  for (let row = 0; row < rows; row += 4) {
    let dying = i32x4.splat(0);
    let belowMaxAge = dying;
    for (let bitPlane = 1; bitPlane < bitPlanes; bitPlane++) {
      const bits = rowsAt(from + row + bitPlane * stride);
      dying = v128.or(dying, bits);
      belowMaxAge = v128.or(
        belowMaxAge,
        v128.xor(bits, i32x4.splat(-((maxAge >> (bitPlane - 1)) & 1))),
      );
    }
    const next = v128.andnot(rowsAt(to + row), dying);
    setFirstRows(to + row, next, rows - row);
    let carry = v128.or(dying, v128.andnot(rowsAt(from + row), next));
    for (let at = row + stride; at < bitPlanes * stride; at += stride) {
      const bits = rowsAt(from + at);
      setFirstRows(to + at, v128.and(v128.xor(bits, carry), belowMaxAge), rows - row);
      carry = v128.and(carry, bits);
    }
  }
}
