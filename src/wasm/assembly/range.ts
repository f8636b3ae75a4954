// The loops of a Larger than Life step, which engine/range/counter.ts explains: read that first.
// Every position here is an address. A state takes one byte, and a sum takes four. This is
// AssemblyScript: see .build/wasm.js.

/**
 * `applyRule` leaves the bounds of the live cells here, as four words: the first column, the column
 * past the last, the first row, and the row past the last.
 */
export const BOUNDS: i32 = 0;
/** The caller may use the memory from here on. */
export const FREE: i32 = 64;

/**
 * Finds the runs of state 1 in a row of states. It adds the taps to `sums` at the first cell of
 * each run, and subtracts them just past its last. A tap is two words: an offset in bytes, and a
 * weight. Returns the number of starts and ends that it found.
 */
export function addRuns(states: i32, width: i32, sums: i32, taps: i32, tapsEnd: i32): i32 {
  const ones = i8x16.splat(1);
  let edgeCount = 0;
  let previous = 0;
  for (let column = 0; column <= width; column += 16) {
    let alive = i8x16.bitmask(i8x16.eq(v128.load(states + column), ones));
    if (width - column < 16) alive &= (1 << (width - column)) - 1;
    // An edge is a cell that differs from the one on its left.
    for (
      let edges = (alive ^ ((alive << 1) | previous)) & 0xffff;
      edges !== 0;
      edges &= edges - 1
    ) {
      const bit = ctz(edges);
      const sign = 2 * ((alive >> bit) & 1) - 1;
      const origin = sums + ((column + bit) << 2);
      for (let tap = taps; tap < tapsEnd; tap += 8) {
        const at = origin + load<i32>(tap);
        store<i32>(at, load<i32>(at) + sign * load<i32>(tap, 4));
      }
      edgeCount++;
    }
    previous = alive >> 15;
  }
  return edgeCount;
}

/**
 * Takes running sums in one direction: in order, it adds to each sum the one `step` bytes before
 * it. It may change up to three sums past `end`.
 */
export function sumAlong(sums: i32, end: i32, step: i32): void {
  // With so short a step, the sums in one vector would depend on each other.
  if (step < 16) {
    for (let at = sums + step; at < end; at += 4)
      store<i32>(at, load<i32>(at) + load<i32>(at - step));
    return;
  }
  for (let at = sums + step; at < end; at += 16)
    v128.store(at, i32x4.add(v128.load(at), v128.load(at - step)));
}

/**
 * Takes the last two running sums, along each row, which gives each cell's count of neighbours, and
 * replaces each state with the next. Rows of sums are `stride` bytes apart, and start `left` cells
 * to the left of the states. `byCount` is the rule's table, with two bytes for each count: for a
 * dead cell and for an alive one. Returns the population.
 */
export function applyRule(
  sums: i32,
  stride: i32,
  left: i32,
  states: i32,
  width: i32,
  height: i32,
  byCount: i32,
  lastState: i32,
): i32 {
  let population = 0;
  v128.store(BOUNDS, i32x4(width, 0, height, 0));
  for (let row = 0; row < height; row++) {
    const first = states + row * width;
    stepRow(sums + row * stride, left, first, width, byCount, lastState);
    population += measureRow(first, width, row);
  }
  return population;
}

function stepRow(
  sums: i32,
  left: i32,
  states: i32,
  width: i32,
  byCount: i32,
  lastState: i32,
): void {
  const staysEmpty = load<u8>(byCount) === 0;
  // `slope` is the running sum of the row, and `count` is the running sum of `slope`.
  let slope = 0;
  let count = 0;
  for (const end = sums + (left << 2); sums < end; sums += 4) {
    slope += load<i32>(sums);
    count += slope;
  }
  for (const end = states + width; states < end;) {
    if ((slope | count) === 0 && staysEmpty && isBlank(sums, states)) {
      sums += 64;
      states += 16;
      continue;
    }
    for (const stop = min(states + 16, end); states < stop; states++, sums += 4) {
      slope += load<i32>(sums);
      count += slope;
      const state: i32 = load<u8>(states);
      let next: i32 = load<u8>(byCount + ((count << 1) | (state & 1)));
      // With more than two states, a cell that is dying or fails to survive gets one older.
      if (lastState > 1 && state > next) next = state < lastState ? state + 1 : 0;
      store<u8>(states, next);
    }
  }
}

/** Whether the next sixteen sums and sixteen states are all 0. */
function isBlank(sums: i32, states: i32): bool {
  const first = v128.or(v128.load(sums), v128.load(sums, 16));
  const second = v128.or(v128.load(sums, 32), v128.load(sums, 48));
  return !v128.any_true(v128.or(v128.or(first, second), v128.load(states)));
}

/** Widens `BOUNDS` to hold a row's live cells, and returns how many there are. */
function measureRow(states: i32, width: i32, row: i32): i32 {
  let population = 0;
  for (let column = 0; column < width; column += 16) {
    let live = i8x16.bitmask(i8x16.ne(v128.load(states + column), i8x16.splat(0)));
    if (width - column < 16) live &= (1 << (width - column)) - 1;
    if (live === 0) continue;
    population += popcnt(live);
    store<i32>(BOUNDS, min(load<i32>(BOUNDS), column + ctz(live)));
    store<i32>(BOUNDS, max(load<i32>(BOUNDS, 4), column + 32 - clz(live)), 4);
  }
  if (population === 0) return 0;
  store<i32>(BOUNDS, min(load<i32>(BOUNDS, 8), row), 8);
  store<i32>(BOUNDS, row + 1, 12);
  return population;
}
