// Two CSV outputs: a table of live cells, and a table of statistics. In both, ticks count from
// 1, and a cell's row `r` and column `c` count upwards and rightwards from the snapshot's origin.
import { encodeUtf8 } from "../core/bytes.js";
import type { Box, Point } from "../core/geometry.js";
import { checkExact, checkListable } from "../core/limits.js";
import type { Listing, Snapshot } from "../plan/listing.js";
import { countExactPopulation } from "../world/world.js";

export const CHUNK_CHARACTERS = 1 << 14;

/** The remedy for a pattern with too many cells to write one by one. */
export const TOO_MANY_TO_LIST =
  "Write macrocell (--out x.mc) or --format stats, or use an earlier tick.";

/** Writes a tidy table: a line for each live cell, with its state `v`, sorted by tick, r and c. */
export async function* encodeCsv({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,r,c,v\n";
  for await (const snapshot of snapshots) {
    for (const { r, runs } of listTidyRows(snapshot)) {
      const lineStart = `${snapshot.generation + 1},${r},`;
      for (const { x, length, state } of runs) {
        const first = x - snapshot.origin.x;
        for (let c = first; c < first + length; c++) {
          text += `${lineStart}${c},${state}\n`;
          if (text.length < CHUNK_CHARACTERS) continue;
          yield encodeUtf8(text);
          text = "";
        }
      }
    }
  }
  yield encodeUtf8(text);
}

/** Yields the runs of cells in each row, from the bottom, with the row's number `r`. */
export function* listTidyRows(snapshot: Snapshot) {
  const cells = snapshot.cells();
  const { origin } = snapshot;
  checkListable(cells.population, TOO_MANY_TO_LIST);
  const { x = origin.x, y = origin.y, width = 0, height = 0 } = cells.bounds() ?? {};
  checkExact(
    [x - origin.x, x + width - origin.x, origin.y - y, origin.y - (y + height)],
    "Use an earlier tick, or a smaller --offset.",
  );
  for (const row of cells.rows("bottom")) yield { r: origin.y - row.y, runs: row.runs };
}

/** Writes a line for each tick, about the whole world. An empty world's extremes are left blank. */
export async function* encodeStats({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,population,r_min,r_max,c_min,c_max\n";
  for await (const { generation, origin, world } of snapshots) {
    const box = world.bounds();
    const population = countExactPopulation(world);
    const extremes = box ? formatExtremes(box, origin) : ",,,";
    text += `${generation + 1},${population},${extremes}\n`;
    if (text.length < CHUNK_CHARACTERS) continue;
    yield encodeUtf8(text);
    text = "";
  }
  yield encodeUtf8(text);
}

/**
 * Gives r_min, r_max, c_min and c_max. BigInt keeps the sums exact, and never prints an exponent.
 */
export function formatExtremes({ x, y, width, height }: Box, origin: Point): string {
  const top = BigInt(origin.y) - BigInt(y);
  const left = BigInt(x) - BigInt(origin.x);
  return [top - BigInt(height - 1), top, left, left + BigInt(width - 1)].join();
}
