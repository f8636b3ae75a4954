// MAP rules, which spell out the whole transition table in base64, one bit for each neighbourhood.
// To find a neighbourhood's bit, read its cells in reading order as the digits of a binary number:
//
//     . O .
//     . O O     010 011 001 is 153, so bit 153 of the code says whether the cell is alive next.
//     . . O
//
// Bits count from the highest of the first byte. With six or four neighbours, the cells that do not
// count are left out of the number, so the code is 22 or 6 characters long in place of 86.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { checkStates, invalidRule } from "./errors.js";
import type { RuleFamily } from "./rule.js";
import { makeRule3x3, SELF, TABLE_LENGTH, tabulate } from "./rule-3x3.js";

/**
 * Only the three valid lengths are matched. The slash is a base64 character too, so the length is
 * also what tells where the code ends and a count of states begins.
 */
const SPELLING = /^map([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/(\d{1,9}))?$/i;

/**
 * For each length of code, the cells of the 3x3 square that make up a bit's number, highest first.
 * The cells are numbered in reading order, from 0 at the top left to 8 at the bottom right.
 */
const CELLS_BY_LENGTH: Record<number, number[]> = {
  86: [0, 1, 2, 3, 4, 5, 6, 7, 8],
  22: [0, 1, 3, 4, 5, 7, 8],
  6: [1, 3, 4, 5, 7],
};
/** Golly's two-state algorithms take the rows of hexagons in the opposite order, from the south. */
const TWO_STATE_HEXAGONS = [7, 8, 3, 4, 5, 0, 1];

export const map: RuleFamily = {
  examples: ["MAP rules"],
  read(text) {
    const [, code, writtenStates = 2] = SPELLING.exec(text) ?? [];
    if (!code && /^MAP[\w+/]{6}/.test(text)) {
      const remedy = "MAP is followed by 86, 22 or 6 characters. Copy the whole rule again.";
      throw invalidRule("is not a whole MAP rule", remedy);
    }
    if (!code) return undefined;
    const states = Number(writtenStates);
    checkStates(states);
    const cells =
      code.length === 22 && states === 2 ? TWO_STATE_HEXAGONS : CELLS_BY_LENGTH[code.length]!;
    const neighbours = cells.reduce((bits, cell) => bits | (1 << cell), 0) & ~SELF;
    const bytes = decodeTable(code);
    const table = tabulate((square) => isBitSet(bytes, bitNumberOf(square, cells)));
    const name = `MAP${code}${states > 2 ? `/${states}` : ""}`;
    return makeRule3x3({ name, states, table, neighbours });
  },
};

/** Writes a table of 512 neighbourhoods as a MAP rule in which all eight neighbours count. */
export function formatAsMap(table: Uint8Array): string {
  const bytes = new Uint8Array(TABLE_LENGTH / 8);
  table.forEach((isAlive, square) => {
    if (isAlive) setBit(bytes, bitNumberOf(square, CELLS_BY_LENGTH[86]!));
  });
  return `MAP${toBase64(bytes).slice(0, 86)}`;
}

/**
 * Golly reverses the rows of a hexagonal MAP only in its two-state algorithms, so the same rule has
 * one code as "MAP..." and another as "MAP...History". This converts either code into the other.
 * The name of any other rule comes back unchanged.
 */
export function convertHexagonalMap(name: string): string {
  const code = /^map([a-z\d+/]{22})(?:==)?$/i.exec(name)?.[1];
  if (!code) return name;
  const given = decodeTable(code);
  // The table is the first 16 bytes. The spare bits after it are kept as they were.
  const converted = given.slice().fill(0, 0, 16);
  for (let square = 0; square < TABLE_LENGTH; square++) {
    if (isBitSet(given, bitNumberOf(square, CELLS_BY_LENGTH[22]!)))
      setBit(converted, bitNumberOf(square, TWO_STATE_HEXAGONS));
  }
  return `MAP${toBase64(converted).slice(0, 22)}`;
}

/**
 * A code's last character has four spare bits, which need not be zero. Adding two characters makes
 * the code a whole number of bytes, so that decoding keeps those bits.
 */
function decodeTable(code: string): Uint8Array {
  return fromBase64(`${code}AA`);
}

/** `square` is a neighbourhood as nine bits, in the order that `Rule3x3` uses. */
function bitNumberOf(square: number, cells: number[]): number {
  return cells.reduce((bits, cell) => 2 * bits + ((square >> cell) & 1), 0);
}

function isBitSet(bytes: Uint8Array, bit: number): boolean {
  return (bytes[bit >> 3]! & (0x80 >> (bit & 7))) !== 0;
}

function setBit(bytes: Uint8Array, bit: number): void {
  bytes[bit >> 3]! |= 0x80 >> (bit & 7);
}
