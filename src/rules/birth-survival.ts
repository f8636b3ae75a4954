// B/S rules in every order, with Hensel's letters, the V suffix and a Generations count.
import { LifeError } from "../core/errors.js";
import { lettersOf, neighbourhoodsOf } from "./hensel.js";
import { EIGHT_NEIGHBOURS, nearestRule, SELF } from "./nearest.js";
import type { Rule, RuleFamily } from "./rule.js";

const SIDE = String.raw`((?:\d-?[aceijknqrtwyz]*)*)`;
const STATES = String.raw`(?:[/_]?[cg](\d+)|[/_](\d+))?`;
const BIRTH_FIRST = new RegExp(`^b${SIDE}(?:[/_]?s${SIDE}|[/_]${SIDE})?${STATES}$`);
const SURVIVAL_FIRST = new RegExp(`^s${SIDE}(?:[/_]?b${SIDE}|[/_]${SIDE})?${STATES}$`);
const BARE = new RegExp(`^${SIDE}[/_](?:b${SIDE}|${SIDE})${STATES}$`);

const FOUR_NEIGHBOURS = 0b010_101_010;
const MOST_STATES = 256;

const BITS_SET = new Uint8Array(512);
for (let bits = 1; bits < 512; bits++) BITS_SET[bits] = BITS_SET[bits >> 1]! + (bits & 1);

export const birthSurvival: RuleFamily = {
  examples: ["B/S rules (B3/S23)", "Hensel's letters (B2-a/S12)", "Generations (345/2/4)"],
  read: (text) => readBirthSurvival(text.toLowerCase()),
};

function readBirthSurvival(text: string): Rule | undefined {
  const vonNeumann = text.endsWith("v");
  // Catagolue puts a Generations rule's states first: g4b2s345.
  const body = (vonNeumann ? text.slice(0, -1) : text).replace(/^g(\d+)[/_]?(b.*)/, "$2/c$1");
  const match = BIRTH_FIRST.exec(body) ?? SURVIVAL_FIRST.exec(body) ?? BARE.exec(body);
  if (!match) return undefined;

  const [first, second] = [match[1]!, match[2] ?? match[3] ?? ""];
  const [birth, survival] = body.startsWith("b") ? [first, second] : [second, first];
  const states = Number(match[4] ?? match[5] ?? 2);
  if (states < 2 || states > MOST_STATES) {
    throw invalid(`has ${states} states`, `A Generations rule has 2 to ${MOST_STATES}.`);
  }

  const table = new Uint8Array(512);
  const neighbours = vonNeumann ? FOUR_NEIGHBOURS : EIGHT_NEIGHBOURS;
  markSide(table, birth, 0, neighbours);
  markSide(table, survival, SELF, neighbours);

  const [b, s] = [inOrder(birth), inOrder(survival)];
  const name = (states > 2 ? `${s}/${b}/${states}` : `B${b}/S${s}`) + (vonNeumann ? "V" : "");
  const byCountAlone = !vonNeumann && /^\d*$/.test(birth + survival);
  const counts = byCountAlone ? { birth: countMask(b), survival: countMask(s) } : undefined;
  return nearestRule({ name, states, table, counts });
}

function terms(side: string): string[] {
  return side.match(/\d\D*/g) ?? [];
}

function inOrder(side: string): string {
  return [...new Set(terms(side))].sort().join("");
}

function countMask(side: string): number {
  return terms(side).reduce((mask, digit) => mask | (1 << Number(digit)), 0);
}

function markSide(table: Uint8Array, side: string, self: number, neighbours: number): void {
  const most = BITS_SET[neighbours]!;
  for (const term of terms(side)) {
    const count = Number(term[0]);
    if (count > most) {
      throw invalid(`counts ${count} neighbours`, `A cell has ${most}: use digits 0 to ${most}.`);
    }
    const named = namedShapes(count, term.slice(1), most);
    const excludes = term.length === 1 || term[1] === "-";
    for (let around = 0; around < 512; around++) {
      if (around & SELF || BITS_SET[around & neighbours] !== count) continue;
      if (named.has(around) !== excludes) table[around | self] = 1;
    }
  }
}

function namedShapes(count: number, letters: string, most: number): Set<number> {
  const known = most === 8 ? lettersOf(count) : "";
  const listed = letters.replace("-", "").split("");
  if (letters === "-" || listed.some((letter) => !known.includes(letter))) {
    const remedy = known ? `The letters after ${count} are ${known}.` : `Write ${count} alone.`;
    throw invalid(`has no shape ${count}${letters}`, remedy);
  }
  return new Set(listed.flatMap((letter) => neighbourhoodsOf(count, letter)));
}

function invalid(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}
