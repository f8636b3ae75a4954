// The layout of the memory that the RLE reader (rle.ts) and writer (rle-rows.ts) share with their
// callers. Both TypeScript and AssemblyScript compile this file. A block is 32x32 cells, stored as
// a word for each row.

/** The reader takes up to this many bytes of UTF-8 text at a time, at address 0. */
export const TEXT_BYTES = 1 << 15;
/** The reader fills one row of blocks at a time, of up to this many. */
export const MAX_COLUMNS = 1 << 12;
/** The address of a list of words: the columns whose blocks have live cells. */
export const USED_COLUMNS = TEXT_BYTES;
/** The address of a byte for each column, which is 1 if the column is in that list. */
export const IS_COLUMN_USED = USED_COLUMNS + 4 * MAX_COLUMNS;
/** The address of the row of blocks, which take 128 bytes each. */
export const BLOCKS = IS_COLUMN_USED + MAX_COLUMNS;
export const READER_MEMORY_BYTES = BLOCKS + 128 * MAX_COLUMNS;

/** The writer is given each block as a record: the x of its left edge, and then its 32 rows. */
export const WORDS_PER_BLOCK_RECORD = 33;
/** No line of the body of an RLE that we write is longer than this. */
export const LINE_LENGTH = 70;
