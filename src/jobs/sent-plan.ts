import { BlockCells, type StoredCells } from "../cells/block-cells.js";
import { blocksOf } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import type { Pattern } from "../cells/pattern.js";
import { Squares } from "../cells/squares.js";
import { TreeCells } from "../cells/tree-cells.js";
import type { Plan } from "../plan/plan.js";

type SentTree = Pick<TreeCells, "root" | "level" | "anchor"> & {
  digits: number;
  saved: Uint8Array;
};

/** A plan as plain data, which a worker thread can send. */
export interface SentPlan extends Omit<Plan, "pattern"> {
  pattern: Omit<Pattern, "cells"> & { cells: StoredCells | SentTree };
}

export function sendable({ pattern, ...plan }: Plan): SentPlan {
  return { ...plan, pattern: { ...pattern, cells: sendableCells(pattern) } };
}

export function received({ pattern, ...plan }: SentPlan): Plan {
  return { ...plan, pattern: { ...pattern, cells: receivedCells(pattern.cells) } };
}

function sendableCells({ cells, rule }: Pattern): StoredCells | SentTree {
  if (cells instanceof BlockCells) return cells.stored;
  if (!(cells instanceof TreeCells)) return blocksOf(cells, rule.states, cells.anchor).stored;
  const { squares, root, level, anchor } = cells;
  return { digits: squares.digits, saved: squares.save(), root, level, anchor };
}

function receivedCells(sent: StoredCells | SentTree): Cells {
  if ("blockRows" in sent) return new BlockCells(sent);
  const squares = new Squares(sent.digits, sent.saved);
  return new TreeCells(squares, sent.root, sent.level, sent.anchor);
}
