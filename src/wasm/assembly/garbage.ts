// Collects a node store's garbage in place, by marking and compacting:
//
//   1. Mark every node that is still needed, in its flags.
//   2. Give each marked node a new id, as if the gaps before it were closed. The new ids are kept
//      where the hash table was, so this needs no more memory.
//   3. Slide each marked record down to its new position, and translate the ids in it.
//   4. Build the hash table again.
import { copyRecord, flagsAddress, IS_LEAF, rehash, setWord, word } from "./store";
import {
  BRANCH_WORDS,
  CAPACITY,
  FIRST_RECORD,
  FULL_RESULT,
  IN_PROGRESS,
  LEAF_WORDS,
  PARTIAL_RESULT,
  RECORDS_END,
} from "./tree-layout";

// These bits of a record's flags are set only during a collection.
const IS_MARKED = 2;
const KEEPS_RESULTS = 4;

let keepsAllResults = false;

/**
 * Frees all but the tree under `root`, and the nodes that a paused leap was working on with their
 * cached results. If `withAllResults` is set, every node that stays keeps its cached results too.
 * Returns the root's new id.
 */
export function collectGarbage(root: i32, withAllResults: bool): i32 {
  keepsAllResults = withAllResults;
  mark(root, keepsAllResults);
  for (let at = IN_PROGRESS; at < FIRST_RECORD; at++) mark(word(at), true);
  const end = assignNewIds();
  for (let at = IN_PROGRESS; at < FIRST_RECORD; at++) setWord(at, newIdOf(word(at)));
  root = newIdOf(root);
  compact();
  setWord(RECORDS_END, end);
  memory.fill(word(CAPACITY) << 2, 0, word(CAPACITY));
  rehash();
  return root;
}

function mark(node: i32, withResults: bool): void {
  const at = flagsAddressOf(abs(node));
  const wanted = withResults ? IS_MARKED | KEEPS_RESULTS : IS_MARKED;
  if (node === 0 || (load<u8>(at) & wanted) === wanted) return;
  store<u8>(at, load<u8>(at) | wanted);
  if (node < 0) return;
  for (let quadrant = 0; quadrant < 4; quadrant++) mark(word(node + quadrant), keepsAllResults);
  if (!withResults) return;
  mark(word(node + FULL_RESULT), keepsAllResults);
  mark(word(node + PARTIAL_RESULT), keepsAllResults);
}

/** Fills in the table that `newIdOf` reads. Returns where the records will end. */
function assignNewIds(): i32 {
  let end = FIRST_RECORD;
  // The empty node stays 0.
  setWord(word(CAPACITY), 0);
  for (let record = FIRST_RECORD; record < word(RECORDS_END); record += BRANCH_WORDS) {
    const flags = load<u8>(flagsAddressOf(record));
    if (!(flags & IS_MARKED)) continue;
    setWord(word(CAPACITY) + (record >> 3), flags & IS_LEAF ? -end : end);
    end += flags & IS_LEAF ? word(LEAF_WORDS) : BRANCH_WORDS;
  }
  return end;
}

function compact(): void {
  for (let record = FIRST_RECORD; record < word(RECORDS_END); record += BRANCH_WORDS) {
    const flags = load<u8>(flagsAddressOf(record));
    store<u8>(flagsAddressOf(record), 0);
    if (!(flags & IS_MARKED)) continue;
    const to = abs(newIdOf(record));
    if (flags & IS_LEAF) {
      copyRecord(record, to, word(LEAF_WORDS));
      store<u8>(flagsAddressOf(to), IS_LEAF);
      continue;
    }
    for (let quadrant = 0; quadrant < 4; quadrant++)
      setWord(to + quadrant, newIdOf(word(record + quadrant)));
    for (let result = FULL_RESULT; result <= PARTIAL_RESULT; result += 2) {
      setWord(to + result, flags & KEEPS_RESULTS ? newIdOf(word(record + result)) : 0);
      setWord(to + result + 1, flags & KEEPS_RESULTS ? word(record + result + 1) : 0);
    }
  }
}

function newIdOf(node: i32): i32 {
  return word(word(CAPACITY) + (abs(node) >> 3));
}

function flagsAddressOf(record: i32): i32 {
  return flagsAddress() + (record >> 3);
}
