import { encodeUtf8 } from "../core/bytes.js";
import type { Box, Point } from "../core/geometry.js";
import { checkExact, checkListable } from "../core/limits.js";
import type { Listing, Snapshot } from "../plan/listing.js";
import { countExactPopulation } from "../world/world.js";

const CHUNK_LENGTH = 1 << 14;

export const TOO_MANY_TO_LIST =
  "Write macrocell (--out x.mc) or --format stats, or use an earlier tick.";

/** The post's tidy table: a row for each live cell, sorted by tick, r and c. */
export async function* encodeCsv({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,r,c,v\n";
  for await (const snapshot of snapshots) {
    for (const { r, runs } of listTidyRows(snapshot)) {
      const start = `${snapshot.generation + 1},${r},`;
      for (const { x, length, state } of runs) {
        const first = x - snapshot.origin.x;
        for (let c = first; c < first + length; c++) {
          text += `${start}${c},${state}\n`;
          if (text.length < CHUNK_LENGTH) continue;
          yield encodeUtf8(text);
          text = "";
        }
      }
    }
  }
  yield encodeUtf8(text);
}

/** The region's rows from the bottom, each with its number. */
export function* listTidyRows(snapshot: Snapshot) {
  const [cells, { origin }] = [snapshot.cells(), snapshot];
  checkListable(cells.population, TOO_MANY_TO_LIST);
  const { x = origin.x, y = origin.y, width = 0, height = 0 } = cells.bounds() ?? {};
  checkExact(
    [x - origin.x, x + width - origin.x, origin.y - y, origin.y - (y + height)],
    "Use an earlier tick, or a smaller --offset.",
  );
  for (const row of cells.rows("bottom")) yield { r: origin.y - row.y, runs: row.runs };
}

const STATS_CHUNK_LENGTH = 1 << 14;

/** A row for each tick, about the whole world. One with no cells has no box. */
export async function* encodeStats({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,population,r_min,r_max,c_min,c_max\n";
  for await (const { generation, origin, world } of snapshots) {
    const box = world.bounds();
    text += `${generation + 1},${countExactPopulation(world)},${box ? extremesOf(box, origin) : ",,,"}\n`;
    if (text.length < STATS_CHUNK_LENGTH) continue;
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
