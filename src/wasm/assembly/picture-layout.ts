// The memory that the kernels for pictures share with render/ and encode/. Both languages compile this file.
// Places are addresses.

/**
 * A run is one word: its colour in the low byte, this bit if its pixels are on show already, and its count
 * above that. Runs come in stripes. A stripe is the bytes of its runs, how many times over they are drawn,
 * and the runs.
 */
export const UNCHANGED_BIT = 256;
export const COUNT_SHIFT = 9;
export const STRIPE_HEADER_BYTES = 8;

/** The answer to a search for differences: left, top, right and bottom. It is empty if the top is no less than the bottom. */
export const DIFFERENCE_BOX = 0;
export const ANY_COLOUR = -1;

/** For `Screen`: how many colours have been used, the new number of each plus one, and them in that order. */
export const COLOURS_USED = 16;
export const NEW_INDICES = 32;
export const COLOUR_ORDER = NEW_INDICES + 512;
export const PICTURES = COLOUR_ORDER + 256;

/** For `Changes`: a record of words for each layer, from here on. */
export const LAYERS = 16;
export const LAYER_WORDS = 12;
/** Where its tiles lie, for the frame before and for this one. They swap. */
export const SHOWN = 0;
export const NEXT = 1;
export const COLUMNS = 2;
export const ROWS = 3;
/** In the picture's pixels: its first tile's corner, the step to the next tile, and the side that is filled. */
export const X = 4;
export const Y = 5;
export const STEP = 6;
export const FILLED_SIDE = 7;
/** The first row of tiles whose changes have not all been taken, and its first pixel row that has not. */
export const ROW = 8;
export const TOP = 9;
/** The row of tiles after the last with a change. */
export const END_ROW = 10;

/** For the LZW: GIF's limit, and the bytes of the tables that come first in its memory. */
export const MAX_CODES = 4096;
export const LZW_TABLE_BYTES = 264 * 4 * MAX_CODES;
