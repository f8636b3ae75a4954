// The memory that the kernels of 3x3 rules share with engine/bits/. Both languages compile this file.

/**
 * In bytes. For each of two rules that take turns: its kind, its masks and its table. What comes before
 * them stays zero, for a quadtree's empty square.
 */
export const RULES = 256;
export const RULE_BYTES = 1024;
export const MASKS = 16;
export const TABLE = 512;
/** Of the first rule: the binary digits of a cell, and the age at which a dying one is gone. */
export const DIGITS = RULES + 4;
export const OLDEST = RULES + 8;
/** Where a world's bounds are left: left, top, right and bottom. No rule reaches it. */
export const BOUNDS = RULES + RULE_BYTES - 16;
/** A world's words start here. Every other place is an index of those. */
export const WORDS = RULES + 2 * RULE_BYTES;

/** The kinds of rule. */
export const CONWAY = 0;
export const COUNTING = 1;
export const HEXAGONAL = 2;
export const LOOKUP = 3;

/** A link of a bounded board: the bit address of a box of its rim, that of the cells it copies, its width and its height. */
export const LINK_WORDS = 4;

// A block is 32x32 cells of the plane, and holds its latest even and its latest odd generation. Block 0
// stands for every missing one, so it has no cells. Its header is the whole plane's.

/** Its eight neighbours, clockwise from the north. */
export const AROUND = 0;
/** These three are pairs, for the even generation and the odd. The first has a bit for each row with cells. */
export const ROWS = 8;
export const POPULATION = 10;
export const NEXT_DUE = 12;
/** The generation in which it was last put on the list of blocks to step. */
export const DUE_AT = 14;
export const COLUMN = 15;
export const ROW = 16;
/** The first row of its first strip. It has a strip for each digit of each generation. */
export const CELLS = 20;
/** Between strips are spare rows for their neighbours' cells, enough to keep the vectors aligned. */
export const STRIDE = 36;
