// HashLife's descent, which engine/hashlife.ts explains. It works in the memory of a quadtree's store. This
// is AssemblyScript: see .build/wasm.js.
import { middleAfter, RIM } from "./block-step";
import { middleOf } from "./leaves";
import { join, peek, recordIn, setWord, word } from "./store";
import { ASKED, FULL_NOTE, LEAF_LEVEL, PART_NOTE, PART_TAGS, STARTS_FULL } from "./tree-layout";

export { collect } from "./collect";

/** As `middleAfter`, under a table rule. */
declare function tableMiddleAfter(block: i32, generations: i32): i32;

const FULL_TAG = 1;

/** Below 0 once the leap has paused. */
export let nodesLeft = 0;
/** Of the blocks that this call has run: how many, and their generations in all. */
export let blocks = 0;
export let blockGenerations = 0;
let partGenerations = 0;
let isTable = false;
/** Nothing reads it. It only keeps the loads that fetch memory early from being dropped. */
export let fetched = 0;

/** The middle of `root` after the leap in hand, of which `generations` fall to a part note of a block. */
export function leap(root: i32, level: i32, generations: i32, maxNodes: i32, hasTable: bool): i32 {
  nodesLeft = maxNodes;
  blocks = blockGenerations = 0;
  partGenerations = generations;
  isTable = hasTable;
  return future(root, level, PART_NOTE, word(PART_TAGS + level));
}

/** A tag of 0 is for no time at all. */
function future(node: i32, level: i32, note: i32, tag: i32): i32 {
  if (tag === 0) return middleOf(word(node), word(node + 1), word(node + 2), word(node + 3));
  const isKnown = i32(node === 0) | i32(word(node + note + 1) === tag);
  return isKnown ? word(node + note) : workOut(node, level, note, tag);
}

function workOut(node: i32, level: i32, note: i32, tag: i32): i32 {
  let result: i32;
  if (level === LEAF_LEVEL + 1) {
    const generations = note === FULL_NOTE ? RIM : partGenerations;
    result = isTable ? tableMiddleAfter(node, generations) : middleAfter(node, generations);
    blocks++;
    blockGenerations += generations;
  } else {
    if (nodesLeft < 0) return 0;
    result = fromQuarters(node, level, note);
    if (nodesLeft < 0) return 0;
    nodesLeft--;
  }
  setWord(node + note, result);
  setWord(node + note + 1, tag);
  return result;
}

/** Nine overlapping squares go through the first half of the time, and then four the second. */
function fromQuarters(node: i32, level: i32, note: i32): i32 {
  const list = ASKED + 16 * level;
  const inner = level - 1;
  const nw = word(node);
  const ne = word(node + 1);
  const sw = word(node + 2);
  const se = word(node + 3);
  // The squares of half a quarter's side, by row (a to d) and column. The corners are not needed.
  const a1 = word(nw + 1);
  const a2 = word(ne);
  const b0 = word(nw + 2);
  const b1 = word(nw + 3);
  const b2 = word(ne + 2);
  const b3 = word(ne + 3);
  const c0 = word(sw);
  const c1 = word(sw + 1);
  const c2 = word(se);
  const c3 = word(se + 1);
  const d1 = word(sw + 3);
  const d2 = word(se + 2);

  if (note === FULL_NOTE || word(STARTS_FULL + level) === 1) {
    fetched =
      inline.always(fetch(a1, a2, b1, b2)) ^
      inline.always(fetch(b0, b1, c0, c1)) ^
      inline.always(fetch(b1, b2, c1, c2)) ^
      inline.always(fetch(b2, b3, c2, c3)) ^
      inline.always(fetch(c1, c2, d1, d2));
    setWord(list, nw);
    setWord(list + 1, inline.always(join(a1, a2, b1, b2)));
    setWord(list + 2, ne);
    setWord(list + 3, inline.always(join(b0, b1, c0, c1)));
    setWord(list + 4, inline.always(join(b1, b2, c1, c2)));
    setWord(list + 5, inline.always(join(b2, b3, c2, c3)));
    setWord(list + 6, sw);
    setWord(list + 7, inline.always(join(c1, c2, d1, d2)));
    setWord(list + 8, se);
    for (let at = list; at < list + 9; at++)
      inline.always(future(word(at), inner, FULL_NOTE, FULL_TAG));
    if (nodesLeft < 0) return 0;
    // prettier-ignore
    return inline.always(secondHalf(list, inner, note,
      fullOf(list), fullOf(list + 1), fullOf(list + 2),
      fullOf(list + 3), fullOf(list + 4), fullOf(list + 5),
      fullOf(list + 6), fullOf(list + 7), fullOf(list + 8)));
  }
  // prettier-ignore
  return secondHalf(list, inner, note,
    middleOf(word(nw), a1, b0, b1), middleOf(a1, a2, b1, b2), middleOf(a2, word(ne + 1), b2, b3),
    middleOf(b0, b1, c0, c1), middleOf(b1, b2, c1, c2), middleOf(b2, b3, c2, c3),
    middleOf(c0, c1, word(sw + 2), d1), middleOf(c1, c2, d1, d2), middleOf(c2, c3, d2, word(se + 3)));
}

function fullOf(asked: i32): i32 {
  return word(word(asked) + FULL_NOTE);
}

// prettier-ignore
function secondHalf(
  list: i32, level: i32, note: i32,
  p0: i32, p1: i32, p2: i32, q0: i32, q1: i32, q2: i32, r0: i32, r1: i32, r2: i32,
): i32 {
  fetched =
    inline.always(fetch(p0, p1, q0, q1)) ^
    inline.always(fetch(p1, p2, q1, q2)) ^
    inline.always(fetch(q0, q1, r0, r1)) ^
    inline.always(fetch(q1, q2, r1, r2));
  setWord(list + 9, inline.always(join(p0, p1, q0, q1)));
  setWord(list + 10, inline.always(join(p1, p2, q1, q2)));
  setWord(list + 11, inline.always(join(q0, q1, r0, r1)));
  setWord(list + 12, inline.always(join(q1, q2, r1, r2)));
  const tag = note === FULL_NOTE ? FULL_TAG : word(PART_TAGS + level);
  return join(
    inline.always(future(word(list + 9), level, note, tag)),
    inline.always(future(word(list + 10), level, note, tag)),
    inline.always(future(word(list + 11), level, note, tag)),
    inline.always(future(word(list + 12), level, note, tag)),
  );
}

function fetch(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  return word(recordIn(inline.always(peek(nw, ne, sw, se))));
}
