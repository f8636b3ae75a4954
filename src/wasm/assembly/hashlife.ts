// HashLife's recursion, which engine/hashlife.ts explains: read that first. It works in the memory
// of a node store. This is AssemblyScript: see .build/wasm.js.
//
// Below, `kind` is `FULL_RESULT` or `PARTIAL_RESULT`. It says which of a node's two results is
// wanted, and is also the offset at which the node caches it.
import { MARGIN, stepBlock } from "./hashlife-base";
import { joinCentre } from "./leaves";
import { join, peekSlot, recordOf, setWord, word } from "./store";
import {
  FIRST_STAGE_IS_FULL,
  FULL_RESULT,
  IN_PROGRESS,
  LEAF_LEVEL,
  PARTIAL_RESULT,
  PARTIAL_TAGS,
} from "./tree-layout";

export { collectGarbage } from "./garbage";

/** Does the job of `stepBlock` under a table rule. See engine/table/block-stepper.ts. */
declare function stepTableBlock(block: i32, generations: i32): i32;

/** A level's full results all span the same time, so one tag serves to say that one is cached. */
const FULL_TAG = 1;

/** How many more results this call may compute above the base case. It is negative once paused. */
export let nodesLeft = 0;
/** How many blocks this call has stepped, and for how many generations in all. */
export let blocksStepped = 0;
export let blockGenerations = 0;
let partialBlockGenerations = 0;
let isTableRule = false;
/** Nothing reads this. It is exported so that the optimiser cannot drop the prefetching loads. */
export let prefetched = 0;

/**
 * Returns the centre of `root` at the end of the current leap, which is its partial result. The
 * caller has filled in `PARTIAL_TAGS` and `FIRST_STAGE_IS_FULL` for the leap's length, and
 * `remainder` is that length modulo 8: the time that a block's partial result spans. If `nodesLeft`
 * ends up negative then the leap has paused, and the value returned means nothing.
 */
export function leap(root: i32, level: i32, remainder: i32, maxNodes: i32, hasTable: bool): i32 {
  nodesLeft = maxNodes;
  blockGenerations = 0;
  blocksStepped = 0;
  partialBlockGenerations = remainder;
  isTableRule = hasTable;
  return findResult(root, level, PARTIAL_RESULT, word(PARTIAL_TAGS + level));
}

/** Returns a result, from the cache if it is there. Tag 0 stands for no generations at all. */
function findResult(node: i32, level: i32, kind: i32, tag: i32): i32 {
  if (tag === 0) return joinCentre(word(node), word(node + 1), word(node + 2), word(node + 3));
  const isCached = i32(node === 0) | i32(word(node + kind + 1) === tag);
  return isCached ? word(node + kind) : computeResult(node, level, kind, tag);
}

/** Computes a result and caches it. A pause unwinds through here without caching a wrong one. */
function computeResult(node: i32, level: i32, kind: i32, tag: i32): i32 {
  let result: i32;
  if (level === LEAF_LEVEL + 1) {
    const generations = kind === FULL_RESULT ? MARGIN : partialBlockGenerations;
    result = isTableRule ? stepTableBlock(node, generations) : stepBlock(node, generations);
    blocksStepped++;
    blockGenerations += generations;
  } else {
    if (nodesLeft < 0) return 0;
    result = runBothStages(node, level, kind);
    if (nodesLeft < 0) return 0;
    nodesLeft--;
  }
  setWord(node + kind, result);
  setWord(node + kind + 1, tag);
  return result;
}

/**
 * Computes a result by recursion. The node's sixteen grandchildren are named by row and column, and
 * each 2x2 group of them is one of the nine overlapping nodes of the first stage:
 *
 *     a0 a1 | a2 a3
 *     b0 b1 | b2 b3
 *     ------+------
 *     c0 c1 | c2 c3
 *     d0 d1 | d2 d3
 *
 * The four corner groups are the quadrants themselves, so the corners are seldom read.
 */
function runBothStages(node: i32, level: i32, kind: i32): i32 {
  const list = IN_PROGRESS + 16 * level;
  const childLevel = level - 1;
  const nw = word(node);
  const ne = word(node + 1);
  const sw = word(node + 2);
  const se = word(node + 3);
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

  if (kind === FULL_RESULT || word(FIRST_STAGE_IS_FULL + level) === 1) {
    prefetched =
      inline.always(prefetch(a1, a2, b1, b2)) ^
      inline.always(prefetch(b0, b1, c0, c1)) ^
      inline.always(prefetch(b1, b2, c1, c2)) ^
      inline.always(prefetch(b2, b3, c2, c3)) ^
      inline.always(prefetch(c1, c2, d1, d2));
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
      inline.always(findResult(word(at), childLevel, FULL_RESULT, FULL_TAG));
    if (nodesLeft < 0) return 0;
    // prettier-ignore
    return inline.always(runSecondStage(list, childLevel, kind,
      fullResultAt(list), fullResultAt(list + 1), fullResultAt(list + 2),
      fullResultAt(list + 3), fullResultAt(list + 4), fullResultAt(list + 5),
      fullResultAt(list + 6), fullResultAt(list + 7), fullResultAt(list + 8)));
  }
  // The first stage takes no time, so it only cuts out the nine nodes' centres.
  return runSecondStage(
    list,
    childLevel,
    kind,
    joinCentre(word(nw), a1, b0, b1),
    joinCentre(a1, a2, b1, b2),
    joinCentre(a2, word(ne + 1), b2, b3),
    joinCentre(b0, b1, c0, c1),
    joinCentre(b1, b2, c1, c2),
    joinCentre(b2, b3, c2, c3),
    joinCentre(c0, c1, word(sw + 2), d1),
    joinCentre(c1, c2, d1, d2),
    joinCentre(c2, c3, d2, word(se + 3)),
  );
}

/** The cached full result of the node at this entry of `IN_PROGRESS`. */
function fullResultAt(entry: i32): i32 {
  return word(word(entry) + FULL_RESULT);
}

/**
 * Joins the first stage's nine results, in rows p, q and r, into four overlapping nodes of `level`.
 * The results of those four are the quadrants of the answer.
 */
// prettier-ignore
function runSecondStage(
  list: i32, level: i32, kind: i32,
  p0: i32, p1: i32, p2: i32,
  q0: i32, q1: i32, q2: i32,
  r0: i32, r1: i32, r2: i32,
): i32 {
  prefetched =
    inline.always(prefetch(p0, p1, q0, q1)) ^
    inline.always(prefetch(p1, p2, q1, q2)) ^
    inline.always(prefetch(q0, q1, r0, r1)) ^
    inline.always(prefetch(q1, q2, r1, r2));
  setWord(list + 9, inline.always(join(p0, p1, q0, q1)));
  setWord(list + 10, inline.always(join(p1, p2, q1, q2)));
  setWord(list + 11, inline.always(join(q0, q1, r0, r1)));
  setWord(list + 12, inline.always(join(q1, q2, r1, r2)));
  const tag = kind === FULL_RESULT ? FULL_TAG : word(PARTIAL_TAGS + level);
  return join(
    inline.always(findResult(word(list + 9), level, kind, tag)),
    inline.always(findResult(word(list + 10), level, kind, tag)),
    inline.always(findResult(word(list + 11), level, kind, tag)),
    inline.always(findResult(word(list + 12), level, kind, tag)),
  );
}

/**
 * Loads the slot and the record that `join` is about to look at. Doing this for several nodes in a
 * row lets their waits for memory overlap.
 */
function prefetch(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  return word(recordOf(inline.always(peekSlot(nw, ne, sw, se))));
}
