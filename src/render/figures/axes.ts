// A chart's two scales, and the round numbers along them. A numbered point on an axis is called a
// notch here, because a "tick" is a moment of the run.
import { log2 } from "../../core/powers.js";
import { withCommas } from "../../core/text.js";

export interface Axis {
  /** Returns how far along the axis a value lies, from 0 at its start to 1 at its end. */
  fractionOf: (value: number) => number;
  notches: { value: number; text: string }[];
}

/**
 * The population's scale is logarithmic if the largest population is more than this many times the
 * smallest that any curve starts with.
 */
const MAX_LINEAR_GROWTH = 200;
/** An axis that ends below this has its numbers written in full. */
const MIN_ABBREVIATED = 10_000;
/** The suffix for each power of 1,000. */
const SUFFIXES = ["", "k", "M", "B", "T"];

/** Builds one axis that holds all the curves. Its notches divide it into at most `maxGaps` gaps. */
export function buildPopulationAxis(
  curves: number[][],
  maxGaps: number,
): Axis & { isLog: boolean } {
  const populations = curves.flat();
  const max = populations.reduce((a, b) => Math.max(a, b), 1);
  const minPositive = (values: number[]) =>
    values.reduce((min, value) => (value > 0 ? Math.min(min, value) : min), max);
  const isLinear = max <= MAX_LINEAR_GROWTH * minPositive(curves.map((curve) => curve[0]!));
  return isLinear
    ? { isLog: false, ...buildLinearAxis(max, maxGaps) }
    : { isLog: true, ...buildLogAxis(minPositive(populations), max, maxGaps) };
}

function buildLinearAxis(max: number, maxGaps: number): Axis {
  const step = findRoundStep(max / maxGaps);
  const top = Math.ceil(max / step) * step;
  return { fractionOf: (value) => value / top, notches: listNotches(0, top, step) };
}

/** The axis runs from one power of ten to another. A population of 0 lies at its bottom. */
function buildLogAxis(min: number, max: number, maxGaps: number): Axis {
  const powers = [1];
  while (powers.at(-1)! < max) powers.push(10 * powers.at(-1)!);
  const spanned = powers.slice(powers.findLastIndex((power) => power <= min));
  const bottom = spanned[0]!;
  const top = spanned.at(-1)!;
  const stride = Math.ceil((spanned.length - 1) / maxGaps);
  return {
    fractionOf: (value) => log2(Math.max(1, value / bottom)) / log2(top / bottom),
    notches: spanned
      .filter((_, at) => at % stride === 0)
      .map((value) => ({ value, text: abbreviate(value) })),
  };
}

/** Builds the axis of time. The first tick always has a notch, even if its number is not round. */
export function buildTickAxis(first: number, last: number, gaps: number): Axis {
  const roundNotches = listNotches(first + 1, last, findRoundStep((last - first) / gaps));
  return {
    fractionOf: (tick) => (tick - first) / (last - first || 1),
    notches: [{ value: first, text: withCommas(first) }, ...roundNotches],
  };
}

/** Writes a number with at most three significant digits, as in 1.5k, 20M or 1e18. */
export function abbreviate(value: number): string {
  const [digits, exponent] = value.toExponential(2).split("e").map(Number) as [number, number];
  const suffix = SUFFIXES[Math.floor(exponent / 3)];
  return suffix === undefined
    ? `${digits}e${exponent}`
    : `${Number(`${digits}e${exponent % 3}`)}${suffix}`;
}

/** Finds the first of 1, 2, 5, 10, 20 and so on that is at least `min`. */
export function findRoundStep(min: number): number {
  for (let power = 1; ; power *= 10) {
    const factor = [1, 2, 5].find((each) => each * power >= min);
    if (factor) return factor * power;
  }
}

/** Lists a notch for each multiple of `step` between the two values, both included. */
function listNotches(from: number, to: number, step: number): Axis["notches"] {
  // The numbers are abbreviated only if three digits are enough to tell them apart.
  const format = to >= MIN_ABBREVIATED && to <= 100 * step ? abbreviate : withCommas;
  const firstMultiple = Math.ceil(from / step);
  const lastMultiple = Math.floor(to / step + 1e-9);
  return Array.from({ length: lastMultiple - firstMultiple + 1 }, (_, at) => {
    const value = (firstMultiple + at) * step;
    return { value, text: format(value) };
  });
}
