// Chooses how many generations go by from one frame to the next.
//
// A step that is a multiple of an oscillator's period makes it seem to stand still, as a strobe
// light does. A blinker has period 2:
//
//   generation    0  1  2  3  4  5  6  7  8  9 10
//   phase         |  -  |  -  |  -  |  -  |  -  |
//   step 4        |           |           |          frozen
//   step 5        |              -              |    blinking
//
// So only some steps are allowed: those with no small prime factor, or that are themselves a small
// odd prime, and that share no factor with the pattern's own period.
//
// The methods return a position for each frame, which is the sum of the steps up to that frame.
import { gcd } from "../../core/arithmetic.js";
import { geometricMix } from "../../core/powers.js";

const SMALL_PRIMES = [2, 3, 5, 7, 11, 13];
/**
 * A step that is one more than a multiple of one of these is best of all. Every oscillator whose
 * period divides it then moves on by one phase in each frame, as if nothing were skipped.
 */
const COMMON_PERIODS = [120, 60, 30];
/** Such a step is taken if it is within this factor of the step that is wanted. */
const STEP_TOLERANCE = 1.2;
const BISECTION_ROUNDS = 40;

export class StepChooser {
  /** `period` is the pattern's period, if that is known. With "any", every step is allowed. */
  constructor(private readonly period?: number | "any") {}

  /**
   * Goes from 0 to `total` in equal steps, of about `wanted` and at least `minStep`. The last few
   * are shorter, so as to land on `total`. The first `speedUpFrames` steps grow from 1 to full
   * size.
   */
  stepEvenly(total: number, wanted: number, minStep = 1, speedUpFrames = 0): number[] {
    const isNear = (step: number) =>
      step >= Math.max(minStep, wanted / STEP_TOLERANCE) && step <= wanted * STEP_TOLERANCE;
    const fullStep =
      COMMON_PERIODS.map((period) => Math.round(wanted / period) * period + 1).find(
        (step) => this.period !== "any" && isNear(step) && this.isAllowed(step),
      ) ?? this.findNearest(wanted, minStep);
    const positions = [0];
    let position = 0;
    while (position < total) {
      const ramp = Math.min(1, positions.length / (speedUpFrames + 1));
      const step = this.findNearest(geometricMix(1, fullStep, ramp), 1);
      position += this.findAtMost(Math.min(step, total - position));
      positions.push(position);
    }
    return positions;
  }

  /** Keeps as close to each target as allowed steps can, and meets the first and last exactly. */
  followTargets(targets: number[]): number[] {
    const end = targets.at(-1)!;
    let position = targets[0]!;
    return targets.map((target, at) => {
      if (at === targets.length - 1) return end;
      const behind = Math.round(target) - position;
      if (behind > 0)
        position += Math.min(this.findNearest(behind, 1), this.findAtMost(end - position));
      return position;
    });
  }

  /**
   * Goes from 0 to `total`, with a position for each entry of `progress`. As that goes from 0 to 1,
   * the speed grows by equal factors from `startSpeed`, or from less if `total` is small.
   */
  accelerate(total: number, progress: number[], startSpeed: number): number[] {
    if (total === 0) return progress.map(() => 0);
    const slowest = Math.min(startSpeed, total / progress.length / 4);
    const listPositions = (fastest: number) => {
      let position = 0;
      return progress.map((share, frame) => {
        const speed = frame === 0 ? 0 : geometricMix(slowest, fastest, share);
        position += speed < 1 ? speed : this.findNearest(speed, 1);
        return Math.floor(position);
      });
    };
    const distanceAt = (fastest: number) => listPositions(fastest).at(-1)!;
    return listPositions(findFinalSpeed(slowest, total, distanceAt)).with(-1, total);
  }

  private isAllowed(step: number): boolean {
    const { period } = this;
    if (step === 1 || period === "any") return true;
    if (period !== undefined && gcd(step, period) > 1) return false;
    // Pulsars (period 3) are common, so 3 will do only for a pattern that is known to have none.
    if (step === 3) return period !== undefined;
    return SMALL_PRIMES.every((prime) => step % prime !== 0 || (step === prime && prime > 3));
  }

  /** Finds the largest allowed step that is no more than `maxStep`. */
  findAtMost(maxStep: number): number {
    let step = maxStep;
    while (step > 1 && !this.isAllowed(step)) step--;
    return step;
  }

  /** Finds the allowed step, of at least `minStep`, whose ratio to `wanted` is closest to 1. */
  private findNearest(wanted: number, minStep: number): number {
    let above = Math.max(minStep, Math.ceil(wanted));
    while (!this.isAllowed(above)) above++;
    const below = this.findAtMost(Math.max(1, Math.floor(wanted)));
    return below >= minStep && wanted / below <= above / wanted ? below : above;
  }
}

/** Finds by bisection the final speed of an acceleration that just covers the distance `total`. */
export function findFinalSpeed(
  slowest: number,
  total: number,
  distanceAt: (fastest: number) => number,
): number {
  let low = slowest;
  let high = total;
  for (let round = 0; round < BISECTION_ROUNDS; round++) {
    const middle = Math.sqrt(low * high);
    if (distanceAt(middle) <= total) low = middle;
    else high = middle;
  }
  return low;
}
