// Larger than Life: rules that count the live cells within a range. One rule has many notations:
//
//     R2,C0,M1,S3..6,B4..5,NM    MCell's. M1 says that the counts include the middle cell.
//     R2,C2,S2-5,B4-5            HROT. The middle cell is not counted.
//     2,4,5,3,6                  Kellie Evans' five numbers: the range, birth, then survival.
//     r2b4t5s3t6                 Catagolue's, with spans of counts.
//     r2b000018s00001e           Catagolue's, with a bit for each count.
//
// R is the range, C the number of states, and the letter after N the shape of the neighbourhood.
// The last three notations are first rewritten as one of the first two.
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { formatList, withCommas } from "../core/text.js";
import { checkStates, invalidRule, unsupportedRule } from "./errors.js";
import type { Rule, RuleFamily } from "./rule.js";
import { makeEmulatingTables } from "./rule-3x3.js";
import type { BoundedGrid } from "./topology.js";

export interface RangeRule extends Rule {
  /** A key of `NEIGHBOURHOODS`. */
  neighbourhood: string;
  /**
   * An entry is 1 if the cell is alive in the next generation. Its index is twice the number of
   * live neighbours, plus 1 if the cell itself is alive.
   */
  byCount: Uint8Array;
}

export function isRangeRule(rule: Rule): rule is RangeRule {
  return "byCount" in rule;
}

export interface RangeNeighbourhood {
  /** Whether the cell at this offset is a neighbour. Both x and y must be within the range. */
  contains(x: number, y: number, range: number): boolean;
  /**
   * The steps, other than along a row or a column, that follow the shape's outline or its inner
   * pattern. The engine takes differences along them, which makes counting cheap at any range.
   */
  directions?: [x: number, y: number][];
  isHexagonal?: boolean;
}

const { abs } = Math;
// prettier-ignore
const DIAGONALS: RangeNeighbourhood["directions"] = [[1, 1], [-1, 1]];
// prettier-ignore
const CHEQUERS: RangeNeighbourhood["directions"] = [[2, 0], [0, 2]];
const HEXAGONAL: Omit<RangeNeighbourhood, "contains"> = { directions: [[1, 1]], isHexagonal: true };

/** The key is the character that follows N in a rule. */
export const NEIGHBOURHOODS: Record<string, RangeNeighbourhood> = {
  // A square (Moore) and a diamond (von Neumann).
  M: { contains: () => true },
  N: { contains: (x, y, range) => abs(x) + abs(y) <= range, directions: DIAGONALS },
  // Circles whose radius is the range plus a half, and the range itself.
  C: { contains: (x, y, range) => x * x + y * y <= range * range + range },
  2: { contains: (x, y, range) => x * x + y * y <= range * range },
  // The odd and the even squares of a chequerboard.
  B: { contains: (x, y) => (x + y) % 2 !== 0, directions: CHEQUERS },
  D: { contains: (x, y) => (x + y) % 2 === 0, directions: CHEQUERS },
  // These four look like their characters.
  "+": { contains: (x, y) => x === 0 || y === 0 },
  X: { contains: (x, y) => abs(x) === abs(y), directions: DIAGONALS },
  "*": { contains: (x, y) => x === 0 || y === 0 || abs(x) === abs(y), directions: DIAGONALS },
  "#": { contains: (x, y) => abs(x) === 1 || abs(y) === 1 },
  // A hexagon, an asterisk and a tripod, all made of hexagonal cells.
  H: { contains: (x, y, range) => abs(x - y) <= range, ...HEXAGONAL },
  A: { contains: (x, y) => x === 0 || y === 0 || x === y, ...HEXAGONAL },
  3: { contains: (x, y) => (x + y < 0 ? x === 0 || y === 0 : x === y), ...HEXAGONAL },
};

const UNSUPPORTED_NEIGHBOURHOODS: Record<string, string> = {
  L: "triangular",
  W: "weighted",
  G: "weighted (Gaussian)",
  "@": "custom",
};

/** Visits each neighbour's offset from the middle cell. The middle cell itself is not visited. */
export function forEachNeighbour(
  neighbourhood: RangeNeighbourhood,
  range: number,
  visit: (x: number, y: number) => void,
): void {
  for (let y = -range; y <= range; y++) {
    for (let x = -range; x <= range; x++)
      if ((x !== 0 || y !== 0) && neighbourhood.contains(x, y, range)) visit(x, y);
  }
}

const MCELL_OR_HROT = /^R(\d+),C(\d+),(?:M([01]),)?S([\d.,-]*),B([\d.,-]*?)(?:,N(.)(.*))?$/;
const FIVE_NUMBERS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
/** The counts include the middle cell. A number after a leading g gives the states. */
const CATAGOLUE_SPANS = /^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$/;
/** The lowest bit of each hexadecimal number is for one neighbour. A closing z stands for S0. */
const CATAGOLUE_BITS = /^(?:G(\d+))?R(\d+)B([\dA-F]+)S([\dA-F]+)(Z?)$/;

const NOTATION_REMEDY = "Write it as R5,C0,M1,S34..58,B34..45,NM or as R5,C2,S33-57,B34-45.";

export const largerThanLife: RuleFamily = {
  examples: ["Larger than Life (R5,C2,S33-57,B34-45)"],
  read(written) {
    const text = toGollyNotation(written.toUpperCase());
    if (!/^R\d+,/.test(text)) return undefined;
    const match = MCELL_OR_HROT.exec(text);
    if (!match) throw invalidRule("is not a valid Larger than Life rule", NOTATION_REMEDY);
    const [, r, c, m, survival, birth, neighbourhood = "M", trailingText] = match;
    checkNeighbourhood(neighbourhood, trailingText);
    const range = Number(r);
    const states = Math.max(2, Number(c));
    checkStates(states);
    checkRange(range);

    let neighbours = 0;
    forEachNeighbour(NEIGHBOURHOODS[neighbourhood]!, range, () => neighbours++);
    const middle = Number(m ?? 0);
    const byCount = new Uint8Array(2 * (neighbours + 1));
    const addCounts = (list: string, isAlive: 0 | 1) => {
      // Under M1 the written counts include a live middle cell, but those of `byCount` never do.
      for (const [from, to] of parseSpans(list, neighbours + middle))
        for (let count = from; count <= to; count++)
          byCount[2 * (count - isAlive * middle) + isAlive] = 1;
    };
    addCounts(birth!, 0);
    addCounts(survival!, 1);
    return makeRangeRule({ name: text, states, range, neighbourhood, byCount });
  },
};

/** Rewrites the other notations as MCell's or as HROT, which are the two that Golly reads. */
function toGollyNotation(text: string): string {
  const spans = CATAGOLUE_SPANS.exec(text);
  if (spans) {
    const [, states = "0", range, minBirth, maxBirth, minSurvival, maxSurvival] = spans;
    return `R${range},C${states},M1,S${minSurvival}..${maxSurvival},B${minBirth}..${maxBirth},NM`;
  }
  const bits = CATAGOLUE_BITS.exec(text);
  if (!bits) return text.replace(FIVE_NUMBERS, "R$1,C0,M1,S$4..$5,B$2..$3,NM");

  const [, states = "2", range, birth, survival, z] = bits;
  // A square of range r has 4r(r + 1) neighbours, and a digit holds the bits of four counts.
  const digits = Number(range) * (Number(range) + 1);
  if (birth!.length !== digits || survival!.length !== digits) {
    const remedy = `At range ${range}, ${digits} hexadecimal digits follow each of b and s.`;
    throw invalidRule("is not a whole Catagolue rule", remedy);
  }
  return `R${range},C${states},S${bitsToSpans(survival!, z !== "")},B${bitsToSpans(birth!, false)}`;
}

/** Lists the counts whose bits are set, as HROT writes them. For example, "1d" gives "1,3-5". */
function bitsToSpans(hexadecimal: string, includesZero: boolean): string {
  const bitsByCount = `${BigInt(`0x${hexadecimal}`).toString(2)}${Number(includesZero)}`
    .split("")
    .reverse()
    .join("");
  return [...bitsByCount.matchAll(/1+/g)]
    .map(({ 0: ones, index }) => (ones.length > 1 ? `${index}-${index + ones.length - 1}` : index))
    .join(",");
}

/**
 * Parses a list of counts such as 2,5-7 or 34..58. The spans come back in order and trimmed so that
 * none overlaps another, which leaves some of them empty.
 */
function parseSpans(list: string, maxCount: number): [from: number, to: number][] {
  const spans = (list.match(/[^,]+/g) ?? []).map((item): [number, number] => {
    const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(item) ?? [];
    const from = Number(first);
    const to = Number(last);
    if (!(from <= to)) throw invalidRule(`has no counts in ${item.slice(0, 30)}`, NOTATION_REMEDY);
    if (to <= maxCount) return [from, to];
    const remedy = `Its neighbourhood has ${withCommas(maxCount)}.`;
    throw invalidRule(`counts ${last!.slice(0, 30)} cells`, remedy);
  });
  let firstUncovered = 0;
  return spans
    .sort(([a], [b]) => a - b)
    .map(([from, to]) => {
      const start = Math.max(from, firstUncovered);
      firstUncovered = Math.max(firstUncovered, to + 1);
      return [start, firstUncovered - 1];
    });
}

function makeRangeRule(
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
        ? makeEmulatingTables(byCount).map((each) => makeRangeRule({ ...parts, byCount: each }))
        : undefined,
  };
}

function checkNeighbourhood(letter: string, trailingText: string | undefined): void {
  const unsupported = UNSUPPORTED_NEIGHBOURHOODS[letter];
  if (unsupported) throw unsupportedRule(`has a ${unsupported} neighbourhood`);
  if (letter in NEIGHBOURHOODS && !trailingText) return;
  const remedy = `After N comes one of ${formatList(Object.keys(NEIGHBOURHOODS), "or")}.`;
  throw invalidRule("has an unknown neighbourhood", remedy);
}

function checkRange(range: number): void {
  const remedy = `R is from 1 to ${LIMITS.range}.`;
  if (range < 1) throw invalidRule("has a range of 0", remedy);
  if (range > LIMITS.range)
    throw new LifeError("limit", `has a range over the limit of ${LIMITS.range}`, remedy);
}

/**
 * Applies Golly's limits on a bounded grid under Larger than Life. The grid must be a torus with no
 * shift or have dead edges, and a side that is less than twice the range is enlarged to that.
 */
export function adaptGridToRange({ range }: RangeRule, grid: BoundedGrid): BoundedGrid {
  const { shape, shift, width, height } = grid;
  if ((shape !== "torus" && shape !== "dead-edged") || shift?.x || shift?.y)
    throw invalidRule("has a grid that Larger than Life lacks", "Use :P or :T, with no shift.");
  return { ...grid, width: Math.max(width, 2 * range), height: Math.max(height, 2 * range) };
}
