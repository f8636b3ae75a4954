// Stores each different quadtree node once, by looking it up in a hash table before adding it. A
// node's record is a branch's eight words or a leaf's bits. Records lie end to end:
//
//   FIRST_RECORD    RECORDS_END     CAPACITY
//   | records       | free          | hash table          | flags
//
// For every eight words of capacity, the table has two slots and the flags have one byte, which
// says whether a leaf starts at those words. The table uses linear probing.
import {
  BRANCH_WORDS,
  CAPACITY,
  FIRST_RECORD,
  HASH_SHIFT,
  LEAF_WORDS,
  RECORDS_END,
} from "./tree-layout";

declare function throwTreeTooLarge(): void;
declare function throwOutOfMemory(): void;

/** Capacities are in words, and are powers of two. */
const FIRST_CAPACITY = 1 << 13;
const MAX_CAPACITY = 1 << 28;
/** A smaller store than this grows fourfold, not twofold, since growing hashes everything again. */
const SMALL_CAPACITY = 1 << 21;

/**
 * A slot holds a record's index in its high bits, and a check value in these low seven: six bits of
 * the hash, and `LEAF_CHECK` for a leaf. So a probe can nearly always pass over another record's
 * slot without fetching that record from memory.
 */
const CHECK_BITS = 127;
const LEAF_CHECK = 64;
/** The bit of a record's flags that marks a leaf. */
export const IS_LEAF = 1;

export function word(index: i32): i32 {
  return load<i32>(index << 2);
}

export function setWord(index: i32, value: i32): void {
  store<i32>(index << 2, value);
}

/** Makes an empty store in a memory that is all zeros. */
export function initialise(leafWords: i32): void {
  setWord(LEAF_WORDS, leafWords);
  setWord(RECORDS_END, FIRST_RECORD);
  setCapacity(FIRST_CAPACITY);
}

/** The address, in bytes, at which the flags start. Nothing is stored after them. */
export function flagsAddress(): i32 {
  return 5 * word(CAPACITY);
}

export function usedBytes(): i32 {
  return flagsAddress() + word(CAPACITY) / BRANCH_WORDS;
}

/** Returns the branch with these quadrants, and adds it if it is new. */
export function join(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  if ((nw | ne | sw | se) === 0) return 0;
  const upper = pairOf(nw, ne);
  const lower = pairOf(sw, se);
  const hash = hashBranch(upper, lower);
  const check = hash & (LEAF_CHECK - 1);
  let at = inline.always(firstSlot(hash));
  for (let slot = word(at); slot !== 0; at = inline.always(slotAfter(at)), slot = word(at)) {
    if ((slot & CHECK_BITS) !== check) continue;
    const node = recordOf(slot);
    if (((load<i64>(node << 2) ^ upper) | (load<i64>(node << 2, 8) ^ lower)) === 0) return node;
  }
  const node = word(RECORDS_END);
  store<i64>(node << 2, upper);
  store<i64>(node << 2, lower, 8);
  v128.store(node << 2, i32x4.splat(0), 16);
  inline.always(commitRecord(at, check, BRANCH_WORDS));
  return node;
}

/** Reads the first slot that `join` would probe for these quadrants. It is for prefetching. */
export function peekSlot(nw: i32, ne: i32, sw: i32, se: i32): i32 {
  return word(inline.always(firstSlot(hashBranch(pairOf(nw, ne), pairOf(sw, se)))));
}

/** The index of the record in a slot. It is a multiple of 8, so its low bits are not stored. */
export function recordOf(slot: i32): i32 {
  return (slot >>> 7) << 3;
}

/** Returns the leaf whose bits start at index `from`, and adds it if it is new. */
export function addLeaf(from: i32): i32 {
  const leafWords = word(LEAF_WORDS);
  if (inline.always(isSame(from, 0, leafWords))) return 0;
  const hash = inline.always(hashLeaf(from));
  const check = (hash & CHECK_BITS) | LEAF_CHECK;
  let at = firstSlot(hash);
  for (let slot = word(at); slot !== 0; at = slotAfter(at), slot = word(at)) {
    if ((slot & CHECK_BITS) === check && inline.always(isSame(from, recordOf(slot), leafWords)))
      return -recordOf(slot);
  }
  const start = word(RECORDS_END);
  inline.always(copyRecord(from, start, leafWords));
  store<u8>(flagsAddress() + (start >> 3), IS_LEAF);
  inline.always(commitRecord(at, check, leafWords));
  return -start;
}

export function copyRecord(from: i32, to: i32, words: i32): void {
  for (let at = 0; at < words; at += 4) v128.store((to + at) << 2, v128.load((from + at) << 2));
}

/** Puts every record into the hash table, which must be empty. */
export function rehash(): void {
  const flags = flagsAddress();
  for (let record = FIRST_RECORD, end = word(RECORDS_END); record < end;) {
    const isLeaf = load<u8>(flags + (record >> 3)) !== 0;
    const hash = isLeaf
      ? hashLeaf(record)
      : hashBranch(load<i64>(record << 2), load<i64>(record << 2, 8));
    let at = inline.always(firstSlot(hash));
    while (word(at) !== 0) at = slotAfter(at);
    setWord(at, (record << 4) | (hash & (LEAF_CHECK - 1)) | (isLeaf ? LEAF_CHECK : 0));
    record += isLeaf ? word(LEAF_WORDS) : BRANCH_WORDS;
  }
}

/**
 * Enters the record that has just been written at the end into a free slot, and makes sure that
 * there is space for one more record.
 */
function commitRecord(slot: i32, check: i32, words: i32): void {
  const record = word(RECORDS_END);
  setWord(slot, (record << 4) | check);
  setWord(RECORDS_END, record + words);
  if (record + words + word(LEAF_WORDS) > word(CAPACITY)) grow();
}

/** No record moves, so node ids stay valid. Later records overwrite the old table and flags. */
function grow(): void {
  const capacity = word(CAPACITY);
  const oldFlags = flagsAddress();
  setCapacity(capacity < SMALL_CAPACITY ? 4 * capacity : 2 * capacity);
  memory.copy(flagsAddress(), oldFlags, capacity / BRANCH_WORDS);
  rehash();
}

function setCapacity(capacity: i32): void {
  if (capacity > MAX_CAPACITY) throwTreeTooLarge();
  setWord(CAPACITY, capacity);
  setWord(HASH_SHIFT, clz(capacity >> 2) + 1);
  const missingPages = (usedBytes() >> 16) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) throwOutOfMemory();
}

function firstSlot(hash: i32): i32 {
  return word(CAPACITY) + (hash >>> word(HASH_SHIFT));
}

/** The table starts at four times its length, a power of two, so clearing one bit wraps round. */
function slotAfter(at: i32): i32 {
  return (at + 1) & ~(word(CAPACITY) >> 2);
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

// These are odd numbers with well-mixed bits. They are in halves because no literal may pass 2^53.
const MIX_FACTOR: i64 = (i64(0x5851f42d) << 32) | 0x4c957f2d;
const FINAL_FACTOR: i64 = (i64(0x2545f491) << 32) | 0x4f6cdd1d;

function hashBranch(upper: i64, lower: i64): i32 {
  return i32((mix(mix(upper) + lower) * FINAL_FACTOR) >>> 32);
}

function hashLeaf(from: i32): i32 {
  let sum: i64 = 0;
  for (let at = from << 2, end = (from + word(LEAF_WORDS)) << 2; at < end; at += 16)
    sum = mix(mix(sum + load<i64>(at)) + load<i64>(at, 8));
  return i32((sum * FINAL_FACTOR) >>> 32);
}

function mix(value: i64): i64 {
  const product = value * MIX_FACTOR;
  return product ^ (product >>> 29);
}
