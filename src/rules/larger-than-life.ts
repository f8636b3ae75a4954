// The neighbourhoods of Larger than Life, by the letter after N.
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { formatList, withCommas } from "../core/text.js";
import { checkStates, invalidRule, unsupportedRule } from "./errors.js";
import { makeEmulatingTables } from "./nearest.js";
import type { Rule, RuleFamily } from "./rule.js";
import type { BoundedGrid } from "./topology.js";

export interface Neighbourhood {
  /** Of a cell that is no further than `range` along either axis. */
  holds(x: number, y: number, range: number): boolean;
  /** Steps, besides along a row and down a column, that follow its outline or its inner pattern. */
  directions?: [x: number, y: number][];
  isHexagonal?: boolean;
}

const { abs } = Math;
// prettier-ignore
const DIAGONALS: Neighbourhood["directions"] = [[1, 1], [-1, 1]];
// prettier-ignore
const CHEQUERS: Neighbourhood["directions"] = [[2, 0], [0, 2]];
const HEXAGONAL: Omit<Neighbourhood, "holds"> = { directions: [[1, 1]], isHexagonal: true };

export const NEIGHBOURHOODS: Record<string, Neighbourhood> = {
  M: { holds: () => true },
  N: { holds: (x, y, range) => abs(x) + abs(y) <= range, directions: DIAGONALS },
  C: { holds: (x, y, range) => x * x + y * y <= range * range + range },
  2: { holds: (x, y, range) => x * x + y * y <= range * range },
  B: { holds: (x, y) => (x + y) % 2 !== 0, directions: CHEQUERS },
  D: { holds: (x, y) => (x + y) % 2 === 0, directions: CHEQUERS },
  "+": { holds: (x, y) => x === 0 || y === 0 },
  X: { holds: (x, y) => abs(x) === abs(y), directions: DIAGONALS },
  "*": { holds: (x, y) => x === 0 || y === 0 || abs(x) === abs(y), directions: DIAGONALS },
  "#": { holds: (x, y) => abs(x) === 1 || abs(y) === 1 },
  H: { holds: (x, y, range) => abs(x - y) <= range, ...HEXAGONAL },
  A: { holds: (x, y) => x === 0 || y === 0 || x === y, ...HEXAGONAL },
  3: { holds: (x, y) => (x + y < 0 ? x === 0 || y === 0 : x === y), ...HEXAGONAL },
};

/** Each neighbour's place, from the cell. The cell itself is not one. */
export function forEachNeighbour(
  neighbourhood: Neighbourhood,
  range: number,
  visit: (x: number, y: number) => void,
): void {
  for (let y = -range; y <= range; y++) {
    for (let x = -range; x <= range; x++)
      if ((x !== 0 || y !== 0) && neighbourhood.holds(x, y, range)) visit(x, y);
  }
}

// Larger than Life: rules that count the live cells within a range. Its notations are MCell's, HROT,
// Kellie Evans' five numbers, and Catagolue's two.

export interface RangeRule extends Rule {
  /** A key of `NEIGHBOURHOODS`. */
  neighbourhood: string;
  /** 1 when the cell is alive next: at twice its live neighbours, plus 1 if it is alive now. */
  byCount: Uint8Array;
}

export function isRangeRule(rule: Rule): rule is RangeRule {
  return "byCount" in rule;
}

const SPELLING = /^R(\d+),C(\d+),(?:M([01]),)?S([\d.,-]*),B([\d.,-]*?)(?:,N(.)(.*))?$/;
const FIVE_NUMBERS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
/** The counts include the cell itself, as in r2b4t5s3t6. A g gives the states. */
const CATAGOLUE_SPANS = /^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$/;
/** Each side is a hexadecimal number whose lowest bit is for one neighbour. A z stands for S0. */
const CATAGOLUE_BITS = /^(?:G(\d+))?R(\d+)B([\dA-F]+)S([\dA-F]+)(Z?)$/;
const REFUSED: Record<string, string> = {
  L: "triangular",
  W: "weighted",
  G: "weighted (Gaussian)",
  "@": "custom",
};
const EXAMPLES = "Write it as R5,C0,M1,S34..58,B34..45,NM or as R5,C2,S33-57,B34-45.";

export const largerThanLife: RuleFamily = {
  examples: ["Larger than Life (R5,C2,S33-57,B34-45)"],
  read(written) {
    const text = inUsualNotation(written.toUpperCase());
    if (!/^R\d+,/.test(text)) return undefined;
    const found = SPELLING.exec(text);
    if (!found) throw invalidRule("is not a valid Larger than Life rule", EXAMPLES);
    const [, r, c, middle, survival, birth, letter = "M", more] = found;
    checkNeighbourhood(letter, more);
    const [range, states] = [Number(r), Math.max(2, Number(c))];
    checkStates(states);
    checkRange(range);

    let most = 0;
    forEachNeighbour(NEIGHBOURHOODS[letter]!, range, () => most++);
    const self = Number(middle ?? 0);
    const byCount = new Uint8Array(2 * (most + 1));
    for (const [side, isAlive] of [
      [birth!, 0],
      [survival!, 1],
    ] as const) {
      for (const [from, to] of spansOf(side, most + self))
        for (let count = from; count <= to; count++)
          byCount[2 * (count - isAlive * self) + isAlive] = 1;
    }
    return rangeRule({ name: text, states, range, neighbourhood: letter, byCount });
  },
};

/** In MCell's notation or HROT, which are the two that Golly reads. */
function inUsualNotation(text: string): string {
  const [, states = "0", range, b1, b2, s1, s2] = CATAGOLUE_SPANS.exec(text) ?? [];
  if (range) return `R${range},C${states},M1,S${s1}..${s2},B${b1}..${b2},NM`;
  const bits = CATAGOLUE_BITS.exec(text);
  if (!bits) return text.replace(FIVE_NUMBERS, "R$1,C0,M1,S$4..$5,B$2..$3,NM");

  const [, count = "2", r, birth, survival, zero] = bits;
  const digits = Number(r) * (Number(r) + 1);
  if (birth!.length !== digits || survival!.length !== digits) {
    const remedy = `At range ${r}, ${digits} hexadecimal digits follow each of b and s.`;
    throw invalidRule("is not a whole Catagolue rule", remedy);
  }
  return `R${r},C${count},S${spansInBits(survival!, zero !== "")},B${spansInBits(birth!, false)}`;
}

function spansInBits(hexadecimal: string, hasZero: boolean): string {
  const byCount = `${BigInt(`0x${hexadecimal}`).toString(2)}${Number(hasZero)}`
    .split("")
    .reverse()
    .join("");
  return [...byCount.matchAll(/1+/g)]
    .map(({ 0: { length }, index }) => (length > 1 ? `${index}-${index + length - 1}` : index))
    .join(",");
}

function rangeRule(
  parts: Pick<RangeRule, "name" | "states" | "range" | "neighbourhood" | "byCount">,
): RangeRule {
  const { states, neighbourhood, byCount } = parts;
  const fillsEmptySpace = byCount[0] === 1;
  return {
    ...parts,
    isHexagonal: NEIGHBOURHOODS[neighbourhood]!.isHexagonal ?? false,
    fillsEmptySpace,
    alwaysSpreads: false,
    emulatingRules:
      fillsEmptySpace && states === 2
        ? makeEmulatingTables(byCount).map((each) => rangeRule({ ...parts, byCount: each }))
        : undefined,
  };
}

function checkNeighbourhood(letter: string, more: string | undefined): void {
  const refused = REFUSED[letter];
  if (refused) throw unsupportedRule(`has a ${refused} neighbourhood`);
  if (letter in NEIGHBOURHOODS && !more) return;
  const remedy = `After N comes one of ${formatList(Object.keys(NEIGHBOURHOODS), "or")}.`;
  throw invalidRule("has an unknown neighbourhood", remedy);
}

function checkRange(range: number): void {
  const remedy = `R is from 1 to ${LIMITS.range}.`;
  if (range < 1) throw invalidRule("has a range of 0", remedy);
  if (range > LIMITS.range)
    throw new LifeError("limit", `has a range over the limit of ${LIMITS.range}`, remedy);
}

/** From a list such as 2,5-7 or 34..58. They are in order and do not overlap. */
function spansOf(list: string, most: number): [from: number, to: number][] {
  const spans = (list.match(/[^,]+/g) ?? []).map((item): [number, number] => {
    const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(item) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from <= to)) throw invalidRule(`has no counts in ${item.slice(0, 30)}`, EXAMPLES);
    if (to <= most) return [from, to];
    throw invalidRule(
      `counts ${last!.slice(0, 30)} cells`,
      `Its neighbourhood has ${withCommas(most)}.`,
    );
  });
  let next = 0;
  return spans
    .sort(([a], [b]) => a - b)
    .map(([from, to]) => [Math.max(from, next), (next = Math.max(next, to + 1)) - 1]);
}

/** As in Golly, it is a plain torus or has dead edges, and each side is at least twice the range. */
export function adaptGridToRange({ range }: RangeRule, grid: BoundedGrid): BoundedGrid {
  const { shape, shift, width, height } = grid;
  if ((shape !== "torus" && shape !== "dead-edged") || shift?.x || shift?.y)
    throw invalidRule("has a grid that Larger than Life lacks", "Use :P or :T, with no shift.");
  return { ...grid, width: Math.max(width, 2 * range), height: Math.max(height, 2 * range) };
}
