// The memory that rle.ts and rle-rows.ts share with their callers. Both languages compile this file.

/** For reading: this many bytes of the text lie at address 0, as UTF-8. */
export const TEXT_BYTES = 1 << 15;
export const MAX_COLUMNS = 1 << 12;
/** The columns of blocks that have cells: as a list of words, and as a byte each. */
export const USED_COLUMNS = TEXT_BYTES;
export const IS_COLUMN_USED = USED_COLUMNS + 4 * MAX_COLUMNS;
export const BLOCKS = IS_COLUMN_USED + MAX_COLUMNS;
export const READER_MEMORY_BYTES = BLOCKS + 128 * MAX_COLUMNS;

/** For writing: a block is its left edge and then its rows. */
export const WORDS_PER_BLOCK_RECORD = 33;
export const LINE_LENGTH = 70;
