// Puts a fate in the terms that users see in `life info` and get from `analyse`.
import { gcd } from "../core/arithmetic.js";
import { isZero, type Point } from "../core/geometry.js";
import type { Fate } from "./fate.js";

export type Kind =
  | "still life"
  | "oscillator"
  | "spaceship"
  | "gun"
  | "puffer"
  | "rake"
  | "dies"
  | "settles"
  | "unknown";

/** What a pattern is, as `life info` reports it. A field that does not apply is null. */
export interface Verdict {
  kind: Kind;
  period: number | null;
  /** How far the pattern moves in each period, in rows up and columns right. */
  displacement: [rows: number, columns: number] | null;
  /** The first generation of the final behaviour. */
  settlesAt: number | null;
  /** The population at that generation, including any escaping spaceships. */
  finalPopulation: number | null;
}

export const UNKNOWN_VERDICT: Verdict = {
  kind: "unknown",
  period: null,
  displacement: null,
  settlesAt: null,
  finalPopulation: null,
};

export function describeFate(fate: Fate): Verdict {
  if (fate.kind === "unknown") return UNKNOWN_VERDICT;
  const { settlesAt } = fate;
  if (fate.kind === "dies")
    return { ...UNKNOWN_VERDICT, kind: "dies", settlesAt, finalPopulation: 0 };
  if (fate.kind === "puffer") {
    const { isRake, period, shift } = fate.puffer;
    const finalPopulation = fate.populations[settlesAt] ?? null;
    return {
      kind: isRake ? "rake" : "puffer",
      period,
      displacement: displacementOf(shift),
      settlesAt,
      finalPopulation,
    };
  }

  const { period, shift, escaping, fired } = fate.ending;
  const displacement = displacementOf(shift);
  let kind: Kind = displacement ? "spaceship" : period === 1 ? "still life" : "oscillator";
  if (settlesAt > 0 || escaping.length > 0) kind = "settles";
  if (fired.length > 0) kind = "gun";
  return { kind, period, displacement, settlesAt, finalPopulation: fate.onset.cells.length };
}

function displacementOf(shift: Point): Verdict["displacement"] {
  // Subtracting from 0 and adding 0 keep a negative zero out of the result.
  return isZero(shift) ? null : [0 - shift.y, shift.x + 0];
}

/** Writes a speed in the usual notation: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6 oblique. */
export function formatSpeed([rows, columns]: [number, number], period: number): string {
  const major = Math.max(Math.abs(rows), Math.abs(columns));
  const minor = Math.min(Math.abs(rows), Math.abs(columns));
  const divisor = gcd(gcd(major, minor), period);
  const denominator = period === divisor ? "" : `/${period / divisor}`;
  if (minor !== 0 && minor !== major)
    return `(${major / divisor},${minor / divisor})c${denominator} oblique`;
  const numerator = major === divisor ? "" : major / divisor;
  return `${numerator}c${denominator} ${minor === 0 ? "orthogonal" : "diagonal"}`;
}
