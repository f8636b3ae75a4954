// The layout of the memory that overlay.ts shares with render/film/. Both TypeScript and
// AssemblyScript compile this file.
//
// What the marks do to a pixel is one 32-bit word, which is 0 where there are none:
//
//   byte 0: the colour under the cell   byte 1: its opacity
//   byte 2: the colour over the cell    byte 3: its opacity

/** An opacity is a whole number from 0 to this. */
export const OPAQUE = 16;
/** A line's edge has this many steps of coverage. */
export const EDGE_STEPS = 4;

/** The memory starts with 16 bits for each blend: its palette index plus one, or 0 if not yet known. */
export const BLEND_TABLE_BYTES = 2 * 2 * (OPAQUE + 1) * 256 * 256;
