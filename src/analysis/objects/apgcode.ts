// Writes an object's apgcode. formats/readers/apgcode.ts reads one, and shows how the cells are
// spelled in extended Wechsler format.
//
// An object has one code however it lies: the shortest spelling of any phase in any orientation,
// and of those the first in ASCII order.
import type { CellList } from "../../cells/cell-list.js";
import { type Rule3x3, SELF } from "../../rules/rule-3x3.js";
import type { Cycle } from "../repeats/cycle-detector.js";
import { kindOf } from "./object.js";

/** It takes the cell (x, y) to (ax + by, cx + dy). */
export type Orientation = [a: number, b: number, c: number, d: number];

const UPRIGHT: Orientation = [1, 0, 0, 1];
const STRIP_HEIGHT = 5;
/** "yz" stands for this many empty columns. */
const LONGEST_GAP = 39;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";
const SHORT_GAPS = ["", "0", "w", "x"];
const PREFIXES = { "still life": "xs", oscillator: "xp", spaceship: "xq" };

export function toApgcode(cycle: Cycle, phases: CellList[], orientations: Orientation[]): string {
  const kind = kindOf(cycle);
  const number = kind === "still life" ? phases[0]!.length : cycle.period;
  return `${PREFIXES[kind]}${number}_${toCanonicalWechsler(phases, orientations)}`;
}

export function toCanonicalWechsler(phases: CellList[], orientations: Orientation[]): string {
  let best = "";
  for (const cells of phases) {
    for (const orientation of orientations) {
      const text = toWechsler(cells, orientation);
      if (!best || text.length < best.length || (text.length === best.length && text < best))
        best = text;
    }
  }
  return best;
}

/** The same shape has the same spelling wherever it is, and no other shape has it. */
export function toWechsler(cells: CellList, [a, b, c, d] = UPRIGHT): string {
  const { xs, ys, length } = cells;
  let left = a * xs[0]! + b * ys[0]!;
  let top = c * xs[0]! + d * ys[0]!;
  let right = left;
  for (let at = 1; at < length; at++) {
    const x = a * xs[at]! + b * ys[at]!;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, c * xs[at]! + d * ys[at]!);
  }
  const width = right - left + 1;
  // The strips are laid end to end, and each cell is numbered by its place down their columns.
  const numbers = new Float64Array(length);
  for (let at = 0; at < length; at++) {
    const x = a * xs[at]! + b * ys[at]! - left;
    const y = c * xs[at]! + d * ys[at]! - top;
    numbers[at] = (Math.floor(y / STRIP_HEIGHT) * width + x) * STRIP_HEIGHT + (y % STRIP_HEIGHT);
  }
  numbers.sort();

  let text = "";
  let stripStart = 0;
  let nextColumn = 0;
  for (let at = 0; at < length;) {
    const column = Math.floor(numbers[at]! / STRIP_HEIGHT);
    const top = column * STRIP_HEIGHT;
    let bits = 0;
    while (at < length && numbers[at]! < top + STRIP_HEIGHT) bits |= 1 << (numbers[at++]! - top);
    while (column >= stripStart + width) {
      text += "z";
      nextColumn = stripStart += width;
    }
    text += spellGap(column - nextColumn) + DIGITS[bits]!;
    nextColumn = column + 1;
  }
  return text;
}

function spellGap(columns: number): string {
  if (columns <= LONGEST_GAP) return SHORT_GAPS[columns] ?? `y${DIGITS[columns - 4]!}`;
  return "yz".repeat(Math.floor(columns / LONGEST_GAP)) + spellGap(columns % LONGEST_GAP);
}

/**
 * Lists the ways to turn and mirror a pattern that do not change how it runs. Most rules have
 * eight, a hexagonal one has twelve, and a MAP rule may have only the upright one.
 */
export function listOrientations(rule: Rule3x3): Orientation[] {
  const orientations: Orientation[] = [];
  const steps = [1, 0, -1];
  for (const a of steps)
    for (const b of steps)
      for (const c of steps)
        for (const d of steps) {
          const keepsArea = Math.abs(a * d - b * c) === 1;
          if (keepsArea && isSymmetry(rule, [a, b, c, d])) orientations.push([a, b, c, d]);
        }
  return orientations;
}

function isSymmetry(
  { table, neighbours, isTotalistic }: Rule3x3,
  orientation: Orientation,
): boolean {
  if (turnSquare(neighbours, orientation) !== neighbours) return false;
  // A rule that only counts its neighbours does not mind where they are.
  if (isTotalistic) return true;
  const seen = neighbours | SELF;
  return table.every((next, square) => table[turnSquare(square & seen, orientation)] === next);
}

/** Turns the nine bits of a 3x3 square about its middle. Any that leave the square are lost. */
function turnSquare(square: number, [a, b, c, d]: Orientation): number {
  let turned = 0;
  for (let bit = 0; bit < 9; bit++) {
    const fromX = (bit % 3) - 1;
    const fromY = Math.floor(bit / 3) - 1;
    const x = a * fromX + b * fromY;
    const y = c * fromX + d * fromY;
    if ((square >> bit) & 1 && Math.abs(x) <= 1 && Math.abs(y) <= 1) turned |= 1 << (3 * y + x + 4);
  }
  return turned;
}
