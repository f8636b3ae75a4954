import { BlockCells, type StoredCells } from "../cells/block-cells.js";
import { copyToBlocks } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import { NodeStore } from "../cells/node-store.js";
import type { Pattern } from "../cells/pattern.js";
import { TreeCells } from "../cells/tree-cells.js";
import type { Plan } from "../plan/model/plan.js";

type SerialisedTree = Pick<TreeCells, "root" | "level" | "anchor"> & {
  digits: number;
  saved: Uint8Array;
};

/** A plan as plain data, which a worker thread can send. */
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
  const { store: squares, root, level, anchor } = cells;
  return { digits: squares.digits, saved: squares.save(), root, level, anchor };
}

function deserialiseCells(sent: StoredCells | SerialisedTree): Cells {
  if ("blockRows" in sent) return new BlockCells(sent);
  const squares = new NodeStore(sent.digits, sent.saved);
  return new TreeCells(squares, sent.root, sent.level, sent.anchor);
}
