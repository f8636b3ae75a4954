import type { Size } from "../core/geometry.js";
import { emptyGrid, type Grid } from "../core/raster.js";
import { checkBoardSize } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { DEFAULT_RULE, parseRule } from "../rules/families.js";
import type { Pattern } from "./reader/reader.js";

export interface Soup {
  /** The board to fill. Without one, the rule's bounded grid, and then `fallback`. */
  size: Size | undefined;
  fallback: Size;
  rule: string | undefined;
  seed: number;
  density: number;
  /** It is about to get a quarter turn, and must fill the board after that. */
  isSideways: boolean;
}

export function randomPattern(
  { size, fallback, rule: ruleText, seed, density, isSideways }: Soup,
  pacer: Pacer,
): Pattern {
  const { rule, grid: ownGrid } = parseRule(ruleText ?? DEFAULT_RULE);
  const width = size?.width ?? (ownGrid?.width || fallback.width);
  const height = size?.height ?? (ownGrid?.height || fallback.height);
  checkBoardSize({ width, height }, "the board is", "Use a smaller --grid.");
  pacer.weigh(width * height);
  const grid = randomGrid(
    isSideways ? { width: height, height: width } : { width, height },
    seed,
    density,
  );
  return {
    name: "random",
    format: "random",
    rule,
    grid,
    corner: { r: 1, c: 1 },
    ownGrid,
    warnings: [],
  };
}

/**
 * A soup that is the same on every machine, because it uses 32-bit integers alone: each cell is a
 * counter passed through MurmurHash3's finaliser. Changing this changes users' pictures.
 */
function randomGrid(size: Size, seed: number, density: number): Grid {
  const grid = emptyGrid(size);
  const { cells } = grid;
  const threshold = density * 2 ** 32;
  let counter = scramble(seed);
  for (let index = 0; index < cells.length; index++) {
    counter = (counter + 0x9e37_79b9) | 0;
    cells[index] = scramble(counter) >>> 0 < threshold ? 1 : 0;
  }
  return grid;
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
  return twice ^ (twice >>> 16);
}
