// GIF's LZW, fed with runs of one colour. It costs one step a run and one a code, however long the runs are.
// This is AssemblyScript: see .build/wasm.js.
//
// The strings that extend a code by 1, 2, ... n pixels of one colour were added in that order, so they are
// kept as an array: a chain. Matching a run is then one comparison with the chain's length. The clear code
// stands for the empty string, whose chains start with the single pixels.
//
// A full table is kept, as GIF89a allows: a picture looks much alike from top to bottom, so its strings stay
// useful. If asked, it starts a new table when they no longer are.
import { endOf } from "./masks";
import { COUNT_SHIFT, MAX_CODES, STRIPE_HEADER_BYTES } from "./picture-layout";

export { maskAll, maskMixed, roughnessMasked } from "./masks";

/** A chain moves to twice the space when it is full, so all fit in four places a code. */
const POOL = 0;
/** The chains that are in use, so that only they need be cleared. */
const USED = POOL + 2 * 4 * MAX_CODES;
/** A word for each colour and code: its chain's length, and above that the chain's address. */
const CHAINS = USED + 4 * MAX_CODES;
/** Not a power of two, or one code's chains would all compete for a place in the cache. */
const BYTES_PER_COLOUR = 4 * MAX_CODES + 64;

/** A full table is stale when so many codes hold under this share of the pixels that it began with. */
const TRIAL_CODES = 256;
const STALE_BELOW = 0.75;
const BLOCK = 255;

/** Whether the last frame had more than one table. */
export let hasRestarted = false;
let clearCode = 0;
let nextCode = 0;
let codeBits = 0;
let poolEnd = 0;
let usedEnd = USED;
/** Pixels since the frame began: before this table, while it filled, and before this trial. */
let tableStart = 0;
let pixelsToFill = 0;
let trialStart = 0;
let trialCodes = 0;

let out = 0;
let pendingBits = 0;
let pendingCount = 0;

/** Writes the codes of the stripes up to `end`, and returns their bytes. `depth` is GIF's minimum code size. */
export function compress(stripe: i32, end: i32, depth: i32, mayRestart: bool, codes: i32): i32 {
  hasRestarted = false;
  out = codes;
  pendingBits = pendingCount = 0;
  clearCode = 1 << depth;
  codeBits = depth + 1;
  startTable(0);
  // The string matched so far is `taken` pixels along this chain.
  let colour = i32(load<u8>(stripe, STRIPE_HEADER_BYTES));
  let chain = chainOf(clearCode, colour);
  let entry = load<i32>(chain, CHAINS);
  let taken = 0;
  let added = 0;
  for (; stripe < end; stripe = endOf(stripe)) {
    const stripeEnd = endOf(stripe);
    for (let times = load<i32>(stripe, 4); times > 0; times--) {
      for (let at = stripe + STRIPE_HEADER_BYTES; at < stripeEnd; at += 4) {
        const run = load<i32>(at);
        if ((run & 0xff) !== colour) {
          colour = run & 0xff;
          chain = chainOf(codeAlong(entry, taken), colour);
          entry = load<i32>(chain, CHAINS);
          taken = 0;
        }
        taken += run >>> COUNT_SHIFT;
        added += run >>> COUNT_SHIFT;
        while (taken > (entry & 0xffff)) {
          const known = entry & 0xffff;
          const code = select(
            codeAlong(entry, max(known, 1)),
            (chain - chainOf(0, colour)) >> 2,
            known,
          );
          inline.always(write(code));
          taken -= known;
          if (nextCode < MAX_CODES) inline.always(extend(chain, entry));
          else if (mayRestart && trialCodes++ % TRIAL_CODES === 0) restartIfStale(added - taken);
          chain = chainOf(clearCode, colour);
          entry = load<i32>(chain, CHAINS);
        }
      }
    }
  }
  write(codeAlong(entry, taken));
  // The decoder adds a code after this last one too, which may widen the end code.
  if (nextCode === 1 << codeBits && nextCode < MAX_CODES) codeBits++;
  write(clearCode + 1);
  return out - codes + i32(pendingCount > 0);
}

/** Copies codes into blocks, each led by its length and the last empty. Returns their bytes. */
export function inBlocks(codes: i32, length: i32, blocks: i32): i32 {
  let to = blocks;
  for (let from = 0; from < length; from += BLOCK) {
    const count = min(BLOCK, length - from);
    store<u8>(to, count);
    for (let at = 0; at < count; at += 16) v128.store(to + at, v128.load(codes + from + at), 1);
    to += count + 1;
  }
  store<u8>(to, 0);
  return to + 1 - blocks;
}

function chainOf(code: i32, colour: i32): i32 {
  return colour * BYTES_PER_COLOUR + 4 * code;
}

function codeAlong(entry: i32, pixels: i32): i32 {
  return load<u16>((entry >>> 16) + 2 * pixels - 2);
}

/** `written` is the number of pixels that the frame's codes hold so far. */
function startTable(written: i32): void {
  write(clearCode);
  for (; usedEnd > USED; usedEnd -= 4) store<i32>(load<i32>(usedEnd - 4), 0, CHAINS);
  poolEnd = POOL;
  for (nextCode = 0; nextCode < clearCode;) extend(chainOf(clearCode, nextCode), 0);
  nextCode = clearCode + 2;
  codeBits = ctz(clearCode) + 1;
  tableStart = trialStart = written;
  pixelsToFill = trialCodes = 0;
}

function restartIfStale(written: i32): void {
  const isStale =
    f64(written - trialStart) / TRIAL_CODES < (STALE_BELOW * pixelsToFill) / MAX_CODES;
  trialStart = written;
  if (pixelsToFill === 0) pixelsToFill = written - tableStart;
  if (!isStale) return;
  startTable(written);
  hasRestarted = true;
}

function extend(chain: i32, entry: i32): void {
  const length = entry & 0xffff;
  let start = entry >>> 16;
  if ((length & (length - 1)) === 0) {
    for (let at = 0; at < length; at++) store<u16>(poolEnd + 2 * at, load<u16>(start + 2 * at));
    start = poolEnd;
    poolEnd += max(4 * length, 2);
    store<i32>(usedEnd, chain);
    usedEnd += 4;
  }
  if (nextCode === 1 << codeBits) codeBits++;
  store<u16>(start + 2 * length, nextCode++);
  store<i32>(chain, (start << 16) | (length + 1), CHAINS);
}

/** Stores all the bytes that the code may touch, and keeps those that are complete. */
function write(code: i32): void {
  const bits = pendingBits | (code << pendingCount);
  const count = pendingCount + codeBits;
  store<i32>(out, bits);
  out += count >> 3;
  pendingBits = bits >> (count & ~7);
  pendingCount = count & 7;
}
