import { bufferOf } from "../../core/bytes.js";
import { type Box, boxBetween } from "../../core/geometry.js";

/** Of two pictures that are `width` wide. With `colour`, only a change to that colour counts. */
export function boxOfDifferences(
  before: Uint8Array,
  after: Uint8Array,
  width: number,
  within: Box = { x: 0, y: 0, width, height: after.length / width },
  colour?: number,
): Box | undefined {
  const rows = bufferOf(before);
  const differs = (at: number) => before[at] !== after[at] && (colour ?? after[at]) === after[at];
  let [left, top, right, bottom] = [width, -1, 0, 0];
  for (let y = within.y; y < within.y + within.height; y++) {
    const row = y * width;
    let first = within.x;
    let end = first + within.width;
    if (rows.compare(after, row + first, row + end, row + first, row + end) === 0) continue;
    while (first < end && !differs(row + first)) first++;
    if (first === end) continue;
    while (end > right && !differs(row + end - 1)) end--;
    left = Math.min(left, first);
    right = end;
    bottom = y + 1;
    if (top < 0) top = y;
  }
  return top < 0 ? undefined : boxBetween(left, top, right, bottom);
}
