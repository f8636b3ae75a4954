// Frees the squares that are no longer needed, by sliding the others down over them.
import { copyRecord, IS_LEAF, kindsAt, rehash, setWord, word } from "./store";
import {
  ASKED,
  END,
  FIRST_RECORD,
  FULL_NOTE,
  LEAF_WORDS,
  NODE_WORDS,
  PART_NOTE,
  ROOM,
} from "./tree-layout";

/** Further bits of a record's kind, which are set only during a collection. */
const IS_KEPT = 2;
const KEEPS_NOTES = 4;

let keepsAllNotes = false;

/** Keeps the root, and the squares that were last asked for with their notes. Returns the root's new number. */
export function collect(root: i32, withAllNotes: bool): i32 {
  keepsAllNotes = withAllNotes;
  keep(root, keepsAllNotes);
  for (let at = ASKED; at < FIRST_RECORD; at++) keep(word(at), true);
  const end = chooseNewPlaces();
  for (let at = ASKED; at < FIRST_RECORD; at++) setWord(at, moved(word(at)));
  root = moved(root);
  slide();
  setWord(END, end);
  memory.fill(word(ROOM) << 2, 0, word(ROOM));
  rehash();
  return root;
}

function keep(square: i32, withNotes: bool): void {
  const at = kindOf(abs(square));
  const wanted = withNotes ? IS_KEPT | KEEPS_NOTES : IS_KEPT;
  if (square === 0 || (load<u8>(at) & wanted) === wanted) return;
  store<u8>(at, load<u8>(at) | wanted);
  if (square < 0) return;
  for (let quarter = 0; quarter < 4; quarter++) keep(word(square + quarter), keepsAllNotes);
  if (!withNotes) return;
  keep(word(square + FULL_NOTE), keepsAllNotes);
  keep(word(square + PART_NOTE), keepsAllNotes);
}

/** They are written where the hash table was. Returns where they end. */
function chooseNewPlaces(): i32 {
  let end = FIRST_RECORD;
  setWord(word(ROOM), 0);
  for (let record = FIRST_RECORD; record < word(END); record += NODE_WORDS) {
    const kind = load<u8>(kindOf(record));
    if (!(kind & IS_KEPT)) continue;
    setWord(word(ROOM) + (record >> 3), kind & IS_LEAF ? -end : end);
    end += kind & IS_LEAF ? word(LEAF_WORDS) : NODE_WORDS;
  }
  return end;
}

function slide(): void {
  for (let record = FIRST_RECORD; record < word(END); record += NODE_WORDS) {
    const kind = load<u8>(kindOf(record));
    store<u8>(kindOf(record), 0);
    if (!(kind & IS_KEPT)) continue;
    const to = abs(moved(record));
    if (kind & IS_LEAF) {
      copyRecord(record, to, word(LEAF_WORDS));
      store<u8>(kindOf(to), IS_LEAF);
      continue;
    }
    for (let quarter = 0; quarter < 4; quarter++)
      setWord(to + quarter, moved(word(record + quarter)));
    for (let note = FULL_NOTE; note <= PART_NOTE; note += 2) {
      setWord(to + note, kind & KEEPS_NOTES ? moved(word(record + note)) : 0);
      setWord(to + note + 1, kind & KEEPS_NOTES ? word(record + note + 1) : 0);
    }
  }
}

function moved(square: i32): i32 {
  return word(word(ROOM) + (abs(square) >> 3));
}

function kindOf(record: i32): i32 {
  return kindsAt() + (record >> 3);
}
