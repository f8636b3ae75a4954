// The layout of the memory that the kernels for table rules share with engine/table/. Both
// TypeScript and AssemblyScript compile this file.

/** The address of the cache of next states. The bytes before it are transitions.ts's own. */
export const CACHE = 256;
export const CACHE_BYTES = 1 << 20;
/** The kernel that uses transitions.ts may use the memory from here on. */
export const TRANSITIONS_END = CACHE + CACHE_BYTES;

// The ways in which transitions.ts may cache a rule's answers.

/** By a hash of the neighbourhood. This serves any rule. */
export const BY_HASH = 0;
/** By five cells of four bits each: for up to 16 states, and no neighbours at the corners. */
export const BY_CROSS = 1;
/** By nine cells of two bits each: for up to 4 states. */
export const BY_SQUARE = 2;

/** The address of the world's first word. The bytes before it are table-step.ts's own. */
export const WORDS = TRANSITIONS_END + 2048;

// A world is made of blocks of 32x32 cells. The constants below are offsets, in words, from the
// start of a block, and follow the ten words of block-layout.ts. The fields of block 0 describe the
// whole world.

/** The number of live cells. */
export const POPULATION = 10;
/** A bit for each row, and for each column, that is within the world's edges. */
export const WORLD_ROWS = 11;
export const WORLD_COLUMNS = 12;
/** 1 while the block is on the active list. */
export const IS_ACTIVE = 13;
/** The next block on the active list. In block 0 it is the first, and `LAST_ACTIVE` is the last. */
export const NEXT_ACTIVE = 14;
export const LAST_ACTIVE = IS_ACTIVE;
/** The next block of those that the current step is stepping. */
export const NEXT_STEPPED = 15;
/** A bit for each row that the current step has changed. */
export const CHANGED_ROWS = 16;
/** A bit for each row in which it has changed a cell at an edge of the block or of the world. */
export const EDGE_ROWS = 17;

// Each of these is a word for each row, with a bit for each cell.

/** The cells that the current step has changed. The words before and after it are always 0. */
export const CHANGED = 20;
/** The cells that are at or next to a change. The two words on each side may hold anything. */
export const ACTIVE = CHANGED + 36;
export const LIVE = ACTIVE + 36;

/** The states, a byte each, with a border of one cell that holds copies from adjacent blocks. */
export const STATES = LIVE + 32;
export const ROW_BYTES = 34;
/** The offset in bytes of the block's own top left cell. */
export const FIRST_CELL = 4 * STATES + ROW_BYTES + 1;
/** The states' 1,156 bytes are rounded up to whole vectors. */
export const BLOCK_WORDS = STATES + 292;
