// Finds a small circuit for a 3x3 rule. Every run waits for it, so it is greedy, and works much as
// a decision tree is learnt.
//
// A goal is two sets of squares: those for which a signal must be on, and those for which it must
// be off. For any other square it may be either. If the gates so far cannot meet the goal, its
// squares are split by the feature that sorts them best, and each part is a smaller goal. The fewer
// squares a goal has, the likelier it is that a gate which is already there meets it.
//
// HighLife, B36/S23, is first split by Life's own answer. Where that is "alive", HighLife agrees,
// so the circuit is "Life OR something". That something may be anything where Life is on, and must
// be on only for a dead cell with six neighbours. It takes three gates more.
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { listFeatures } from "./features.js";
import {
  ALWAYS,
  countSquares,
  type Gate,
  Gates,
  listGates,
  not,
  outputOf,
  type Signal,
} from "./gates.js";

/** Two truth tables that have no square in common. */
interface Goal {
  on: bigint;
  off: bigint;
}

// A split's gain is divided by its cost, which is one of these weights plus the number of gates
// that its test adds. They gave the smallest circuits over some fifty well-known and random rules.

/** The weight of a split of which one part is all on or all off, and so needs no further gates. */
const PURE_SPLIT_COST = 20;
const MIXED_SPLIT_COST = 35;
/**
 * Only this many of the latest gates are tried again. To try all would save little, and be slow.
 */
const RECENT_GATES = 24;

/** Returns the signal that says whether the middle cell is alive in the next generation. */
export function synthesise(rule: Rule3x3): Signal {
  const on = BigInt(`0b${rule.table.toReversed().join("")}`);
  return new Synthesis(rule).meet({ on, off: ALWAYS ^ on });
}

class Synthesis {
  private readonly gates = new Gates();
  private readonly features: Signal[];
  /** The gates that the circuit has so far, in the order in which they were added. */
  private readonly used = new Set<Gate>();

  constructor(rule: Rule3x3) {
    this.features = listFeatures(this.gates, rule);
  }

  meet(goal: Goal): Signal {
    return this.use(this.findWithoutSplit(goal) ?? this.split(goal));
  }

  private use(signal: Signal): Signal {
    listGates(signal.gate, this.used);
    return signal;
  }

  private listRecent(): Signal[] {
    return [...this.used].slice(-RECENT_GATES).map(outputOf);
  }

  /** Looks for a signal that meets the goal with at most one new gate. */
  private findWithoutSplit({ on, off }: Goal): Signal | undefined {
    const { gates } = this;
    if (on === 0n) return gates.never();
    if (off === 0n) return not(gates.never());
    // Each signal is filed under the squares of the goal for which it is on.
    const all = on | off;
    const signals = new Map<bigint, Signal>();
    for (const signal of this.listRecent()) {
      const squares = signal.table & all;
      signals.set(squares, signal).set(squares ^ all, not(signal));
    }
    if (signals.has(on)) return signals.get(on);
    for (const [squares, signal] of signals) {
      const other = signals.get(squares ^ on);
      if (other) return gates.xor(signal, other);
    }
    const negation = this.findAnd(signals, off);
    return negation ? not(negation) : this.findAnd(signals, on);
  }

  /** Looks for two signals that are both on for just the wanted squares. */
  private findAnd(signals: Map<bigint, Signal>, wanted: bigint): Signal | undefined {
    const supersets = [...signals.keys()].filter((squares) => (squares & wanted) === wanted);
    for (const first of supersets) {
      const second = supersets.find((squares) => (squares & first) === wanted);
      if (second) return this.gates.and(signals.get(first)!, signals.get(second)!);
    }
    return undefined;
  }

  private split(goal: Goal): Signal {
    const { gates } = this;
    const test = this.use(this.chooseTest(goal));
    const inside = restrict(goal, test);
    const outside = restrict(goal, not(test));
    if (outside.on === 0n) return gates.and(test, this.meet(inside));
    if (outside.off === 0n) return gates.or(not(test), this.meet(inside));
    // One signal is made for the outside, and a second says where the first is wrong inside. That
    // takes two gates to join, where choosing between two signals would take three.
    const guess = this.meet(outside);
    const all = inside.on | inside.off;
    const wrong = (guess.table ^ inside.on) & all;
    return gates.xor(guess, gates.and(test, this.meet({ on: wrong, off: all ^ wrong })));
  }

  /** Returns the best signal to split by. It is off for the part that is the better sorted. */
  private chooseTest({ on, off }: Goal): Signal {
    const onCount = countSquares(on);
    const offCount = countSquares(off);
    const before = impurityOf(onCount, offCount);
    let best: { test: Signal; score: number } | undefined;
    for (const test of [...this.features, ...this.listRecent()]) {
      const onInside = countSquares(on & test.table);
      const offInside = countSquares(off & test.table);
      const insideCount = onInside + offInside;
      if (insideCount === 0 || insideCount === onCount + offCount) continue;
      const inside = impurityOf(onInside, offInside);
      const outside = impurityOf(onCount - onInside, offCount - offInside);
      const gain = before - inside - outside;
      const weight = inside === 0 || outside === 0 ? PURE_SPLIT_COST : MIXED_SPLIT_COST;
      // Counting the new gates is slow, so it is left out for a test that cannot win.
      if (best && gain / weight <= best.score) continue;
      const newGates = [...listGates(test.gate)].filter((gate) => !this.used.has(gate));
      const score = gain / (weight + newGates.length);
      if (!best || score > best.score) best = { test: outside <= inside ? test : not(test), score };
    }
    // The features include the nine cells, and one of those differs between any two squares.
    return best!.test;
  }
}

/** The part of a goal for which a signal is on. */
function restrict({ on, off }: Goal, { table }: Signal): Goal {
  return { on: on & table, off: off & table };
}

/** How mixed a set of squares is: its Gini impurity, weighted by its size. */
function impurityOf(onCount: number, offCount: number): number {
  return (onCount * offCount) / (onCount + offCount);
}
