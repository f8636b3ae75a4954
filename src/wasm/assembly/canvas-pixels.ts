// Finds the canvas's pixels, and records which have been drawn on. This is AssemblyScript: see
// .build/wasm.js.
//
// A canvas is mostly empty, and far too large for the processor's cache. So each row is cut into
// strips, with a flag for each, and the passes over the canvas never read an empty strip.
import { STRIP_WIDTH } from "./canvas-layout";

let pixels = 0;
let flags = 0;
let width = 0;
let flagsPerRow = 0;

export function setCanvas(pixelsAt: i32, flagsAt: i32, rowWidth: i32): void {
  pixels = pixelsAt;
  flags = flagsAt;
  width = rowWidth;
  flagsPerRow = (width + STRIP_WIDTH - 1) / STRIP_WIDTH;
}

export function addressOf(x: i32, y: i32): i32 {
  return pixels + 16 * (y * width + x);
}

/** Records that the pixels of a row from `left` up to `right` may not be empty. */
export function markDrawn(left: i32, right: i32, y: i32): void {
  for (let x = left & -STRIP_WIDTH; x < right; x += STRIP_WIDTH) store<u8>(flagOf(x, y), 1);
}

export function markEmpty(y: i32): void {
  memory.fill(flagOf(0, y), 0, flagsPerRow);
}

/** Says whether anything was drawn on the strip that holds a pixel. */
export function isDrawn(x: i32, y: i32): bool {
  return load<bool>(flagOf(x, y));
}

function flagOf(x: i32, y: i32): i32 {
  return flags + y * flagsPerRow + i32(u32(x) / STRIP_WIDTH);
}
