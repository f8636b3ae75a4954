import type { Listing } from "../plan/listing.js";

const CHUNK_LENGTH = 1 << 14;

/** The post's tidy table: a row for each live cell, sorted by tick, r and c. */
export async function* encodeCsv({ size, snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,r,c,v\n";
  for await (const { generation, cells } of snapshots) {
    for (const { y, runs } of cells.rows("bottom")) {
      const start = `${generation + 1},${size.height - y},`;
      for (const { x, length, state } of runs) {
        for (let c = x + 1; c <= x + length; c++) text += `${start}${c},${state}\n`;
      }
      if (text.length < CHUNK_LENGTH) continue;
      yield Buffer.from(text);
      text = "";
    }
  }
  yield Buffer.from(text);
}
