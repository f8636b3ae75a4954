import { LifeError } from "./errors.js";
import type { Size } from "./geometry.js";
import { grouped } from "./text.js";

export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  boardSide: 8192,
  pictureSide: 16_384,
  frames: 100_000,
  /** Nothing gets further than this many cells, so the engines' coordinates fit in 32 bits. */
  ticks: 100_000_000,
  /** Occupied 32x32 blocks of the open plane: twice the largest board. */
  planeBlocks: 131_072,
} as const;

export function checkBoardSize({ width, height }: Size, subject: string, remedy: string): void {
  if (Math.max(width, height) <= LIMITS.boardSide) return;
  const limit = `the board limit of ${grouped(LIMITS.boardSide)} cells a side`;
  throw new LifeError("limit", `${subject} ${width}x${height} cells, over ${limit}`, remedy);
}

export function checkPictureSize({ width, height }: Size, remedy: string): void {
  checkPictureSide(Math.max(width, height), remedy, `${width}x${height} px`);
}

export function checkPictureSide(
  side: number,
  remedy: string,
  size = `at least ${grouped(side)} px`,
): void {
  if (side <= LIMITS.pictureSide) return;
  const limit = `the picture limit of ${grouped(LIMITS.pictureSide)} px a side`;
  throw new LifeError("limit", `the picture would be ${size}, over ${limit}`, remedy);
}

export function inputTooLarge(when = ""): LifeError {
  return new LifeError(
    "limit",
    `the input is over the limit of ${LIMITS.inputBytes / 2 ** 20} MB${when}`,
    "Check that this is the pattern file, or save a smaller part of it as RLE.",
  );
}

export function planeTooLarge(verb = "has outgrown"): LifeError {
  return new LifeError(
    "limit",
    `the pattern ${verb} the open plane's limit of ${grouped(LIMITS.planeBlocks)} blocks of 32x32 cells`,
    "Use fewer --ticks, or a bounded board: --grid N with --edges dead or wrap.",
  );
}
