// The layout of the memory that the canvas kernels share with render/true-colour/. Both TypeScript
// and AssemblyScript compile this file.
//
// What the cells do to a pixel is a colour of four 32-bit floats:
//
//   red, green and blue: how far the pixel is moved from the dead colour, from -255 to 255
//   alpha: how much of the pixel is alive, from 0 to 1
//
// So the colours of cells that share a pixel simply add up, and an empty pixel is all zeros.

export const COLOUR_BYTES = 16;
/** In pixels, and a power of two. See canvas-pixels.ts. */
export const STRIP_WIDTH = 16;
/** The gradient that a cell with no hue fades along has this many steps after its first colour. */
export const GRADIENT_STEPS = 256;

/** The dead colour, from 0 to 255, with an alpha of 0. */
export const DEAD_COLOUR = 0;
/** The palette's colours, from 0 to 255. The transparent one is all zeros. */
export const PALETTE = DEAD_COLOUR + COLOUR_BYTES;
/** The gradient's colours, and one more of the last. */
export const GRADIENT = PALETTE + 256 * COLOUR_BYTES;
/** A colour for each code. It is all zeros unless the code has a hue. */
export const HUES = GRADIENT + (GRADIENT_STEPS + 2) * COLOUR_BYTES;
/** A float for each code: its place on the gradient, from 0 to 1. It is 0 if it has a hue. */
export const BRIGHTNESSES = HUES + 256 * COLOUR_BYTES;
/** A float for each generation that is blended. */
export const WEIGHTS = BRIGHTNESSES + 256 * 4;
/** The caller lays out its own arrays from here on. */
export const TABLES_END = WEIGHTS + 64;
