// The layout of the memory that the kernels for 3x3 rules share with engine/bits/. Both TypeScript
// and AssemblyScript compile this file.
//
//   0         FIELDS     WORDS
//   | zeros   | fields   | the world's words...
//
// HashLife runs these kernels in a node store's memory, where the leading zeros are the empty node.

const FIELDS = 256;
/** The address of the number of bit planes that a cell needs. */
export const BIT_PLANES = FIELDS;
/** The address of a dying cell's last age under a Generations rule. After that age it is dead. */
export const MAX_AGE = FIELDS + 4;
/** The address at which a kernel leaves a world's bounds: left, top, right and bottom. */
export const BOUNDS = FIELDS + 16;
/** The address of the world's first word. An "index" in these kernels counts words from here. */
export const WORDS = FIELDS + 64;

/**
 * The length of a link, which tells a bounded board to copy a box of cells into its border. Its
 * words are the bit address of the box in the border, the bit address of the source, the width and
 * the height. A bit address is 32 times a word's index, plus the number of the bit.
 */
export const LINK_WORDS = 4;

// The plane is made of blocks of 32x32 cells. A block holds a header, its latest even generation
// and its latest odd generation. The constants below are offsets, in words, from its start. They
// follow the ten words of block-layout.ts.
//
// Block 0 stands for every missing block, so it never has a live cell. Its header describes the
// whole plane: it has the total population, and the two ends of the active list.

/** A bit for each row that has a live cell: one word for the even generation, one for the odd. */
export const LIVE_ROWS = 10;
/** The number of live cells, in the even generation and in the odd. */
export const POPULATION = 12;
/** The next block on the active list, for a list built in an even generation and in an odd. */
export const NEXT_ACTIVE = 14;
/** A bit for each row that is at or next to a change, in an even generation and in an odd. */
export const ACTIVE_ROWS = 16;
/** The generation in which the block was last put on the active list. */
export const ACTIVATED_AT = 18;
/** The three masks of block-changes.ts. */
export const CHANGED_ROWS = 19;
export const CHANGED_LEFT = 20;
export const CHANGED_RIGHT = 21;
/**
 * The next on a step's list of empty blocks. Those are unchanged, so it can take a mask's place.
 */
export const NEXT_EMPTY = CHANGED_RIGHT;
/** 1 if `LIVE_ROWS` and `POPULATION` may be out of date. */
export const IS_UNCOUNTED = 22;
/** The top row of the first strip. Each generation has a strip of 32 rows for each bit plane. */
export const CELLS = 24;
/**
 * The distance between a block's strips. The four extra words hold copies of the rows just above
 * and below the block, and keep the vectors aligned.
 */
export const STRIDE = 36;
export const STRIP_BYTES = 4 * STRIDE;
