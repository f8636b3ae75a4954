// How many generations go by from one frame to the next. A step that is a multiple of an
// oscillator's period shows it standing still, so the steps here are lively: odd, and with no small
// factor.
import { gcd } from "../../core/arithmetic.js";
import { geometricMix } from "../../core/powers.js";

const SMALL_PRIMES = [2, 3, 5, 7, 11, 13];
/** A step that is one more than one of these shows each period that divides it at its true pace. */
const COMMON_PERIODS = [120, 60, 30];
/** How far such a step may be from the one that is wanted. */
const NEAR = 1.2;
/** In generations a frame: how a film that speeds up begins. */
export const SLOWEST = 0.5;

export class Steps {
  /** `period` is the pattern's, if it is known. With "any", no step is avoided. */
  constructor(private readonly period: number | "any" | undefined) {}

  /**
   * Equal steps of about `wanted` and at least `least`, and then shorter ones up to `total`. The first
   * `runUp` steps grow to that from 1.
   */
  even(total: number, wanted: number, least: number, runUp: number): number[] {
    const isNear = (step: number) =>
      step >= Math.max(least, wanted / NEAR) && step <= wanted * NEAR;
    const step =
      COMMON_PERIODS.map((period) => Math.round(wanted / period) * period + 1).find(
        (each) => this.period !== "any" && isNear(each) && this.isLively(each),
      ) ?? this.nearest(wanted, least);
    const places = [0];
    for (let place = 0; place < total;) {
      const next = this.nearest(geometricMix(1, step, Math.min(1, places.length / (runUp + 1))), 1);
      places.push((place += this.atMost(Math.min(next, total - place))));
    }
    return places;
  }

  /** Keeps as close to each target as lively steps can, and meets the first and the last. */
  tracking(targets: number[]): number[] {
    const end = targets.at(-1)!;
    let place = targets[0]!;
    return targets.map((target, at) => {
      if (at === targets.length - 1) return end;
      const behind = Math.round(target) - place;
      if (behind > 0) place += Math.min(this.nearest(behind, 1), this.atMost(end - place));
      return place;
    });
  }

  /** A place for each of `parts`, up to `total`. The speed grows by equal factors as they go to 1. */
  quickening(total: number, parts: number[]): number[] {
    const slowest = Math.min(SLOWEST, total / parts.length / 4);
    const placesAt = (fastest: number) => {
      let place = 0;
      return parts.map((part, at) => {
        const speed = at === 0 ? 0 : geometricMix(slowest, fastest, part);
        return Math.floor((place += speed < 1 ? speed : this.nearest(speed, 1)));
      });
    };
    if (total === 0) return parts.map(() => 0);
    let [low, high] = [slowest, total];
    for (let round = 0; round < 40; round++) {
      const middle = Math.sqrt(low * high);
      if (placesAt(middle).at(-1)! <= total) low = middle;
      else high = middle;
    }
    return placesAt(low).with(-1, total);
  }

  private isLively(step: number): boolean {
    const { period } = this;
    if (step === 1 || period === "any") return true;
    if (period !== undefined && gcd(step, period) > 1) return false;
    // Pulsars are common, so 3 will do only for a pattern that is known to have none.
    if (step === 3) return period !== undefined;
    return SMALL_PRIMES.every((prime) => step % prime !== 0 || (step === prime && prime > 3));
  }

  private atMost(most: number): number {
    let step = most;
    while (step > 1 && !this.isLively(step)) step--;
    return step;
  }

  private nearest(wanted: number, least: number): number {
    let above = Math.max(least, Math.ceil(wanted));
    while (!this.isLively(above)) above++;
    const below = this.atMost(Math.max(1, Math.floor(wanted)));
    return below >= least && wanted / below <= above / wanted ? below : above;
  }
}
