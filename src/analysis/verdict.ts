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

/** A fate in the words of `life info`. What does not apply is null. */
export interface Verdict {
  kind: Kind;
  period: number | null;
  /** Rows up and columns right, each period. */
  displacement: [rows: number, columns: number] | null;
  /** The first generation of the final behaviour. */
  settlesAt: number | null;
  /** The population at that generation, with any escaping spaceships. */
  finalPopulation: number | null;
}

export const UNKNOWN_VERDICT: Verdict = {
  kind: "unknown",
  period: null,
  displacement: null,
  settlesAt: null,
  finalPopulation: null,
};

export function verdictOf(fate: Fate): Verdict {
  if (fate.kind === "unknown") return UNKNOWN_VERDICT;
  const { settlesAt } = fate;
  if (fate.kind === "dies")
    return { ...UNKNOWN_VERDICT, kind: "dies", settlesAt, finalPopulation: 0 };
  if (fate.kind === "travels") {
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

  const { period, shift, escaping: strays, fired } = fate.ending;
  const displacement = displacementOf(shift);
  let kind: Kind = displacement ? "spaceship" : period === 1 ? "still life" : "oscillator";
  if (settlesAt > 0 || strays.length > 0) kind = "settles";
  if (fired.length > 0) kind = "gun";
  return { kind, period, displacement, settlesAt, finalPopulation: fate.onset.cells.length };
}

function displacementOf(shift: Point): Verdict["displacement"] {
  return isZero(shift) ? null : [0 - shift.y, shift.x + 0];
}

/** In the usual notation: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6 oblique. */
export function formatSpeed([rows, columns]: [number, number], period: number): string {
  const far = Math.max(Math.abs(rows), Math.abs(columns));
  const near = Math.min(Math.abs(rows), Math.abs(columns));
  const common = gcd(gcd(far, near), period);
  const over = period === common ? "" : `/${period / common}`;
  if (near !== 0 && near !== far) return `(${far / common},${near / common})c${over} oblique`;
  return `${far === common ? "" : far / common}c${over} ${near === 0 ? "orthogonal" : "diagonal"}`;
}
