// The fields with which every block of 32x32 cells starts, in each engine that keeps its blocks in
// engine/memory/blocks.ts. Both TypeScript and AssemblyScript compile this file. The constants are
// offsets, in words, from the start of a block.

/** The indices of the eight neighbouring blocks, by direction. */
export const NEIGHBOURS = 0;
/** The block's position on the plane, counted in blocks. */
export const COLUMN = 8;
export const ROW = 9;

/** The directions, clockwise from the north. The opposite of one is `direction ^ 4`. */
export const NORTH = 0;
export const NORTH_EAST = 1;
export const EAST = 2;
export const SOUTH_EAST = 3;
export const SOUTH = 4;
export const SOUTH_WEST = 5;
export const WEST = 6;
export const NORTH_WEST = 7;
