// The memory that rle.ts and rle-rows.ts share with their callers. Both languages compile this file.

/** For reading: this many bytes of the text lie at address 0, as UTF-8. */
export const PIECE = 1 << 15;
export const MOST_COLUMNS = 1 << 12;
/** The columns of blocks that have cells: as a list of words, and as a byte each. */
export const TOUCHED = PIECE;
export const IS_TOUCHED = TOUCHED + 4 * MOST_COLUMNS;
export const BLOCKS = IS_TOUCHED + MOST_COLUMNS;
export const END = BLOCKS + 128 * MOST_COLUMNS;

/** For writing: a block is its left edge and then its rows. */
export const LISTED_WORDS = 33;
export const LINE_LENGTH = 70;
