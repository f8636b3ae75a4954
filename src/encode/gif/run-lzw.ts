export const MOST_CODES = 4096;
const LENGTH_BITS = 13;
const LENGTH_MASK = (1 << LENGTH_BITS) - 1;
/** A full table is stale when so many codes hold under this share of the pixels that it began with. */
const [TRIAL_CODES, STALE_BELOW] = [256, 0.75];

/**
 * GIF's LZW, fed with runs of one colour. It costs one step a run and one a code, however long
 * the runs are.
 *
 * The strings that extend a code by 1, 2, ... n pixels of one colour were added in that order, so
 * they are kept as an array: a chain. Matching a run is then one comparison with the chain's
 * length. The clear code stands for the empty string, whose chains start with the single pixels.
 *
 * A full table is kept, as GIF89a allows: a picture looks much alike from top to bottom, so its
 * strings stay useful. If asked, it starts a new table when they no longer are.
 */
export class RunLzw {
  /** Whether this frame has had more than one table. */
  hasRestarted = false;
  private mayRestart = false;
  /** Pixels in all since the frame began, before this table, while it filled, and before this trial. */
  private added = 0;
  private tableStart = 0;
  private pixelsToFill = 0;
  private trialStart = 0;
  private trialCodes = 0;

  /** At `code << depth | colour`: the chain's start in `pool`, shifted left, and its length. */
  private readonly chains: Int32Array;
  /** A chain moves to twice the space when it is full, so all fit in four places a code. */
  private readonly pool = new Uint16Array(4 * MOST_CODES);
  private poolUsed = 0;
  private readonly clearCode: number;
  private nextCode = 0;
  private codeBits = 0;

  /** The string matched so far is `taken` pixels along this chain. */
  private chain = 0;
  private taken = 0;

  private bytes = new Uint8Array(1 << 12);
  private byteCount = 0;
  private pendingBits = 0;
  private pendingCount = 0;

  /** `depth` is GIF's minimum code size, from 2 to 8. */
  constructor(readonly depth: number) {
    this.chains = new Int32Array(MOST_CODES << depth);
    this.clearCode = 1 << depth;
  }

  begin(mayRestart = false): void {
    this.mayRestart = mayRestart;
    this.hasRestarted = false;
    this.added = this.taken = this.byteCount = this.pendingBits = this.pendingCount = 0;
    this.codeBits = this.depth + 1;
    this.startTable(0);
  }

  /** Adds `length / 2` pairs of a colour and a count of at least 1, `times` over. */
  add(runs: Int32Array, length: number, times: number): void {
    const { chains, pool, depth } = this;
    const colourMask = this.clearCode - 1;
    const root = this.clearCode << depth;
    let { chain, taken, added } = this;
    if (taken === 0) chain = root | runs[0]!;
    let entry = chains[chain]!;
    for (let time = 0; time < times; time++) {
      for (let at = 0; at < length; at += 2) {
        const colour = runs[at]!;
        if (colour !== (chain & colourMask)) {
          chain = (pool[(entry >> LENGTH_BITS) + taken - 1]! << depth) | colour;
          entry = chains[chain]!;
          taken = 0;
        }
        taken += runs[at + 1]!;
        added += runs[at + 1]!;
        while (taken > (entry & LENGTH_MASK)) {
          const known = entry & LENGTH_MASK;
          this.write(known === 0 ? chain >> depth : pool[(entry >> LENGTH_BITS) + known - 1]!);
          taken -= known;
          if (this.nextCode < MOST_CODES) this.extend(chain);
          else if (this.mayRestart) this.restartIfStale(added - taken);
          chain = root | colour;
          entry = chains[chain]!;
        }
      }
    }
    this.chain = chain;
    this.taken = taken;
    this.added = added;
  }

  /** The frame's code stream, valid until the next `begin`. */
  end(): Uint8Array {
    this.write(this.pool[(this.chains[this.chain]! >> LENGTH_BITS) + this.taken - 1]!);
    // The decoder adds a code after this last one too, which may widen the end code.
    if (this.nextCode === 1 << this.codeBits && this.nextCode < MOST_CODES) this.codeBits++;
    this.write(this.clearCode + 1);
    return this.bytes.subarray(0, this.byteCount + (this.pendingCount > 0 ? 1 : 0));
  }

  /** `written` is the number of pixels that the frame's codes hold so far. */
  private startTable(written: number): void {
    const { chains, clearCode, depth } = this;
    this.write(clearCode);
    chains.fill(0, 0, this.nextCode << depth);
    for (let colour = 0; colour < clearCode; colour++) {
      this.pool[colour] = colour;
      chains[(clearCode << depth) | colour] = (colour << LENGTH_BITS) | 1;
    }
    this.poolUsed = clearCode;
    this.nextCode = clearCode + 2;
    this.codeBits = depth + 1;
    this.tableStart = this.trialStart = written;
    this.pixelsToFill = this.trialCodes = 0;
  }

  private restartIfStale(written: number): void {
    if (this.trialCodes++ % TRIAL_CODES !== 0) return;
    const isStale =
      (written - this.trialStart) / TRIAL_CODES < (STALE_BELOW * this.pixelsToFill) / MOST_CODES;
    this.trialStart = written;
    this.pixelsToFill ||= written - this.tableStart;
    if (!isStale) return;
    this.startTable(written);
    this.hasRestarted = true;
  }

  private extend(chain: number): void {
    const { chains, pool } = this;
    const length = chains[chain]! & LENGTH_MASK;
    let start = chains[chain]! >> LENGTH_BITS;
    const isFull = (length & (length - 1)) === 0;
    if (isFull) {
      for (let at = 0; at < length; at++) pool[this.poolUsed + at] = pool[start + at]!;
      start = this.poolUsed;
      this.poolUsed += 2 * length || 1;
    }
    if (this.nextCode === 1 << this.codeBits) this.codeBits++;
    pool[start + length] = this.nextCode++;
    chains[chain] = (start << LENGTH_BITS) | (length + 1);
  }

  /** Stores all three bytes that the code may touch, and keeps those that are complete. */
  private write(code: number): void {
    if (this.byteCount + 3 > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    const { bytes, byteCount } = this;
    const bits = this.pendingBits | (code << this.pendingCount);
    const count = this.pendingCount + this.codeBits;
    bytes[byteCount] = bits;
    bytes[byteCount + 1] = bits >> 8;
    bytes[byteCount + 2] = bits >> 16;
    this.byteCount = byteCount + (count >> 3);
    this.pendingBits = bits >> (count & ~7);
    this.pendingCount = count & 7;
  }
}
