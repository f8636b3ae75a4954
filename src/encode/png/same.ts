import { areEqual } from "../../core/bytes.js";
import type { System } from "../../core/system.js";
import { type Row, rowsOf } from "../../formats/picture/png-rows.js";

/** The signature, then the header as far as the width and the height. */
const UP_TO_SIZE = 24;

/** zlib's bytes differ between Node builds, so two PNGs are the same when their pixels are. */
export async function samePng(
  old: Uint8Array,
  fresh: Uint8Array,
  system: System,
): Promise<boolean> {
  if (areEqual(old, fresh)) return true;
  if (!areEqual(old.subarray(0, UP_TO_SIZE), fresh.subarray(0, UP_TO_SIZE))) return false;
  const zlib = await system.loadZlib();
  let freshRows = rowsOf(fresh, zlib);
  let wanted: Row | undefined;
  try {
    for await (const { x, y, step, pixels } of rowsOf(old, zlib)) {
      // Each pass of an interlaced picture starts from the top again.
      if (wanted && wanted.y > y) {
        await freshRows.return(undefined);
        freshRows = rowsOf(fresh, zlib);
      }
      while (wanted?.y !== y) {
        wanted = (await freshRows.next()).value;
        if (!wanted) return false;
      }
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] !== wanted.pixels[x + at * step]) return false;
      }
    }
    return true;
  } catch {
    // An old file that cannot be read differs.
    return false;
  } finally {
    await freshRows.return(undefined);
  }
}
