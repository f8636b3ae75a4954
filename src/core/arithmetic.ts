/** The remainder that is never negative. */
export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

export function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

export function lcm(a: number, b: number): number {
  return (a / gcd(a, b)) * b;
}

/** Of them all. Undefined if it is over `most`. */
export function lcmUpTo(most: number, values: number[]): number | undefined {
  const common = values.reduce((all, each) => (all > most ? all : lcm(all, each)), 1);
  return common > most ? undefined : common;
}

/** How many bits it takes to write a whole number. */
export function bitLength(value: number): number {
  return 32 - Math.clz32(value);
}

/** The place of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & ~(bits - 1));
}

/** How many of a word's bits are set. */
export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x5555_5555)) | 0;
  const fours = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
