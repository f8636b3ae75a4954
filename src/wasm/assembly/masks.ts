// A run of pixels that is unchanged since the last frame can be masked: written in the transparent
// colour, so that the last frame shows through. That joins runs where little changes, and breaks
// them up where much does. Here capitals are changed pixels, and a dot is a masked one:
//
//   as it is    aabbaaBBbbbBB
//   maskMixed   ......BBbbbBB     only where unchanged pixels of several colours come together
//   maskAll     ......BB...BB
//
// Each function takes the address of one stripe (see picture-layout.ts), and masks it in place.
import { STRIPE_HEADER_BYTES, UNCHANGED_BIT } from "./picture-layout";

/** Masks each series of unchanged runs that has several colours. Says whether there were any. */
export function maskMixed(stripe: i32, transparent: i32): bool {
  const end = stripeEndOf(stripe);
  let hasMasked = false;
  for (let at = stripe + STRIPE_HEADER_BYTES; at < end; at += 4) {
    const from = at;
    let differs = 0;
    for (; at < end && load<i32>(at) & UNCHANGED_BIT; at += 4)
      differs |= load<u8>(at) ^ load<u8>(from);
    if (differs === 0) continue;
    for (let run = from; run < at; run += 4) store<u8>(run, transparent);
    hasMasked = true;
  }
  return hasMasked;
}

/** Masks every unchanged run. Says whether any of them was not masked already. */
export function maskAll(stripe: i32, transparent: i32): bool {
  let changed = 0;
  for (let at = stripe + STRIPE_HEADER_BYTES, end = stripeEndOf(stripe); at < end; at += 4) {
    const run = load<i32>(at);
    // These are the bits to flip to make the run transparent, or none if the run has changed.
    const differs = ((run ^ transparent) & 0xff) * ((run / UNCHANGED_BIT) & 1);
    store<i32>(at, run ^ differs);
    changed |= differs;
  }
  return changed !== 0;
}

/** Returns how many times as often the colour would change if every unchanged run were masked. */
export function measureRoughness(stripe: i32): f64 {
  let plainChanges = 1;
  let maskedChanges = 1;
  for (let at = stripe + STRIPE_HEADER_BYTES, last = stripeEndOf(stripe) - 4; at < last; at += 4) {
    const differs = load<i32>(at) ^ load<i32>(at, 4);
    plainChanges += i32((differs & 0xff) !== 0);
    // After masking, two neighbours differ if their colours or flags do, unless both are masked.
    maskedChanges +=
      i32((differs & (UNCHANGED_BIT | 0xff)) !== 0) &
      i32((load<i32>(at) & load<i32>(at, 4) & UNCHANGED_BIT) === 0);
  }
  return f64(maskedChanges) / f64(plainChanges);
}

/** Returns the address after a stripe's last run. */
export function stripeEndOf(stripe: i32): i32 {
  return stripe + STRIPE_HEADER_BYTES + load<i32>(stripe);
}
