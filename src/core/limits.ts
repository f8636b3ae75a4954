import { LifeError } from "./errors.js";
import type { Size } from "./geometry.js";
import { withCommas } from "./text.js";

export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  boardSide: 8192,
  pictureSide: 16_384,
  /** The characters after text:, and the cells that their capitals are high. */
  wordsLength: 1000,
  letterHeight: 1000,
  /** The characters of a rule's spelling, and the range of Larger than Life. */
  ruleLength: 4000,
  range: 500,
  ruleFileBytes: 16 * 1024 * 1024,
  /** In a rule table, once each variable that it repeats is written out. */
  transitions: 500_000,
  variables: 100_000,
  frames: 100_000,
  /** In a comparison. */
  panels: 64,
  /** WebP counts in milliseconds. */
  framesPerSecond: 1000,
  /** Browsers play a faster GIF at 10. No rate that `life` chooses is higher, in any format. */
  gifFramesPerSecond: 50,
  /** A GIF's delay is 16 bits of centiseconds. Rounding may add one. */
  frameSeconds: 655.34,
  /** The format's own limit, and what libwebp can pack in the memory that WebAssembly gives it. */
  webpSide: 16_383,
  webpPixels: 50_000_000,
  /** A browser holds all of an SVG at once, and is slow to open and play more. */
  svgBytes: 4_000_000,
  svgFrames: 5000,
  /** For the first tick and for the number of ticks, so that their sum is exact. */
  ticks: 2 ** 52,
  /** Generations that are run one at a time with no bound on their work. */
  steps: 100_000_000,
  /** Occupied 32x32 blocks of the open plane, when it is stepped: twice the largest board. */
  planeBlocks: 131_072,
  /** Occupied 32x32 blocks of a pattern whose file lists its cells. */
  listedBlocks: 2 ** 21,
  /** In one tick of a table or an RLE. A full board has fewer. */
  listedCells: 100_000_000,
  /** Different squares of cells that a quadtree needs at once. */
  treeNodes: 2 ** 23,
} as const;

/** Past 2^53 a number cannot tell one cell from the next. */
export function checkExact(places: number[], remedy: string): void {
  if (places.every(Number.isSafeInteger)) return;
  throw new LifeError("limit", "the cells spread past the limit of 2^53 rows or columns", remedy);
}

export function checkBoardSize({ width, height }: Size, subject: string, remedy: string): void {
  if (Math.max(width, height) <= LIMITS.boardSide) return;
  const limit = `the board limit of ${withCommas(LIMITS.boardSide)} cells a side`;
  throw new LifeError("limit", `${subject} ${width}x${height} cells, over ${limit}`, remedy);
}

export function checkPictureSize({ width, height }: Size, remedy: string): void {
  checkPictureSide(Math.max(width, height), remedy, `${width}x${height} px`);
}

export function checkPictureSide(
  side: number,
  remedy: string,
  size = `at least ${withCommas(side)} px`,
): void {
  if (side <= LIMITS.pictureSide) return;
  const limit = `the picture limit of ${withCommas(LIMITS.pictureSide)} px a side`;
  throw new LifeError("limit", `the picture would be ${size}, over ${limit}`, remedy);
}

export function inputTooLarge(when = ""): LifeError {
  return new LifeError(
    "limit",
    `the input is over the limit of ${LIMITS.inputBytes / 2 ** 20} MB${when}`,
    "Check that this is the pattern file, or save a smaller part of it as RLE.",
  );
}

const ON_A_BOARD = "Use fewer --ticks, or a bounded board: --grid N with --edges dead or wrap.";

export function planeTooLarge(verb = "has outgrown", remedy = ON_A_BOARD): LifeError {
  return new LifeError(
    "limit",
    `the pattern ${verb} the open plane's limit of ${withCommas(LIMITS.planeBlocks)} blocks of 32x32 cells`,
    remedy,
  );
}

export function treeTooLarge(): LifeError {
  return new LifeError(
    "limit",
    `the pattern has outgrown the limit of ${withCommas(LIMITS.treeNodes)} different squares of cells`,
    ON_A_BOARD,
  );
}

/** For what takes the cells one by one. */
export function checkListable(population: number, remedy: string): void {
  if (population <= LIMITS.listedCells) return;
  const count = Number.isSafeInteger(population) ? withCommas(population) : "over 2^53";
  const limit = `the limit of ${withCommas(LIMITS.listedCells)} that can be listed`;
  throw new LifeError("limit", `there are ${count} live cells, past ${limit}`, remedy);
}
