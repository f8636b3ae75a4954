import fc from "fast-check";
import { CONWAY } from "./oracle.js";

const counts = (least) => fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8].slice(least));

/** `minBirth` of 1 leaves out B0, which has no meaning on the plane. */
export const rules = (minBirth) =>
  fc.oneof(
    fc.constant(CONWAY),
    fc.record({
      birth: counts(minBirth),
      survival: counts(0),
      states: fc.constantFrom(2, 2, 3, 4, 6, 30),
    }),
  );

/** A seeded soup. It is made from a seed because drawing each cell would make the tests slow. */
export function soup(seed, { width, height }, states = 2, density = 0.4) {
  let state = (seed % 2147483646) + 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const cells = new Map();
  for (let at = -5; at < width * height; at++) {
    const isAlive = random() < density;
    const value = random() < 0.7 ? 1 : 1 + Math.floor(random() * (states - 1));
    if (isAlive && at >= 0) cells.set(`${at % width},${Math.floor(at / width)}`, value);
  }
  return cells;
}
