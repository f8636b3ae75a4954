/** Unlike `%`, this never gives a negative remainder: `modulo(-1, 5)` is 4. */
export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

export function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

export function lcm(a: number, b: number): number {
  return (a / gcd(a, b)) * b;
}

/** Returns the least common multiple of all the values, or undefined if it is over `limit`. */
export function lcmUpTo(limit: number, values: number[]): number | undefined {
  const multiple = values.reduce((soFar, value) => (soFar > limit ? soFar : lcm(soFar, value)), 1);
  return multiple > limit ? undefined : multiple;
}

/** Returns how many bits it takes to write a whole number that is below 2^32. */
export function bitLength(value: number): number {
  return 32 - Math.clz32(value);
}

/** Returns the position, from 0 to 31, of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & ~(bits - 1));
}

/** Counts the set bits of a 32-bit word, by adding them in pairs, then fours, then bytes. */
export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x5555_5555)) | 0;
  const fours = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Finds by bisection the first index from which on `holds` is true, or else gives `count`. */
export function findFirst(count: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
