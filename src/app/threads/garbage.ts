import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const MOST_GARBAGE_BYTES = 16e6;

let kept = 0;
let collect: (() => void) | undefined;

/**
 * Frees earlier jobs' buffers. Left to itself V8 lets 64 MB of them gather in each thread, which
 * doubles a long batch's memory. Call it in the middle of a job: between two, no instance of the
 * hot classes is alive, and their optimised code would be thrown away with them.
 */
export function collectBuffers(): void {
  const held = getHeapStatistics().external_memory;
  // The least since the last collection: what a large job really needs is not garbage.
  kept = Math.min(kept, held);
  if (held < kept + MOST_GARBAGE_BYTES) return;
  kept = held;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  collect();
}

/**
 * V8 may guess that a table's rows live long, and put them where only a full collection frees
 * them. A large table then takes twice the memory and time. The flag holds for the whole process.
 */
export function keepNewObjectsYoung(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
