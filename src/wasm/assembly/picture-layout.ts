// The layout of the memory that the picture kernels share with render/ and encode/. Both TypeScript
// and AssemblyScript compile this file. Each module has its own memory, so their addresses overlap.
//
// Pixels pass between the kernels as runs of one colour. A run is one 32-bit word:
//
//   bits 31..9: its length in pixels   bit 8: unchanged since the last frame   bits 7..0: colour
//
// Runs come in stripes, and a stripe's runs are drawn a given number of times over. So a row of
// tiles that are 10 pixels high is one row of runs, with a repeat count of 10:
//
//   [length of the runs, in bytes] [repeat count] [run] [run] ...

export const UNCHANGED_BIT = 256;
export const COUNT_SHIFT = 9;
export const STRIPE_HEADER_BYTES = 8;

/**
 * The address of the result of a search for differences. It is four words: left, top, right and
 * bottom. If top is not less than bottom, nothing differs.
 */
export const DIFFERENCE_BOX = 0;
/** Given to a search for differences in place of a colour, so that every change counts. */
export const ANY_COLOUR = -1;

// Addresses in the memory of screen.ts, which renumbers colours in the order of their first use.
/** One word: how many colours have been used. */
export const COLOURS_USED = 16;
/** 16 bits for each colour: its new index plus one, or 0 if it has not been used. */
export const NEW_INDICES = 32;
/** A byte for each new index: the colour that has it. */
export const COLOUR_ORDER = NEW_INDICES + 512;
/** The caller puts its pictures and its stripe from here on. */
export const PICTURES = COLOUR_ORDER + 256;

/** In the memory of changes.ts, there is a record for each layer from this address on. */
export const LAYERS = 16;
export const LAYER_WORDS = 12;

// The fields of a layer's record, as offsets in words.
/** The address of the layer's tiles in the frame on show. It swaps with NEXT after each frame. */
export const SHOWN = 0;
/** The address of its tiles in the next frame. */
export const NEXT = 1;
export const COLUMNS = 2;
export const ROWS = 3;
/** X and Y are the top left pixel of the filled part of the first tile. */
export const X = 4;
export const Y = 5;
/** The pixels from one tile to the next. */
export const STEP = 6;
/** The side of the filled part of a tile in pixels, which leaves out the grid line. */
export const FILLED_SIDE = 7;
/** The first row of tiles that has changes still to be written. */
export const ROW = 8;
/** The first row of pixels, within that row of tiles, that is still to be written. */
export const TOP = 9;
/** The row of tiles after the last one that has a change. */
export const END_ROW = 10;

/** GIF's limit on the size of an LZW table. */
export const MAX_CODES = 4096;
/** The tables of lzw.ts take up this much of the start of its memory. */
export const LZW_TABLE_BYTES = 264 * 4 * MAX_CODES;
