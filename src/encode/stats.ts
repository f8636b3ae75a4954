import { encodeUtf8 } from "../core/bytes.js";
import type { Box, Point } from "../core/geometry.js";
import type { Listing } from "../plan/listing.js";
import { exactPopulationIn } from "../world/world.js";

const CHUNK_LENGTH = 1 << 14;

/** A row for each tick, about the whole world. One with no cells has no box. */
export async function* encodeStats({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,population,r_min,r_max,c_min,c_max\n";
  for await (const { generation, origin, world } of snapshots) {
    const box = world.bounds();
    text += `${generation + 1},${exactPopulationIn(world)},${box ? extremesOf(box, origin) : ",,,"}\n`;
    if (text.length < CHUNK_LENGTH) continue;
    yield encodeUtf8(text);
    text = "";
  }
  yield encodeUtf8(text);
}

function extremesOf({ x, y, width, height }: Box, origin: Point): string {
  const top = BigInt(origin.y) - BigInt(y);
  const left = BigInt(x) - BigInt(origin.x);
  return [top - BigInt(height - 1), top, left, left + BigInt(width - 1)].join();
}
