// Reads rules that list the neighbour counts at which a cell is born and at which it survives.
//
//     B3/S23, S23/B3, 23/3    Life. Without the letters B and S, survival comes first.
//     B2-a/S12                Letters after a count choose shapes, or after a minus exclude them.
//     B2/S34H, B13/S012V      H means six neighbours (hexagons), and V four (von Neumann).
//     345/2/4, B2/S345/C4     A third number is the count of states of a Generations rule.
import { bitCount } from "../core/arithmetic.js";
import { checkStates, invalidRule } from "./errors.js";
import { lettersOf, listOrientations } from "./hensel.js";
import type { Rule, RuleFamily } from "./rule.js";
import {
  EIGHT_NEIGHBOURS,
  FOUR_NEIGHBOURS,
  makeRule3x3,
  SELF,
  SIX_NEIGHBOURS,
  TABLE_LENGTH,
} from "./rule-3x3.js";

/** One list of conditions, for birth or for survival, such as `2-a34q`. */
const CONDITIONS = String.raw`((?:\d-?[aceijkmnopqrtwyz]*)*)`;
const STATES = String.raw`(?:[/_]?[cg](\d+)|[/_](\d+))?`;

// In all three orders, group 1 is the first list, group 2 or 3 the second, and 4 or 5 the states.
const BIRTH_FIRST = new RegExp(
  `^b${CONDITIONS}(?:[/_]?s${CONDITIONS}|[/_]${CONDITIONS})?${STATES}$`,
);
const SURVIVAL_FIRST = new RegExp(
  `^s${CONDITIONS}(?:[/_]?b${CONDITIONS}|[/_]${CONDITIONS})?${STATES}$`,
);
const NO_PREFIX = new RegExp(`^${CONDITIONS}[/_](?:b${CONDITIONS}|${CONDITIONS})${STATES}$`);

const NEIGHBOURS_BY_SUFFIX: Record<string, number> = {
  "": EIGHT_NEIGHBOURS,
  H: SIX_NEIGHBOURS,
  V: FOUR_NEIGHBOURS,
};

export const birthSurvival: RuleFamily = {
  examples: [
    "B/S rules (B3/S23)",
    "Hensel's letters (B2-a/S12)",
    "Generations (345/2/4)",
    "hexagonal rules (B2/S34H)",
  ],
  read: (text) => readBirthSurvival(text.toLowerCase()),
};

function readBirthSurvival(text: string): Rule | undefined {
  const suffix = /[hv]$/.exec(text)?.[0].toUpperCase() ?? "";
  // Catagolue puts a Generations rule's states first: g4b2s345.
  const body = (suffix ? text.slice(0, -1) : text).replace(/^g(\d+)[/_]?(b.*)/, "$2/c$1");
  const match = BIRTH_FIRST.exec(body) ?? SURVIVAL_FIRST.exec(body) ?? NO_PREFIX.exec(body);
  if (!match) return undefined;

  const first = dropBareMinuses(match[1]!);
  const second = dropBareMinuses(match[2] ?? match[3] ?? "");
  const isBirthFirst = body.startsWith("b");
  const birth = isBirthFirst ? first : second;
  const survival = isBirthFirst ? second : first;
  const states = Number(match[4] ?? match[5] ?? 2);
  checkStates(states);

  const table = new Uint8Array(TABLE_LENGTH);
  const neighbours = NEIGHBOURS_BY_SUFFIX[suffix]!;
  addConditions(table, birth, 0, neighbours);
  addConditions(table, survival, SELF, neighbours);

  const b = sortTerms(birth);
  const s = sortTerms(survival);
  const name = (states > 2 ? `${s}/${b}/${states}` : `B${b}/S${s}`) + suffix;
  const isTotalistic = /^\d*$/.test(birth + survival);
  return makeRule3x3({ name, states, table, neighbours, isTotalistic });
}

/** To Golly a minus with no letters after it excludes nothing, so B2-3/S is B23/S. */
function dropBareMinuses(conditions: string): string {
  return conditions.replace(/-(?![a-z])/g, "");
}

/** A term is one count with its letters: `2-a34q` has the terms `2-a`, `3` and `4q`. */
function splitTerms(conditions: string): string[] {
  return conditions.match(/\d\D*/g) ?? [];
}

function sortTerms(conditions: string): string {
  return [...new Set(splitTerms(conditions))].sort().join("");
}

/**
 * Sets the entry of each neighbourhood that meets one of the conditions. `self` is the middle
 * cell's bit: 0 for birth, and `SELF` for survival.
 */
function addConditions(
  table: Uint8Array,
  conditions: string,
  self: number,
  neighbours: number,
): void {
  const maxCount = bitCount(neighbours);
  for (const term of splitTerms(conditions)) {
    const count = Number(term[0]);
    if (count > maxCount) {
      const remedy = `A cell has ${maxCount}: use digits 0 to ${maxCount}.`;
      throw invalidRule(`counts ${count} neighbours`, remedy);
    }
    const named = readShapeLetters(count, term.slice(1), neighbours);
    // A count without letters is treated as one that excludes no shape.
    const excludes = term.length === 1 || term[1] === "-";
    for (let square = 0; square < TABLE_LENGTH; square++) {
      if (square & SELF || bitCount(square & neighbours) !== count) continue;
      if (named.has(square & neighbours) !== excludes) table[square | self] = 1;
    }
  }
}

/** Returns every neighbourhood that the letters after a count name. Any minus is ignored. */
function readShapeLetters(count: number, letters: string, neighbours: number): Set<number> {
  const known = lettersOf(neighbours, count);
  const listed = letters.replace("-", "").split("");
  if (listed.some((letter) => !known.includes(letter))) {
    const remedy = known ? `The letters after ${count} are ${known}.` : `Write ${count} alone.`;
    throw invalidRule(`has no shape ${count}${letters}`, remedy);
  }
  return new Set(listed.flatMap((letter) => listOrientations(neighbours, count, letter)));
}
