// Counts the live cells of 32x32 blocks, and finds their bounds, for cells/measure.ts. This is
// AssemblyScript: see .build/wasm.js.

/** A bit plane of a block is a word for each of its rows. */
const BIT_PLANE_BYTES = 4 * 32;

/**
 * Measures the blocks that lie end to end from address 0, and returns their population. Each
 * block's first four words become the left, top, right and bottom of its live cells, counted from
 * its corner.
 */
export function measure(blockCount: i32, bitPlanes: i32): i32 {
  const blockBytes = bitPlanes * BIT_PLANE_BYTES;
  let population = 0;
  for (let block = 0; block < blockCount * blockBytes; block += blockBytes) {
    // These get a bit for each column, and each row, of the block that has a live cell.
    let columns = 0;
    let rows = 0;
    for (let row = 0; row < 32; row++) {
      let bits = 0;
      for (let at = 4 * row; at < blockBytes; at += BIT_PLANE_BYTES) bits |= load<i32>(block + at);
      population += popcnt(bits);
      columns |= bits;
      rows |= i32(bits !== 0) << row;
    }
    v128.store(block, i32x4(ctz(columns), ctz(rows), 32 - clz(columns), 32 - clz(rows)));
  }
  return population;
}
