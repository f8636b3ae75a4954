// MAP rules: the whole table of neighbourhoods, in base64.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { checkStates, invalidRule } from "./errors.js";
import { makeNearestRule, SELF, tabulate } from "./nearest.js";
import type { RuleFamily } from "./rule.js";

/** The length tells the neighbourhood. Base64 has the slash too, so it also tells where that ends. */
const SPELLING = /^map([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/(\d{1,9}))?$/i;
/** By that length, the cells that make up an entry's number, the highest bit first. */
const CELLS: Record<number, number[]> = {
  86: [0, 1, 2, 3, 4, 5, 6, 7, 8],
  22: [0, 1, 3, 4, 5, 7, 8],
  6: [1, 3, 4, 5, 7],
};
/** Golly's two-state algorithms take the rows of hexagons from the south. */
const TWO_STATE_HEXAGONS = [7, 8, 3, 4, 5, 0, 1];

export const map: RuleFamily = {
  examples: ["MAP rules"],
  read(text) {
    const [, code, count = 2] = SPELLING.exec(text) ?? [];
    if (!code && /^MAP[\w+/]{6}/.test(text)) {
      const remedy = "MAP is followed by 86, 22 or 6 characters. Copy the whole rule again.";
      throw invalidRule("is not a whole MAP rule", remedy);
    }
    if (!code) return undefined;
    const states = Number(count);
    checkStates(states);
    const cells = code.length === 22 && states === 2 ? TWO_STATE_HEXAGONS : CELLS[code.length]!;
    const neighbours = cells.reduce((bits, cell) => bits | (1 << cell), 0) & ~SELF;
    const bytes = decodeTable(code);
    const table = tabulate((around) => isSet(bytes, entryOf(around, cells)));
    const name = `MAP${code}${states > 2 ? `/${states}` : ""}`;
    return makeNearestRule({ name, states, table, neighbours });
  },
};

/** The MAP rule of a table in which all eight neighbours count. */
export function mapNameOf(table: Uint8Array): string {
  const bytes = new Uint8Array(table.length / 8);
  table.forEach((isAlive, around) => {
    const entry = entryOf(around, CELLS[86]!);
    bytes[entry >> 3]! |= (isAlive << 7) >> (entry & 7);
  });
  return `MAP${toBase64(bytes).slice(0, 86)}`;
}

/**
 * Golly mirrors a hexagonal MAP only in its two-state algorithms, so one rule has one code alone
 * and another before "History". This turns either into the other, and leaves other rules' names.
 */
export function mirroredIfHexagonal(name: string): string {
  const code = /^map([a-z\d+/]{22})(?:==)?$/i.exec(name)?.[1];
  if (!code) return name;
  const given = decodeTable(code);
  const bytes = given.slice().fill(0, 0, 16);
  for (let around = 0; around < 512; around++) {
    const entry = entryOf(around, TWO_STATE_HEXAGONS);
    if (isSet(given, entryOf(around, CELLS[22]!))) bytes[entry >> 3]! |= 0x80 >> (entry & 7);
  }
  return `MAP${toBase64(bytes).slice(0, 22)}`;
}

/** The last character has four spare bits, which need not be zero. The two added ones keep them. */
function decodeTable(code: string): Uint8Array {
  return fromBase64(`${code}AA`);
}

function entryOf(around: number, cells: number[]): number {
  return cells.reduce((bits, cell) => 2 * bits + ((around >> cell) & 1), 0);
}

function isSet(bytes: Uint8Array, entry: number): boolean {
  return (bytes[entry >> 3]! & (0x80 >> (entry & 7))) !== 0;
}
