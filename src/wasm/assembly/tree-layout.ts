// The layout of a node store's memory. cells/node-store.ts explains the store, and
// engine/hashlife.ts the cached results. Both TypeScript and AssemblyScript compile this file.
//
// Positions here are indices of words from the start of the memory. The first 64 words stay zero,
// so that node 0 reads as empty at any level. After them comes the space in which HashLife steps
// strips, as in bits-layout.ts, and then the fields below.

/** A leaf's 16x16 cells take this many words for each bit plane. */
export const WORDS_PER_BIT_PLANE = 8;
/** A branch holds its four quadrants and then two cached results. */
export const BRANCH_WORDS = 8;
/**
 * The offsets in a branch of its cached results. Each is two words: a node, and a tag that says how
 * many generations later that node is. The tag is 0 while nothing is cached.
 */
export const FULL_RESULT = 4;
export const PARTIAL_RESULT = 6;
export const LEAF_LEVEL = 4;

// The store keeps its own state in these four words, so a copy of the memory is a whole store.

/** Holds the number of words in a leaf. */
export const LEAF_WORDS = 1024;
/** Holds the index at which the next record will be written. */
export const RECORDS_END = 1025;
/** Holds the index at which the space for records ends and the hash table starts. */
export const CAPACITY = 1026;
/** Holds the number of bits by which a hash is shifted right to give its slot. */
export const HASH_SHIFT = 1027;

/** The leaf that `NodeStore.drawCell` is filling in. */
export const DRAWN_LEAF = 1088;
/** A leaf that is being copied or worked out, just before it is stored. */
export const SCRATCH_LEAF = 1152;
/** A block on its way in or out of the store, as 32 rows of one word for each bit plane. */
export const BLOCK_ROWS = 1216;

/** A word for each level: the tag that partial results have in the current leap. */
export const PARTIAL_TAGS = 1536;
/**
 * A word for each level. It is 1 if a partial result's first stage uses full results, and 0 if that
 * stage takes no time.
 */
export const FIRST_STAGE_IS_FULL = 1600;
/**
 * 16 words for each level: the thirteen nodes whose results were last asked for there. Garbage
 * collection keeps these, so that a paused leap can go on.
 */
export const IN_PROGRESS = 2048;

export const FIRST_RECORD = 3072;
