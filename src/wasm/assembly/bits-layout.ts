// The layout of the memory that the kernels for 3x3 rules share with engine/bits/. Both TypeScript
// and AssemblyScript compile this file.
//
//   0         RULES                          WORDS
//   | zeros   | first rule   | second rule   | the world's words...
//
// HashLife runs these kernels in a node store's memory, where the leading zeros are the empty node.
// The second rule is used only to emulate B0, for which two rules may alternate.

/** The address of the first rule. A rule starts with a word that gives its kind. */
export const RULES = 256;
export const RULE_BYTES = 1024;
/** The offset in a rule of the masks that totalistic.ts reads. */
export const RULE_MASKS = 16;
/** The offset in a rule of the table that non-totalistic.ts reads. */
export const RULE_TABLE = 512;
/** The address of the number of bit planes that a cell needs. It is in a gap in the first rule. */
export const BIT_PLANES = RULES + 4;
/** The address of a dying cell's last age under a Generations rule. After that age it is dead. */
export const MAX_AGE = RULES + 8;
/**
 * The address at which a kernel leaves a world's bounds: left, top, right and bottom. These are the
 * last bytes of the first rule's space, which no rule is long enough to reach.
 */
export const BOUNDS = RULES + RULE_BYTES - 16;
/** The address of the world's first word. An "index" in these kernels counts words from here. */
export const WORDS = RULES + 2 * RULE_BYTES;

// The kinds of rule, each of which is stepped by different code.

export const CONWAY = 0;
/** Any other rule that depends only on how many of the eight neighbours are alive. */
export const TOTALISTIC = 1;
/** A rule that depends only on how many of six neighbours are alive. */
export const HEXAGONAL = 2;
/** A rule that depends on which neighbours are alive. */
export const NON_TOTALISTIC = 3;

/**
 * The length of a link, which tells a bounded board to copy a box of cells into its border. Its
 * words are the bit address of the box in the border, the bit address of the source, the width and
 * the height. A bit address is 32 times a word's index, plus the number of the bit.
 */
export const LINK_WORDS = 4;

// The plane is made of blocks of 32x32 cells. A block holds a header, its latest even generation
// and its latest odd generation. The constants below are offsets, in words, from its start.
//
// Block 0 stands for every missing block, so it never has a live cell. Its header describes the
// whole plane: it has the total population, and the two ends of the active list.

/** The indices of the eight neighbouring blocks, clockwise from the north. */
export const NEIGHBOURS = 0;
/** A bit for each row that has a live cell: one word for the even generation, one for the odd. */
export const LIVE_ROWS = 8;
/** The number of live cells, in the even generation and in the odd. */
export const POPULATION = 10;
/** The next block on the active list, for a list built in an even generation and in an odd. */
export const NEXT_ACTIVE = 12;
/** The generation in which the block was last put on the active list. */
export const ACTIVATED_AT = 14;
/** The block's position on the plane, counted in blocks. */
export const COLUMN = 15;
export const ROW = 16;
/** The top row of the first strip. Each generation has a strip of 32 rows for each bit plane. */
export const CELLS = 20;
/**
 * The distance between a block's strips. The four extra words hold copies of the rows just above
 * and below the block, and keep the vectors aligned.
 */
export const STRIDE = 36;
