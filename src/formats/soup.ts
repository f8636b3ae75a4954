import { CellsBuilder } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Pattern } from "../cells/pattern.js";
import type { Size } from "../core/geometry.js";
import { checkBoardSize } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { DEFAULT_RULE } from "../rules/families.js";
import { isTableRule } from "../rules/table.js";
import { resolveRuleOption, type RuleFinder } from "./find-rule.js";
import { applyMarksOption, type StateOptions } from "./states.js";

export interface SoupOptions extends StateOptions {
  /** The board to fill. Without one, the rule's bounded grid, and then `fallback`. */
  size: Size | undefined;
  fallbackSize: Size;
  ruleFinder?: RuleFinder;
  seed: number;
  density: number;
  /** It is about to get a quarter turn, and must fill the board after that. */
  isQuarterTurned: boolean;
}

export async function createSoup(options: SoupOptions, scheduler: Scheduler): Promise<Pattern> {
  const { fallbackSize: fallback, seed, density, isQuarterTurned: isSideways } = options;
  const { rule: plain, grid: ownGrid } = await resolveRuleOption(
    options.rule ?? DEFAULT_RULE,
    options.ruleFinder,
  );
  const warnings = new Set<string>();
  const rule = applyMarksOption(options.marks, plain, warnings);
  const width = options.size?.width ?? (ownGrid?.width || fallback.width);
  const height = options.size?.height ?? (ownGrid?.height || fallback.height);
  checkBoardSize({ width, height }, "the board is", "Use a smaller --grid.");
  scheduler.expectCost(width * height);
  const size = isSideways ? { width: height, height: width } : { width, height };
  return {
    name: "random",
    format: "random",
    rule,
    // State 1 alone may do nothing under a table.
    cells: randomCells(size, isTableRule(plain) ? plain.states : 2, seed, density),
    size,
    corner: { r: 1, c: 1 },
    isSoup: true,
    ownGrid,
    warnings: [...warnings],
  };
}

/**
 * The same on every machine, because it uses 32-bit integers alone: each cell is a counter passed
 * through MurmurHash3's finaliser. Changing this changes users' pictures.
 */
function randomCells(
  { width, height }: Size,
  states: number,
  seed: number,
  density: number,
): Cells {
  const builder = new CellsBuilder(states);
  const threshold = density * 2 ** 32;
  let counter = scramble(seed);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      counter = (counter + 0x9e37_79b9) | 0;
      const draw = scramble(counter) >>> 0;
      if (draw < threshold) builder.add(x, y, 1, 1 + (draw % (states - 1)));
    }
  }
  return builder.build();
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
  return twice ^ (twice >>> 16);
}
