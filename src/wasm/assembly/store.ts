// Keeps each different square once. Records lie end to end. After their room comes a hash table with two
// slots for each node's worth of it, and then a byte for each that says whether a leaf starts there.
import { END, FIRST_RECORD, LEAF_WORDS, NODE_WORDS, ROOM, SHIFT } from "./tree-layout";

/** They throw. */
declare function outgrow(): void;
declare function runOutOfMemory(): void;

const FIRST_ROOM = 1 << 13;
const MAX_ROOM = 1 << 28;
/** Below this the room grows fourfold, since each growth hashes everything again. */
const SMALL_ROOM = 1 << 21;

/**
 * A slot holds a record's place, and below it a tag: this bit, and some bits of the hash. So a slot that
 * holds another record is nearly always passed over without fetching that record.
 */
const LEAF_TAG = 64;
const TAG = 127;
/** In a record's kind. */
export const IS_LEAF = 1;

export function word(index: i32): i32 {
  return load<i32>(index << 2);
}

export function setWord(index: i32, value: i32): void {
  store<i32>(index << 2, value);
}

export function open(leafWords: i32): void {
  setWord(LEAF_WORDS, leafWords);
  setWord(END, FIRST_RECORD);
  makeRoom(FIRST_ROOM);
}

/** In bytes. The kinds' bytes are the last that is in use. */
export function kindsAt(): i32 {
  return 5 * word(ROOM);
}

export function usedBytes(): i32 {
  return kindsAt() + word(ROOM) / NODE_WORDS;
}

export function join(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  if ((nw | ne | sw | se) === 0) return 0;
  const upper = pairOf(nw, ne);
  const lower = pairOf(sw, se);
  const hash = hashOf(upper, lower);
  const tag = hash & (LEAF_TAG - 1);
  let at = inline.always(firstSlot(hash));
  for (let slot = word(at); slot !== 0; slot = word((at = inline.always(slotAfter(at))))) {
    if ((slot & TAG) !== tag) continue;
    const node = recordIn(slot);
    if (((load<i64>(node << 2) ^ upper) | (load<i64>(node << 2, 8) ^ lower)) === 0) return node;
  }
  const node = word(END);
  store<i64>(node << 2, upper);
  store<i64>(node << 2, lower, 8);
  v128.store(node << 2, i32x4.splat(0), 16);
  inline.always(enter(at, tag, NODE_WORDS));
  return node;
}

/** The slot at which `join` would start. Loading several at once lets their waits for memory overlap. */
export function peek(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  return word(inline.always(firstSlot(hashOf(pairOf(nw, ne), pairOf(sw, se)))));
}

export function recordIn(slot: i32): i32 {
  return (slot >>> 7) << 3;
}

/** The leaf with the bits that start at `from`. */
export function leafOf(from: i32): i32 {
  const leafWords = word(LEAF_WORDS);
  if (inline.always(isSame(from, 0, leafWords))) return 0;
  const hash = inline.always(hashOfLeaf(from));
  const tag = (hash & TAG) | LEAF_TAG;
  let at = firstSlot(hash);
  for (let slot = word(at); slot !== 0; slot = word((at = slotAfter(at)))) {
    if ((slot & TAG) === tag && inline.always(isSame(from, recordIn(slot), leafWords)))
      return -recordIn(slot);
  }
  const start = word(END);
  inline.always(copyRecord(from, start, leafWords));
  store<u8>(kindsAt() + (start >> 3), IS_LEAF);
  inline.always(enter(at, tag, leafWords));
  return -start;
}

export function copyRecord(from: i32, to: i32, words: i32): void {
  for (let at = 0; at < words; at += 4) v128.store((to + at) << 2, v128.load((from + at) << 2));
}

/** Fills the table from the records. It must be empty. */
export function rehash(): void {
  const kinds = kindsAt();
  for (let record = FIRST_RECORD, end = word(END); record < end;) {
    const isLeaf = load<u8>(kinds + (record >> 3)) !== 0;
    const hash = isLeaf
      ? hashOfLeaf(record)
      : hashOf(load<i64>(record << 2), load<i64>(record << 2, 8));
    let at = inline.always(firstSlot(hash));
    while (word(at) !== 0) at = slotAfter(at);
    setWord(at, (record << 4) | (hash & (LEAF_TAG - 1)) | (isLeaf ? LEAF_TAG : 0));
    record += isLeaf ? word(LEAF_WORDS) : NODE_WORDS;
  }
}

/** Takes in the record that has been written at the end, and leaves room for the next. */
function enter(slot: i32, tag: i32, words: i32): void {
  const record = word(END);
  setWord(slot, (record << 4) | tag);
  setWord(END, record + words);
  if (record + words + word(LEAF_WORDS) > word(ROOM)) grow();
}

/** No record moves. Those to come are written over the old table. */
function grow(): void {
  const room = word(ROOM);
  const kinds = kindsAt();
  makeRoom(room < SMALL_ROOM ? 4 * room : 2 * room);
  memory.copy(kindsAt(), kinds, room / NODE_WORDS);
  rehash();
}

function makeRoom(room: i32): void {
  if (room > MAX_ROOM) outgrow();
  setWord(ROOM, room);
  setWord(SHIFT, clz(room >> 2) + 1);
  const missing = (usedBytes() >> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) runOutOfMemory();
}

function firstSlot(hash: i32): i32 {
  return word(ROOM) + (hash >>> word(SHIFT));
}

/** The table starts at a multiple of its length. */
function slotAfter(at: i32): i32 {
  return (at + 1) & ~(word(ROOM) >> 2);
}

function isSame(a: i32, b: i32, words: i32): bool {
  let differs = i32x4.splat(0);
  for (let at = 0; at < words; at += 4)
    differs = v128.or(differs, v128.xor(v128.load((a + at) << 2), v128.load((b + at) << 2)));
  return !v128.any_true(differs);
}

function pairOf(low: i32, high: i32): i64 {
  return (i64(low) & 0xffffffff) | (i64(high) << 32);
}

// Odd numbers with well-mixed bits, in halves since no literal may pass 2^53.
const MIX: i64 = (i64(0x5851f42d) << 32) | 0x4c957f2d;
const SPREAD: i64 = (i64(0x2545f491) << 32) | 0x4f6cdd1d;

function hashOf(a: i64, b: i64): i32 {
  return i32((mixed(mixed(a) + b) * SPREAD) >>> 32);
}

function hashOfLeaf(from: i32): i32 {
  let sum: i64 = 0;
  for (let at = from << 2, end = (from + word(LEAF_WORDS)) << 2; at < end; at += 16)
    sum = mixed(mixed(sum + load<i64>(at)) + load<i64>(at, 8));
  return i32((sum * SPREAD) >>> 32);
}

function mixed(value: i64): i64 {
  const product = value * MIX;
  return product ^ (product >>> 29);
}
