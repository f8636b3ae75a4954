// Cells as plain data, which can be sent to another thread or kept without a WebAssembly memory.
import { BlockCells, type StoredCells } from "./block-cells.js";
import { copyToBlocks } from "./builder.js";
import type { Cells } from "./cells.js";
import { NodeStore } from "./node-store.js";
import { TreeCells } from "./tree-cells.js";

interface SerialisedTree extends Pick<TreeCells, "root" | "level" | "anchor"> {
  bitPlanes: number;
  nodes: Uint8Array;
}

export type SerialisedCells = StoredCells | SerialisedTree;

/** What V8 takes for the object that says where a block is. */
const BYTES_PER_BLOCK_OBJECT = 64;

export function serialiseCells(cells: Cells, states: number): SerialisedCells {
  if (cells instanceof BlockCells) return cells.stored;
  if (!(cells instanceof TreeCells)) return copyToBlocks(cells, states, cells.anchor).stored;
  const { store, root, level, anchor } = cells;
  return { bitPlanes: store.bitPlanes, nodes: store.save(), root, level, anchor };
}

export function deserialiseCells(data: SerialisedCells): Cells {
  if ("blockRows" in data) return new BlockCells(data);
  return new TreeCells(
    new NodeStore(data.bitPlanes, data.nodes),
    data.root,
    data.level,
    data.anchor,
  );
}

/** Gives about how much memory the data takes. */
export function estimateBytes(data: SerialisedCells): number {
  if (!("blockRows" in data)) return data.nodes.byteLength;
  const blocks = data.blockRows.reduce((sum, row) => sum + row.length, 0);
  return data.words.buffer.byteLength + BYTES_PER_BLOCK_OBJECT * blocks;
}
