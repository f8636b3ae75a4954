// The memory of a quadtree's store, which cells/squares.ts explains. Both languages compile this file.
//
// Places are indices of words. The first 64 stay zero: they are the empty square. Then come a rule and its
// strips, as in layout.ts, and then these.

export const WORDS_PER_DIGIT = 8;
/** Four quarters, and two notes of what becomes of the node. */
export const NODE_WORDS = 8;
/** A note is a future, and a tag that says after how long. */
export const FULL_NOTE = 4;
export const PART_NOTE = 6;
export const LEAF_LEVEL = 4;

/** The store's own state, so that a copy of the memory is a copy of the store. */
export const LEAF_WORDS = 1024;
/** Where the next record goes, and where the room for records ends and the hash table starts. */
export const END = 1025;
export const ROOM = 1026;
/** From a hash to its slot. */
export const SHIFT = 1027;

/** Two leaves that are not stored yet: one that is being drawn, and one that is being worked out. */
export const DRAWING = 1088;
export const DRAFT = 1152;
/** A node of leaves as a word for each of its 32 rows, digit after digit. */
export const BLOCK_ROWS = 1216;

/** By level, for the leap in hand: the tag of a part note. */
export const PART_TAGS = 1536;
/** By level: 1 if the first half of such a future is a full one, and 0 if it takes no time. */
export const STARTS_FULL = 1600;
/** By level, 16 words for the thirteen squares whose futures were last asked for. A paused leap needs them. */
export const ASKED = 2048;

export const FIRST_RECORD = 3072;
