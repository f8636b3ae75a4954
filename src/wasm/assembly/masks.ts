// A kept run may be written as transparent: it is masked. These take a stripe.
import { STRIPE_HEADER_BYTES, UNCHANGED_BIT } from "./picture-layout";

/** Masks each stretch of kept runs that has several colours. Says whether there was any. */
export function maskMixed(stripe: i32, clear: i32): bool {
  const end = endOf(stripe);
  let hasMasked = false;
  for (let at = stripe + STRIPE_HEADER_BYTES; at < end; at += 4) {
    const from = at;
    let differs = 0;
    for (; at < end && load<i32>(at) & UNCHANGED_BIT; at += 4)
      differs |= load<u8>(at) ^ load<u8>(from);
    if (differs === 0) continue;
    for (let run = from; run < at; run += 4) store<u8>(run, clear);
    hasMasked = true;
  }
  return hasMasked;
}

/** Masks every kept run. Says whether any was left. */
export function maskAll(stripe: i32, clear: i32): bool {
  let changed = 0;
  for (let at = stripe + STRIPE_HEADER_BYTES, end = endOf(stripe); at < end; at += 4) {
    const run = load<i32>(at);
    const differs = ((run ^ clear) & 0xff) * ((run / UNCHANGED_BIT) & 1);
    store<i32>(at, run ^ differs);
    changed |= differs;
  }
  return changed !== 0;
}

/** How many times as often the colour would change with every kept run masked. */
export function roughnessMasked(stripe: i32): f64 {
  let plain = 1;
  let masked = 1;
  for (let at = stripe + STRIPE_HEADER_BYTES, last = endOf(stripe) - 4; at < last; at += 4) {
    const differs = load<i32>(at) ^ load<i32>(at, 4);
    plain += i32((differs & 0xff) !== 0);
    masked +=
      i32((differs & (UNCHANGED_BIT | 0xff)) !== 0) &
      i32((load<i32>(at) & load<i32>(at, 4) & UNCHANGED_BIT) === 0);
  }
  return f64(masked) / f64(plain);
}

export function endOf(stripe: i32): i32 {
  return stripe + STRIPE_HEADER_BYTES + load<i32>(stripe);
}
