// B/S rules in every order, with letters for shapes, a V or H suffix and a Generations count.
import { bitCount } from "../core/arithmetic.js";
import { checkStates, invalidRule } from "./errors.js";
import { lettersOf, neighbourhoodsOf } from "./hensel.js";
import {
  EIGHT_NEIGHBOURS,
  FOUR_NEIGHBOURS,
  makeNearestRule,
  SELF,
  SIX_NEIGHBOURS,
} from "./nearest.js";
import type { Rule, RuleFamily } from "./rule.js";

const SIDE = String.raw`((?:\d-?[aceijkmnopqrtwyz]*)*)`;
const STATES = String.raw`(?:[/_]?[cg](\d+)|[/_](\d+))?`;
const BIRTH_FIRST = new RegExp(`^b${SIDE}(?:[/_]?s${SIDE}|[/_]${SIDE})?${STATES}$`);
const SURVIVAL_FIRST = new RegExp(`^s${SIDE}(?:[/_]?b${SIDE}|[/_]${SIDE})?${STATES}$`);
const BARE = new RegExp(`^${SIDE}[/_](?:b${SIDE}|${SIDE})${STATES}$`);

const NEIGHBOURS: Record<string, number> = {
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
  const match = BIRTH_FIRST.exec(body) ?? SURVIVAL_FIRST.exec(body) ?? BARE.exec(body);
  if (!match) return undefined;

  const [first, second] = [match[1]!, match[2] ?? match[3] ?? ""];
  const sides = body.startsWith("b") ? [first, second] : [second, first];
  // To Golly a minus with no letters leaves out nothing, so B2-3/S is B23/S.
  const [birth = "", survival = ""] = sides.map((side) => side.replace(/-(?![a-z])/g, ""));
  const states = Number(match[4] ?? match[5] ?? 2);
  checkStates(states);

  const table = new Uint8Array(512);
  const neighbours = NEIGHBOURS[suffix]!;
  markSide(table, birth, 0, neighbours);
  markSide(table, survival, SELF, neighbours);

  const [b, s] = [inOrder(birth), inOrder(survival)];
  const name = (states > 2 ? `${s}/${b}/${states}` : `B${b}/S${s}`) + suffix;
  const isTotalistic = /^\d*$/.test(birth + survival);
  return makeNearestRule({ name, states, table, neighbours, isTotalistic });
}

function terms(side: string): string[] {
  return side.match(/\d\D*/g) ?? [];
}

function inOrder(side: string): string {
  return [...new Set(terms(side))].sort().join("");
}

function markSide(table: Uint8Array, side: string, self: number, neighbours: number): void {
  const most = bitCount(neighbours);
  for (const term of terms(side)) {
    const count = Number(term[0]);
    if (count > most) {
      throw invalidRule(
        `counts ${count} neighbours`,
        `A cell has ${most}: use digits 0 to ${most}.`,
      );
    }
    const named = namedShapes(count, term.slice(1), neighbours);
    const excludes = term.length === 1 || term[1] === "-";
    for (let around = 0; around < 512; around++) {
      if (around & SELF || bitCount(around & neighbours) !== count) continue;
      if (named.has(around & neighbours) !== excludes) table[around | self] = 1;
    }
  }
}

function namedShapes(count: number, letters: string, neighbours: number): Set<number> {
  const known = lettersOf(neighbours, count);
  const listed = letters.replace("-", "").split("");
  if (listed.some((letter) => !known.includes(letter))) {
    const remedy = known ? `The letters after ${count} are ${known}.` : `Write ${count} alone.`;
    throw invalidRule(`has no shape ${count}${letters}`, remedy);
  }
  return new Set(listed.flatMap((letter) => neighbourhoodsOf(neighbours, count, letter)));
}
