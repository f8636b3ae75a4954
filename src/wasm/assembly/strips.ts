// Steps cells that are kept as bits, under any 3x3 rule. A strip is a run of words, one below the other.
import { amongEight, most, odd, upToSeven } from "./counting";
import { CONWAY, COUNTING, DIGITS, HEXAGONAL, OLDEST, TABLE, WORDS } from "./layout";
import { byShape } from "./shapes";
import { fromSecond, fromThird, leftOf, rightOf, rowsAt, setFirstRows, setRows } from "./words";

/**
 * Steps `rows` rows. `west`, `centre` and `east` are the first rows of three neighbouring strips, each of
 * which has one more word before and after. The result goes to `out`. It knows nothing of edges.
 */
export function step(rule: i32, west: i32, centre: i32, east: i32, out: i32, rows: i32): void {
  const kind = load<i32>(rule);
  if (kind === CONWAY || kind === COUNTING) {
    // The last vector may go past the rows, so what lies there is put back.
    const beyond = rowsAt(out + rows);
    if (kind === CONWAY)
      inline.always(stepEight(rule, CONWAY, 4 * west, 4 * centre, 4 * east, 4 * out, 4 * rows));
    else
      inline.always(stepEight(rule, COUNTING, 4 * west, 4 * centre, 4 * east, 4 * out, 4 * rows));
    setRows(out + rows, beyond);
  } else {
    for (let row = 0; row < rows; row += 4) {
      const next =
        kind === HEXAGONAL
          ? inline.always(amongSix(rule, west + row, centre + row, east + row))
          : byShape(rule + TABLE, west + row, centre + row, east + row);
      inline.always(setFirstRows(out + row, next, rows - row));
    }
  }
}

/**
 * Completes a step from `from` to `to` under a Generations rule: dying cells age, and nothing is born on
 * them. The strips of their ages' digits follow `stride` apart.
 */
export function age(from: i32, to: i32, rows: i32, stride: i32): void {
  const digits = load<i32>(DIGITS);
  const oldest = load<i32>(OLDEST);
  for (let row = 0; row < rows; row += 4) {
    let dying = i32x4.splat(0);
    let lasts = dying;
    for (let digit = 1; digit < digits; digit++) {
      const bits = rowsAt(from + row + digit * stride);
      dying = v128.or(dying, bits);
      lasts = v128.or(lasts, v128.xor(bits, i32x4.splat(-((oldest >> (digit - 1)) & 1))));
    }
    const next = v128.andnot(rowsAt(to + row), dying);
    setFirstRows(to + row, next, rows - row);
    let carry = v128.or(dying, v128.andnot(rowsAt(from + row), next));
    for (let at = row + stride; at < digits * stride; at += stride) {
      const bits = rowsAt(from + at);
      setFirstRows(to + at, v128.and(v128.xor(bits, carry), lasts), rows - row);
      carry = v128.and(carry, bits);
    }
  }
}

/**
 * For a rule that counts eight neighbours. It goes by addresses and bytes, and writes whole vectors. Returns
 * the columns that differ from what it wrote over.
 */
export function stepEight(
  rule: i32,
  kind: i32,
  west: i32,
  centre: i32,
  east: i32,
  out: i32,
  bytes: i32,
): v128 {
  let cells = v128.load(centre, WORDS - 4);
  let left = leftOf(cells, v128.load(west, WORDS - 4));
  let right = rightOf(cells, v128.load(east, WORDS - 4));
  let ones = odd(left, right, cells);
  let twos = most(left, right, cells);
  let changed = i32x4.splat(0);
  const end = centre + bytes;
  do {
    cells = v128.load(centre, WORDS + 12);
    left = leftOf(cells, v128.load(west, WORDS + 12));
    right = rightOf(cells, v128.load(east, WORDS + 12));
    const moreOnes = odd(left, right, cells);
    const moreTwos = most(left, right, cells);
    // prettier-ignore
    const next = inline.always(amongEight(
      rule, kind, v128.load(centre, WORDS),
      ones, fromSecond(ones, moreOnes), fromThird(ones, moreOnes),
      twos, fromSecond(twos, moreTwos), fromThird(twos, moreTwos),
    ));
    changed = v128.or(changed, v128.xor(next, v128.load(out, WORDS)));
    v128.store(out, next, WORDS);
    ones = moreOnes;
    twos = moreTwos;
    west += 16;
    east += 16;
    out += 16;
  } while ((centre += 16) < end);
  return changed;
}

/** A hexagon's neighbours are two above and left, two beside it, and two below and right. */
function amongSix(rule: i32, west: i32, centre: i32, east: i32): v128 {
  const above = rowsAt(centre - 1);
  const aboveLeft = leftOf(above, rowsAt(west - 1));
  const self = rowsAt(centre);
  const left = leftOf(self, rowsAt(west));
  const right = rightOf(self, rowsAt(east));
  const below = rowsAt(centre + 1);
  const belowRight = rightOf(below, rowsAt(east + 1));

  const upperOnes = odd(above, aboveLeft, left);
  const lowerOnes = odd(below, belowRight, right);
  const upperTwos = most(above, aboveLeft, left);
  const lowerTwos = most(below, belowRight, right);
  const ones = odd(upperOnes, lowerOnes, self);
  const carry = most(upperOnes, lowerOnes, self);
  const twos = odd(upperTwos, lowerTwos, carry);
  return inline.always(upToSeven(rule, self, ones, twos, most(upperTwos, lowerTwos, carry)));
}
