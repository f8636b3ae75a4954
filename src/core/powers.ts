// Powers and logarithms that use only + - * and /. Those four give the same bits on every machine,
// which Math.pow, Math.exp and Math.log do not, so no pixel may depend on the latter. Each function
// splits off a whole power of two, which is exact, and sums a series for the rest.

const LN2 = 0.693_147_180_559_945_3;

function wholePowerOfTwo(exponent: number): number {
  let power = 1;
  for (let done = 0; done < Math.abs(exponent); done++) power *= 2;
  return exponent < 0 ? 1 / power : power;
}

export function exp2(exponent: number): number {
  const whole = Math.floor(exponent);
  // The rest is e^x = 1 + x + x^2/2! + ..., summed from the last term to the first.
  const x = (exponent - whole) * LN2;
  let sum = 1;
  for (let term = 18; term > 0; term--) sum = 1 + (sum * x) / term;
  return sum * wholePowerOfTwo(whole);
}

/** `value` must be finite and above 0, or this never returns. */
export function log2(value: number): number {
  let whole = 0;
  let x = value;
  for (; x >= 2; x /= 2) whole++;
  for (; x < 1; x *= 2) whole--;
  // ln x = 2 (z + z^3/3 + z^5/5 + ...), where z = (x - 1) / (x + 1).
  const z = (x - 1) / (x + 1);
  let sum = 0;
  for (let odd = 35; odd > 0; odd -= 2) sum = 1 / odd + sum * z * z;
  return whole + (2 * z * sum) / LN2;
}

/**
 * Interpolates from one number to the other by equal factors, as `fraction` goes from 0 to 1. For
 * example, half way from 1 to 100 is 10.
 */
export function geometricMix(from: number, to: number, fraction: number): number {
  return fraction === 1 ? to : from * exp2(fraction * log2(to / from));
}
