// The limits on what can be read, run and drawn, and the errors for going over them.
import { LifeError } from "./errors.js";
import type { Size } from "./geometry.js";
import { withCommas } from "./text.js";

export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  /** The longer side of a board, in cells. */
  boardSide: 8192,
  /** The longer side of a picture, in pixels. */
  pictureSide: 16_384,
  /** The pixels of a picture in true colour. It is a little more than 8K video has. */
  trueColourPixels: 2 ** 25,
  /** The characters of a `text:` pattern. */
  wordsLength: 1000,
  /** The height of a `text:` pattern's capitals, in cells. */
  letterHeight: 1000,
  /** The characters of a rule's text. */
  ruleLength: 4000,
  /** The range of a Larger than Life rule. */
  range: 500,
  ruleFileBytes: 16 * 1024 * 1024,
  /** The transitions of a rule table, once each variable that a transition repeats is expanded. */
  transitions: 500_000,
  /** The variables of a rule table. */
  variables: 100_000,
  frames: 100_000,
  /** The cycles of a loop. */
  cycles: 1000,
  /** The patterns that --add may add. */
  additions: 10_000,
  notes: 10_000,
  /** The characters of one note's text. */
  noteLength: 5000,
  fontBytes: 128 * 1024 * 1024,
  /** A Markdown page that has blocks for `life docs`. */
  markdownBytes: 4 * 1024 * 1024,
  /** The characters of the options in one of those blocks. */
  blockLength: 100_000,
  /** The panels of a comparison. */
  panels: 64,
  /** WebP counts its delays in whole milliseconds. */
  framesPerSecond: 1000,
  /**
   * Browsers play a faster GIF at only 10 frames a second. When `life` chooses the rate itself, it
   * keeps to this limit in every format.
   */
  gifFramesPerSecond: 50,
  /** A GIF's delay is a 16-bit number of centiseconds, and rounding may add one to it. */
  frameSeconds: 655.34,
  /** This is the format's own limit. */
  webpSide: 16_383,
  /** This is what libwebp can compress in the memory that WebAssembly gives it. */
  webpPixels: 50_000_000,
  /** A browser holds all of an SVG at once, and is slow to open and play one past these limits. */
  svgBytes: 4_000_000,
  svgFrames: 5000,
  /** This limits both the first tick and the number of ticks, so that their sum is exact. */
  ticks: 2 ** 52,
  /** The generations that may be run one at a time with no budget on their work. */
  steps: 100_000_000,
  /** The occupied 32x32 blocks of an open plane that is stepped. It is twice the largest board. */
  planeBlocks: 131_072,
  /** The occupied 32x32 blocks of a pattern whose file lists its cells. */
  listedBlocks: 2 ** 21,
  /** The live cells in one tick of a table or an RLE. Even a full board has fewer. */
  listedCells: 100_000_000,
  /** The live cells among which objects are looked for. */
  censusCells: 2 ** 21,
  /** The distinct nodes that a quadtree may need at once. */
  treeNodes: 2 ** 23,
} as const;

/** Refuses coordinates past 2^53, where a number cannot tell one cell from the next. */
export function checkExact(coordinates: number[], remedy: string): void {
  if (coordinates.every(Number.isSafeInteger)) return;
  throw new LifeError("limit", "the cells spread past the limit of 2^53 rows or columns", remedy);
}

/** `subject` begins the message, as in "the board is". */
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

export function checkTrueColourSize({ width, height }: Size, remedy: string): void {
  if (width * height <= LIMITS.trueColourPixels) return;
  const limit = `the limit of ${withCommas(LIMITS.trueColourPixels)} px for --smooth, --glow, --tile and --dissolve`;
  throw new LifeError("limit", `the picture would be ${width}x${height} px, over ${limit}`, remedy);
}

/** `when` ends the message, as in " once unzipped". */
export function inputTooLarge(when = ""): LifeError {
  return new LifeError(
    "limit",
    `the input is over the limit of ${LIMITS.inputBytes / 2 ** 20} MB${when}`,
    "Check that this is the pattern file, or save a smaller part of it as RLE.",
  );
}

const GROWTH_REMEDY = "Use fewer --ticks, or a bounded board: --grid N with --edges dead or wrap.";

export function planeTooLarge(verb = "has outgrown", remedy = GROWTH_REMEDY): LifeError {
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
    GROWTH_REMEDY,
  );
}

/** Refuses a population that is too large for anything that takes the cells one by one. */
export function checkListable(population: number, remedy: string): void {
  if (population <= LIMITS.listedCells) return;
  const count = Number.isSafeInteger(population) ? withCommas(population) : "over 2^53";
  const limit = `the limit of ${withCommas(LIMITS.listedCells)} that can be listed`;
  throw new LifeError("limit", `there are ${count} live cells, past ${limit}`, remedy);
}
