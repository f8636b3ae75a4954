// A chart's scales, and the round numbers along them.
import { log2 } from "../../core/powers.js";
import { withCommas } from "../../core/text.js";

export interface Axis {
  /** From 0 at its start to 1 at its end. */
  partOf: (value: number) => number;
  notches: { value: number; text: string }[];
}

/** The scale is logarithmic if the largest population is over this many times the smallest at a start. */
const MAX_LINEAR_RANGE = 200;
const SUFFIXES = ["", "k", "M", "B", "T"];
/** Smaller numbers are written in full. */
const SHORT_FROM = 10_000;

/** For each of the curves. It has about `gaps` gaps between its notches, and no more. */
export function buildPopulationAxis(curves: number[][], gaps: number): Axis & { isLog: boolean } {
  const populations = curves.flat();
  const most = populations.reduce((a, b) => Math.max(a, b), 1);
  const leastOf = (some: number[]) => some.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), most);
  if (most <= MAX_LINEAR_RANGE * leastOf(curves.map((curve) => curve[0]!))) {
    const step = roundStepOf(most / gaps);
    const top = Math.ceil(most / step) * step;
    const notches = notchesBetween(0, top, step);
    return { isLog: false, partOf: (value) => value / top, notches };
  }
  const [least, powers] = [leastOf(populations), [1]];
  while (powers.at(-1)! < most) powers.push(10 * powers.at(-1)!);
  const spanned = powers.slice(powers.findLastIndex((power) => power <= least));
  const [bottom, top] = [spanned[0]!, spanned.at(-1)!];
  const stride = Math.ceil((spanned.length - 1) / gaps);
  return {
    isLog: true,
    partOf: (value) => log2(Math.max(1, value / bottom)) / log2(top / bottom),
    notches: spanned
      .filter((_, at) => at % stride === 0)
      .map((value) => ({ value, text: abbreviate(value) })),
  };
}

/** The first tick always has a notch. */
export function buildTickAxis(first: number, last: number, gaps: number): Axis {
  const round = notchesBetween(first + 1, last, roundStepOf((last - first) / gaps));
  return {
    partOf: (tick) => (tick - first) / (last - first || 1),
    notches: [{ value: first, text: withCommas(first) }, ...round],
  };
}

/** To three digits: 1.5k, 20M or 1e18. */
export function abbreviate(value: number): string {
  const [digits, exponent] = value.toExponential(2).split("e").map(Number) as [number, number];
  const suffix = SUFFIXES[Math.floor(exponent / 3)];
  return suffix === undefined
    ? `${digits}e${exponent}`
    : `${Number(`${digits}e${exponent % 3}`)}${suffix}`;
}

/** The first of 1, 2, 5, 10, 20 and so on that is at least this. */
function roundStepOf(least: number): number {
  for (let power = 1; ; power *= 10) {
    const times = [1, 2, 5].find((each) => each * power >= least);
    if (times) return times * power;
  }
}

function notchesBetween(from: number, to: number, step: number): Axis["notches"] {
  // Three digits must be enough to tell them apart.
  const textOf = to >= SHORT_FROM && to <= 100 * step ? abbreviate : withCommas;
  const [first, last] = [Math.ceil(from / step), Math.floor(to / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, at) => {
    const value = (first + at) * step;
    return { value, text: textOf(value) };
  });
}
