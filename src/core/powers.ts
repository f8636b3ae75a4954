// Powers and logarithms from + - * / alone. Those give the same bits on every machine, which
// Math.pow, exp and log do not.

const LN2 = 0.693_147_180_559_945_3;

/** 2 to the power of a whole number. */
export function twoTo(exponent: number): number {
  let power = 1;
  for (let done = 0; done < Math.abs(exponent); done++) power *= 2;
  return exponent < 0 ? 1 / power : power;
}

export function exp2(exponent: number): number {
  const whole = Math.floor(exponent);
  const rest = (exponent - whole) * LN2;
  let sum = 1;
  for (let term = 18; term > 0; term--) sum = 1 + (sum * rest) / term;
  return sum * twoTo(whole);
}

/** Of a finite number above 0. */
export function log2(value: number): number {
  let [whole, rest] = [0, value];
  for (; rest >= 2; rest /= 2) whole++;
  for (; rest < 1; rest *= 2) whole--;
  // ln x = 2 (z + z^3/3 + z^5/5 + ...), where z = (x - 1) / (x + 1).
  const z = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let odd = 35; odd > 0; odd -= 2) sum = 1 / odd + sum * z * z;
  return whole + (2 * z * sum) / LN2;
}

/** Goes from one number to the other by equal factors, as `part` goes from 0 to 1. */
export function geometricMix(from: number, to: number, part: number): number {
  return part === 1 ? to : from * exp2(part * log2(to / from));
}
