// Builds circuits of logic gates whose inputs are the cells of a 3x3 square.
//
// Every signal carries its truth table: a number of 512 bits, with one for each 3x3 square, as
// rules/rule-3x3.ts numbers them. So AND on two tables gives the table of an AND gate, and two
// signals are equal exactly when their tables are.
//
// A negation costs nothing here. It is only a flag on a signal, which the next gate takes in.
import { TABLE_LENGTH } from "../../rules/rule-3x3.js";

/** The truth table that holds for every square. */
export const ALWAYS = (1n << BigInt(TABLE_LENGTH)) - 1n;

/**
 * What the compiled loop provides for each of the square's three rows: the three cells, and the two
 * binary digits of their sum. The sums are inputs because each row's are worked out only once, and
 * then serve the rows above and below it too.
 */
export const ROW_VALUES = ["left", "centre", "right", "ones", "twos"] as const;
export type RowValue = (typeof ROW_VALUES)[number];
export type Row = Record<RowValue, Signal>;

/** `andnot` is its first operand AND NOT its second. */
type Operation = "and" | "andnot" | "or" | "xor";

export type Gate = Wiring & { table: bigint };
type Wiring =
  | { kind: "input"; row: number; value: RowValue; operands: [] }
  | { kind: Operation; operands: [Gate, Gate] };

/** A gate's output, or its negation. */
export interface Signal {
  table: bigint;
  gate: Gate;
  isNegated: boolean;
}

export function outputOf(gate: Gate): Signal {
  return { table: gate.table, gate, isNegated: false };
}

export function not({ table, gate, isNegated }: Signal): Signal {
  return { table: ALWAYS ^ table, gate, isNegated: !isNegated };
}

/** Lists the gates that this one needs, each after its operands, and ends with the gate itself. */
export function listGates(gate: Gate, found = new Set<Gate>()): Set<Gate> {
  if (found.has(gate)) return found;
  for (const operand of gate.operands) listGates(operand, found);
  return found.add(gate);
}

/** Makes signals. It never makes two gates with the same truth table. */
export class Gates {
  private readonly byTable = new Map<bigint, Signal>();

  /** The inputs for a row of the square: 0 is above the cell, 1 is its own, and 2 is below. */
  row(row: number): Row {
    const input = (value: RowValue, table: bigint) =>
      this.add(table, { kind: "input", row, value, operands: [] }, false);
    const left = CELL_TABLES[3 * row]!;
    const centre = CELL_TABLES[3 * row + 1]!;
    const right = CELL_TABLES[3 * row + 2]!;
    return {
      left: input("left", left),
      centre: input("centre", centre),
      right: input("right", right),
      ones: input("ones", left ^ centre ^ right),
      twos: input("twos", (left & right) | ((left ^ right) & centre)),
    };
  }

  /** The signal that is off for every square. */
  never(): Signal {
    const { centre } = this.row(1);
    return this.xor(centre, centre);
  }

  and(a: Signal, b: Signal): Signal {
    if (a.isNegated && !b.isNegated) return this.and(b, a);
    // NOT a AND NOT b is the negation of a OR b.
    const kind = a.isNegated ? "or" : b.isNegated ? "andnot" : "and";
    return this.add(a.table & b.table, { kind, operands: [a.gate, b.gate] }, a.isNegated);
  }

  or(a: Signal, b: Signal): Signal {
    return not(this.and(not(a), not(b)));
  }

  xor(a: Signal, b: Signal): Signal {
    const wiring: Wiring = { kind: "xor", operands: [a.gate, b.gate] };
    return this.add(a.table ^ b.table, wiring, a.isNegated !== b.isNegated);
  }

  all(...signals: Signal[]): Signal {
    return signals.reduce((a, b) => this.and(a, b));
  }

  any(...signals: Signal[]): Signal {
    return signals.reduce((a, b) => this.or(a, b));
  }

  /** A full adder. It returns the low and the high binary digit of a + b + c. */
  sum(a: Signal, b: Signal, c: Signal): [Signal, Signal] {
    const oneOfTwo = this.xor(a, b);
    return [this.xor(oneOfTwo, c), this.or(this.and(a, b), this.and(oneOfTwo, c))];
  }

  /** Returns the signal with this table. If there is none yet, it is a new gate or its negation. */
  private add(table: bigint, wiring: Wiring, isNegated: boolean): Signal {
    if (!this.byTable.has(table)) {
      const output = outputOf({ ...wiring, table: isNegated ? ALWAYS ^ table : table });
      for (const signal of [output, not(output)]) this.byTable.set(signal.table, signal);
    }
    return this.byTable.get(table)!;
  }
}

/** The truth table of each cell, which is one bit of a square's number. */
const CELL_TABLES = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((bit) => ALWAYS ^ maskOfLowHalves(1 << bit));

/** Returns 512 bits in which, from the lowest, `width` ones and `width` zeros take turns. */
function maskOfLowHalves(width: number): bigint {
  return ALWAYS / ((1n << BigInt(width)) + 1n);
}

const LOW_BITS = maskOfLowHalves(1);
const LOW_PAIRS = maskOfLowHalves(2);
const LOW_NIBBLES = maskOfLowHalves(4);
const LOW_BYTES = maskOfLowHalves(8);

/** Counts the squares for which a truth table holds, by adding its bits in ever larger groups. */
export function countSquares(table: bigint): number {
  const pairs = table - ((table >> 1n) & LOW_BITS);
  const nibbles = (pairs & LOW_PAIRS) + ((pairs >> 2n) & LOW_PAIRS);
  const bytes = (nibbles + (nibbles >> 4n)) & LOW_NIBBLES;
  // The remainder by 65,535 is the sum of a number's digits in base 65,536.
  return Number(((bytes + (bytes >> 8n)) & LOW_BYTES) % 0xffffn);
}
