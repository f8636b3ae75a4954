// Converts a plan to plain data and back, so that a worker thread can send it to `life play`. Only
// the pattern's cells need converting: they are class instances, and a message drops their methods.
import { BlockCells, type StoredCells } from "../cells/block-cells.js";
import { copyToBlocks } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import { NodeStore } from "../cells/node-store.js";
import type { Pattern } from "../cells/pattern.js";
import { TreeCells } from "../cells/tree-cells.js";
import type { Plan } from "../plan/model/plan.js";

type SerialisedTree = Pick<TreeCells, "root" | "level" | "anchor"> & {
  digits: number;
  nodes: Uint8Array;
};

export interface SerialisedPlan extends Omit<Plan, "pattern"> {
  pattern: Omit<Pattern, "cells"> & { cells: StoredCells | SerialisedTree };
}

export function serialisePlan({ pattern, ...plan }: Plan): SerialisedPlan {
  return { ...plan, pattern: { ...pattern, cells: serialiseCells(pattern) } };
}

export function deserialisePlan({ pattern, ...plan }: SerialisedPlan): Plan {
  return { ...plan, pattern: { ...pattern, cells: deserialiseCells(pattern.cells) } };
}

function serialiseCells({ cells, rule }: Pattern): StoredCells | SerialisedTree {
  if (cells instanceof BlockCells) return cells.stored;
  if (!(cells instanceof TreeCells)) return copyToBlocks(cells, rule.states, cells.anchor).stored;
  const { store, root, level, anchor } = cells;
  return { digits: store.digits, nodes: store.save(), root, level, anchor };
}

function deserialiseCells(serialised: StoredCells | SerialisedTree): Cells {
  if ("blockRows" in serialised) return new BlockCells(serialised);
  const store = new NodeStore(serialised.digits, serialised.nodes);
  return new TreeCells(store, serialised.root, serialised.level, serialised.anchor);
}
