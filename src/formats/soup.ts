// Makes a soup: the random pattern that fills the board for the source `random`.
import { CellsBuilder } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Pattern } from "../cells/pattern.js";
import type { Size } from "../core/geometry.js";
import { checkBoardSize } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { DEFAULT_RULE } from "../rules/families.js";
import { isHistoryRule, isTableRule } from "../rules/table.js";
import { resolveRuleOption, type RuleFinder } from "./find-rule.js";
import { applyMarksOption, type StateOptions } from "./states.js";

export interface SoupOptions extends StateOptions {
  /** The size of the board to fill. If it is undefined, the rule's bounded grid is filled. */
  size: Size | undefined;
  /** The size to fill where neither `size` nor the rule's grid gives one. */
  fallbackSize: Size;
  ruleFinder?: RuleFinder;
  seed: number;
  /** The chance that a cell is alive, from 0 to 1. */
  density: number;
  /** Whether the soup will be given a quarter turn. It must fill the board after that turn. */
  isQuarterTurned: boolean;
}

/** This is 2^32 divided by the golden ratio. It is odd, so a counter repeats after 2^32 steps. */
const COUNTER_STEP = 0x9e37_79b9;

export async function createSoup(options: SoupOptions, scheduler: Scheduler): Promise<Pattern> {
  const { fallbackSize, seed, density, isQuarterTurned, ruleFinder, hostRule } = options;
  const { rule: baseRule, grid } = hostRule
    ? { rule: hostRule, grid: undefined }
    : await resolveRuleOption(options.rule ?? DEFAULT_RULE, ruleFinder);
  const warnings = new Set<string>();
  const rule = applyMarksOption(options.marks, baseRule, warnings);
  const width = options.size?.width ?? (grid?.width || fallbackSize.width);
  const height = options.size?.height ?? (grid?.height || fallbackSize.height);
  checkBoardSize({ width, height }, "the board is", "Use a smaller --grid.");
  scheduler.expectCost(width * height);
  const size = isQuarterTurned ? { width: height, height: width } : { width, height };
  // Under a rule table, state 1 alone may do nothing, so the soup has every state.
  const states = isTableRule(baseRule) && !isHistoryRule(baseRule) ? baseRule.states : 2;
  return {
    name: "random",
    format: "random",
    rule,
    cells: createRandomCells(size, states, seed, density),
    size,
    corner: { r: 1, c: 1 },
    isSoup: true,
    ownGrid: grid,
    warnings: [...warnings],
  };
}

/**
 * Each cell's random number is the hash of a counter. Only 32-bit integers are used, so a seed
 * gives the same soup on every machine. Any change to this would change users' pictures.
 */
function createRandomCells(
  { width, height }: Size,
  states: number,
  seed: number,
  density: number,
): Cells {
  const builder = new CellsBuilder(states);
  const threshold = density * 2 ** 32;
  let counter = hash(seed);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      counter = (counter + COUNTER_STEP) | 0;
      const random = hash(counter) >>> 0;
      if (random < threshold) builder.add(x, y, 1, 1 + (random % (states - 1)));
    }
  }
  return builder.build();
}

/** This is MurmurHash3's 32-bit finaliser. */
function hash(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
  return twice ^ (twice >>> 16);
}
