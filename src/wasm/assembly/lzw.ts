// GIF's LZW compression, fed with runs of one colour and not with pixels. It takes one step for
// each run and one for each code, however long the runs are. This is AssemblyScript: see
// .build/wasm.js.
//
// LZW keeps a table of strings of pixels, each with a code. It writes the code of the longest
// string that matches the input, and adds that string plus the next pixel to the table. So the
// strings that extend some code by 1, 2, ... n pixels of one colour are added in that order, and
// their codes can be kept in an array, which is called a chain here. If code 9 is the string "ab":
//
//   the chain for code 9 and colour c:   [ 12,    15,     21     ]
//                                          abc    abcc    abccc
//
// Matching a run is then one comparison with the chain's length. After "ab", a run of two c's
// leads straight to code 15. A run of five goes past the end, so code 21 is written, "abcccc" joins
// the chain, and the two c's that are left start a new string. The clear code stands for the empty
// string, whose chains start with the single pixels.
//
// A full table is kept and not cleared, as GIF89a allows. A picture looks much alike from top to
// bottom, so its strings stay useful. With `mayRestart`, a new table is started when they do not.
import { stripeEndOf } from "./masks";
import { COUNT_SHIFT, MAX_CODES, STRIPE_HEADER_BYTES } from "./picture-layout";

export { maskAll, maskMixed, measureRoughness } from "./masks";

// The tables in memory, by their addresses.
/**
 * The chains' arrays of 16-bit codes. A full array moves to one of twice the size, so that all of
 * them together need at most four slots for each code.
 */
const POOL = 0;
/** A list of the chains that are in use, so that only they need be cleared. */
const USED_CHAINS = POOL + 2 * 4 * MAX_CODES;
/**
 * An entry for each colour and code. It is one word, with the length of the chain in the low half
 * and the address of its array in the high half. A `chain` below is an offset into this table.
 */
const CHAINS = USED_CHAINS + 4 * MAX_CODES;
/** This is not a power of two, or one code's entries would all compete for one set of the cache. */
const BYTES_PER_COLOUR = 4 * MAX_CODES + 64;

/** Once the table is full, its worth is measured over samples of this many codes. */
const CODES_PER_SAMPLE = 256;
/**
 * The table is stale if the pixels per code in a sample are under this fraction of what they were
 * while the table was filling.
 */
const STALE_BELOW = 0.75;
const MAX_SUB_BLOCK_BYTES = 255;

/** Whether the last call of `compress` started a second table. */
export let hasRestarted = false;
let clearCode = 0;
let nextCode = 0;
let codeBits = 0;
let poolEnd = 0;
let usedChainsEnd = USED_CHAINS;

/** How many of the frame's pixels had been written when this table began. */
let tableStart = 0;
/** How many pixels it took to fill this table, or 0 if it is not yet full. */
let pixelsToFill = 0;
/** How many of the frame's pixels had been written when this sample began. */
let sampleStart = 0;
let codesSinceFull = 0;

/** The address of the first byte of output that is not complete. */
let out = 0;
/** The bits of that byte so far, and how many there are. */
let pendingBits = 0;
let pendingCount = 0;

/**
 * Compresses the stripes from `stripe` up to `end` (see picture-layout.ts). Writes their codes at
 * the address `codes`, and returns the length in bytes.
 */
export function compress(
  stripe: i32,
  end: i32,
  minCodeSize: i32,
  mayRestart: bool,
  codes: i32,
): i32 {
  hasRestarted = false;
  out = codes;
  pendingBits = 0;
  pendingCount = 0;
  clearCode = 1 << minCodeSize;
  codeBits = minCodeSize + 1;
  startTable(0);
  // The string that has been matched so far is `taken` pixels along `chain`.
  let colour = i32(load<u8>(stripe, STRIPE_HEADER_BYTES));
  let chain = chainOf(clearCode, colour);
  let entry = load<i32>(chain, CHAINS);
  let taken = 0;
  let pixelsRead = 0;
  for (; stripe < end; stripe = stripeEndOf(stripe)) {
    const stripeEnd = stripeEndOf(stripe);
    for (let repeats = load<i32>(stripe, 4); repeats > 0; repeats--) {
      for (let at = stripe + STRIPE_HEADER_BYTES; at < stripeEnd; at += 4) {
        const run = load<i32>(at);
        if ((run & 0xff) !== colour) {
          colour = run & 0xff;
          chain = chainOf(codeAlong(entry, taken), colour);
          entry = load<i32>(chain, CHAINS);
          taken = 0;
        }
        taken += run >>> COUNT_SHIFT;
        pixelsRead += run >>> COUNT_SHIFT;
        while (taken > (entry & 0xffff)) {
          const chainLength = entry & 0xffff;
          // Write the last code in the chain, or if it is empty the code that it would extend.
          const code = select(
            codeAlong(entry, max(chainLength, 1)),
            (chain - chainOf(0, colour)) >> 2,
            chainLength,
          );
          inline.always(writeCode(code));
          taken -= chainLength;
          if (nextCode < MAX_CODES) inline.always(extendChain(chain, entry));
          else if (mayRestart && codesSinceFull++ % CODES_PER_SAMPLE === 0)
            restartIfStale(pixelsRead - taken);
          chain = chainOf(clearCode, colour);
          entry = load<i32>(chain, CHAINS);
        }
      }
    }
  }
  writeCode(codeAlong(entry, taken));
  // The decoder adds a code after this last one too, which may widen the end code.
  if (nextCode === 1 << codeBits && nextCode < MAX_CODES) codeBits++;
  writeCode(clearCode + 1);
  return out - codes + i32(pendingCount > 0);
}

/**
 * Copies the codes into GIF's sub-blocks, each of which starts with its length, and ends them with
 * an empty one. Returns their total length in bytes.
 */
export function writeSubBlocks(codes: i32, length: i32, subBlocks: i32): i32 {
  let to = subBlocks;
  for (let from = 0; from < length; from += MAX_SUB_BLOCK_BYTES) {
    const count = min(MAX_SUB_BLOCK_BYTES, length - from);
    store<u8>(to, count);
    for (let at = 0; at < count; at += 16) v128.store(to + at, v128.load(codes + from + at), 1);
    to += count + 1;
  }
  store<u8>(to, 0);
  return to + 1 - subBlocks;
}

function chainOf(code: i32, colour: i32): i32 {
  return colour * BYTES_PER_COLOUR + 4 * code;
}

/** Returns the code of the string that is this many pixels along a chain, counting from 1. */
function codeAlong(entry: i32, pixels: i32): i32 {
  return load<u16>((entry >>> 16) + 2 * pixels - 2);
}

/** Writes a clear code and empties the table. The frame's codes so far cover `written` pixels. */
function startTable(written: i32): void {
  writeCode(clearCode);
  for (; usedChainsEnd > USED_CHAINS; usedChainsEnd -= 4)
    store<i32>(load<i32>(usedChainsEnd - 4), 0, CHAINS);
  poolEnd = POOL;
  for (nextCode = 0; nextCode < clearCode;) extendChain(chainOf(clearCode, nextCode), 0);
  nextCode = clearCode + 2;
  codeBits = ctz(clearCode) + 1;
  tableStart = written;
  sampleStart = written;
  pixelsToFill = 0;
  codesSinceFull = 0;
}

/** Ends one sample and begins the next. The first call comes when the table has just filled. */
function restartIfStale(written: i32): void {
  const isStale =
    f64(written - sampleStart) / CODES_PER_SAMPLE < (STALE_BELOW * pixelsToFill) / MAX_CODES;
  sampleStart = written;
  if (pixelsToFill === 0) pixelsToFill = written - tableStart;
  if (!isStale) return;
  startTable(written);
  hasRestarted = true;
}

/** Adds the next free code to the end of a chain. */
function extendChain(chain: i32, entry: i32): void {
  const length = entry & 0xffff;
  let start = entry >>> 16;
  // An array's capacity is a power of two, so at such a length, or at 0, it is full.
  if ((length & (length - 1)) === 0) {
    for (let at = 0; at < length; at++) store<u16>(poolEnd + 2 * at, load<u16>(start + 2 * at));
    start = poolEnd;
    poolEnd += max(4 * length, 2);
    store<i32>(usedChainsEnd, chain);
    usedChainsEnd += 4;
  }
  if (nextCode === 1 << codeBits) codeBits++;
  store<u16>(start + 2 * length, nextCode++);
  store<i32>(chain, (start << 16) | (length + 1), CHAINS);
}

/** Stores every byte that the code may touch, and moves `out` past those that are complete. */
function writeCode(code: i32): void {
  const bits = pendingBits | (code << pendingCount);
  const count = pendingCount + codeBits;
  store<i32>(out, bits);
  out += count >> 3;
  pendingBits = bits >> (count & ~7);
  pendingCount = count & 7;
}
