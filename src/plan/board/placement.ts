// Where a board of a known size lies around the pattern. By default the pattern is centred. With
// --offset, the cell that the file calls (r, c) goes to row r + offset.r and column c + offset.c of
// the board, whose bottom-left cell is row 1 and column 1.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import {
  areaOf,
  type Box,
  centredOn,
  encloses,
  longerSideOf,
  type Offset,
  type Size,
} from "../../core/geometry.js";
import { checkBoardSize, LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";

export const DEFAULT_BOARD: Size = { width: 80, height: 80 };

/** Where a board of this size lies around the pattern, whether or not the pattern fits. */
export function boardBoxAround(
  pattern: Pattern,
  { width, height }: Size,
  offset: Offset | undefined,
): Box {
  if (!offset) return centredOn(boxOf(pattern), { width, height });
  const x = 1 - pattern.corner.c - offset.c;
  const bottom = pattern.size.height - 1 + pattern.corner.r + offset.r;
  return { x, y: bottom - height, width, height };
}

export function fitsIn(box: Box, pattern: Pattern): boolean {
  return areaOf(pattern.size) === 0 || encloses(box, boxOf(pattern));
}

/** Refuses an offset that puts the pattern below or left of any board. */
export function checkOffset({ corner, size }: Pattern, offset: Offset | undefined): void {
  if (!offset || areaOf(size) === 0) return;
  const r = corner.r + offset.r;
  const c = corner.c + offset.c;
  if (r >= 1 && c >= 1) return;
  const minOffset = `${Math.max(offset.r, 1 - corner.r)},${Math.max(offset.c, 1 - corner.c)}`;
  const problem = `the offset puts the pattern's corner at r ${r}, c ${c}, off the board`;
  throw new LifeError(
    "input",
    problem,
    `Use at least --offset ${minOffset}, or leave it out to centre.`,
  );
}

/** Places a board of this size around the pattern. It throws rather than clip the pattern. */
export function placeBoard(pattern: Pattern, size: Size, offset: Offset | undefined): Box {
  checkBoardSize(size, "the board is", "Use a smaller --grid.");
  const box = boardBoxAround(pattern, size, offset);
  if (fitsIn(box, pattern)) return box;
  const { corner } = pattern;
  const { width, height } = pattern.size;
  const r = offset ? corner.r + offset.r : 1;
  const c = offset ? corner.c + offset.c : 1;
  throw boardTooSmall("the pattern", { width: c + width - 1, height: r + height - 1 }, size);
}

export function boardTooSmall(subject: string, needed: Size, given: Size): LifeError {
  const size = `${needed.width}x${needed.height}`;
  const problem = `${subject} needs a ${size} board, and the grid is ${given.width}x${given.height}`;
  const remedy =
    longerSideOf(needed) > LIMITS.boardSide
      ? `No board is over ${withCommas(LIMITS.boardSide)} cells a side, so use --grid none.`
      : `Use --grid ${size} or larger.`;
  return new LifeError("input", problem, remedy);
}
