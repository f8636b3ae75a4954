import { forEachLiveCell } from "../core/raster.js";
import type { BoardTick } from "../plan/simulation.js";

const CHUNK_LENGTH = 1 << 14;

/** The post's tidy table: one row a live cell, sorted by tick, r and c. */
export async function* encodeCsv(ticks: AsyncIterable<BoardTick>): AsyncGenerator<Uint8Array> {
  let text = "tick,r,c,v\n";
  for await (const { tick, grid } of ticks) {
    const add = (r: number, c: number, state: number) => (text += `${tick},${r},${c},${state}\n`);
    for (let r = 1; r <= grid.height; r++) {
      forEachLiveCell(grid, add, [r, r]);
      if (text.length < CHUNK_LENGTH) continue;
      yield Buffer.from(text);
      text = "";
    }
  }
  yield Buffer.from(text);
}
