// Steps cells that are kept as bits, under any 3x3 rule. The unit is a strip: a column of cells 32
// wide, stored as one word for each row from the top down. A vector holds four rows.
//
// The step is bit-sliced. It never counts one cell's neighbours. It treats each bit position as a
// separate little adder, so that AND, OR and XOR add up 128 neighbourhoods at once. A row is first
// added to copies of itself shifted one cell each way. The sums are from 0 to 3, so they take two
// words, one for each binary digit:
//
//   left neighbours    0 0 1 1 1 0 0
//   the row            0 1 1 1 0 0 0
//   right neighbours   1 1 1 0 0 0 0
//                      -------------
//   sum                1 2 3 2 1 0 0
//   ones               1 0 1 0 1 0 0     left XOR row XOR right
//   twos               0 1 1 1 0 0 0     set where at least two of the three are
//
// Adding the sums of three consecutive rows in the same way gives each cell's 3x3 total, and the
// rule is a Boolean function of that total's digits and the cell: see totalistic.ts. Each row's
// sums are worked out once, and serve the rows above and below it too.
//
// Nothing here knows about edges. The caller provides the cells around the strip.
import {
  BIT_PLANES,
  CONWAY,
  HEXAGONAL,
  MAX_AGE,
  RULE_TABLE,
  TOTALISTIC,
  WORDS,
} from "./bits-layout";
import { stepByTable } from "./non-totalistic";
import { applyToRowSums, applyUnderEight, carryBit, sumBit } from "./totalistic";
import { leftOf, oneRowDown, rightOf, rowsAt, setFirstRows, setRows, twoRowsDown } from "./words";

/**
 * Steps `rows` rows of the strip `centre`, and writes them to `out`. `west`, `centre` and `east`
 * are the indices of the top rows of three strips side by side. The word before each, and the word
 * after its last row, must hold the cells above and below it.
 */
export function stepStrip(rule: i32, west: i32, centre: i32, east: i32, out: i32, rows: i32): void {
  const kind = load<i32>(rule);
  if (kind === CONWAY || kind === TOTALISTIC) {
    // The last vector may reach past the last row, so the words there are put back afterwards.
    const beyond = rowsAt(out + rows);
    if (kind === CONWAY)
      inline.always(
        stepTotalistic(rule, CONWAY, 4 * west, 4 * centre, 4 * east, 4 * out, 4 * rows),
      );
    else
      inline.always(
        stepTotalistic(rule, TOTALISTIC, 4 * west, 4 * centre, 4 * east, 4 * out, 4 * rows),
      );
    setRows(out + rows, beyond);
  } else {
    for (let row = 0; row < rows; row += 4) {
      const next =
        kind === HEXAGONAL
          ? inline.always(stepHexagonal(rule, west + row, centre + row, east + row))
          : stepByTable(rule + RULE_TABLE, west + row, centre + row, east + row);
      inline.always(setFirstRows(out + row, next, rows - row));
    }
  }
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

/**
 * Steps a strip under a rule that counts eight neighbours. Unlike `stepStrip` it takes offsets and
 * a length in bytes, and it always writes whole vectors. In the vector that it returns, a column's
 * bit is set in some row if the new cells differ from those that they overwrote.
 */
export function stepTotalistic(
  rule: i32,
  kind: i32,
  west: i32,
  centre: i32,
  east: i32,
  out: i32,
  bytes: i32,
): v128 {
  // To step rows 0 to 3, `ones` and `twos` hold the sums of rows -1 to 2, and `nextOnes` and
  // `nextTwos` those of rows 3 to 6.
  let cells = v128.load(centre, WORDS - 4);
  let left = leftOf(cells, v128.load(west, WORDS - 4));
  let right = rightOf(cells, v128.load(east, WORDS - 4));
  let ones = sumBit(left, right, cells);
  let twos = carryBit(left, right, cells);
  let changed = i32x4.splat(0);
  const end = centre + bytes;
  do {
    cells = v128.load(centre, WORDS + 12);
    left = leftOf(cells, v128.load(west, WORDS + 12));
    right = rightOf(cells, v128.load(east, WORDS + 12));
    const nextOnes = sumBit(left, right, cells);
    const nextTwos = carryBit(left, right, cells);
    // prettier-ignore
    const next = inline.always(applyToRowSums(
      rule, kind, v128.load(centre, WORDS),
      ones, oneRowDown(ones, nextOnes), twoRowsDown(ones, nextOnes),
      twos, oneRowDown(twos, nextTwos), twoRowsDown(twos, nextTwos),
    ));
    changed = v128.or(changed, v128.xor(next, v128.load(out, WORDS)));
    v128.store(out, next, WORDS);
    ones = nextOnes;
    twos = nextTwos;
    west += 16;
    east += 16;
    out += 16;
    centre += 16;
  } while (centre < end);
  return changed;
}

/**
 * Returns the next states of four rows. On the square grid, a hexagon has these six neighbours:
 *
 *     # # .
 *     # o #
 *     . # #
 */
function stepHexagonal(rule: i32, west: i32, centre: i32, east: i32): v128 {
  const above = rowsAt(centre - 1);
  const aboveLeft = leftOf(above, rowsAt(west - 1));
  const self = rowsAt(centre);
  const left = leftOf(self, rowsAt(west));
  const right = rightOf(self, rowsAt(east));
  const below = rowsAt(centre + 1);
  const belowRight = rightOf(below, rowsAt(east + 1));

  const upperOnes = sumBit(above, aboveLeft, left);
  const lowerOnes = sumBit(below, belowRight, right);
  const upperTwos = carryBit(above, aboveLeft, left);
  const lowerTwos = carryBit(below, belowRight, right);
  const ones = sumBit(upperOnes, lowerOnes, self);
  const carry = carryBit(upperOnes, lowerOnes, self);
  const twos = sumBit(upperTwos, lowerTwos, carry);
  return inline.always(
    applyUnderEight(rule, self, ones, twos, carryBit(upperTwos, lowerTwos, carry)),
  );
}
