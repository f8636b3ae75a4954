import { CellsBuilder } from "../cells/builder.js";
import type { BlockVisitor, Cells } from "../cells/cells.js";
import { TreeCells } from "../cells/tree-cells.js";
import { LifeError } from "../core/errors.js";
import { type Box, boxBetween } from "../core/geometry.js";
import { checkExact } from "../core/limits.js";
import type { ListedCells, ParsedPattern, RunSink, StateMap } from "./common/reader.js";

export interface BuiltCells {
  /** With the top left of `box` moved to (0, 0). */
  cells: Cells;
  /** The pattern's box, in the file's own x and y. */
  box: Box;
  /** A drawing's number of rows. */
  rows: number | undefined;
}

const TOO_LARGE =
  "Look here for a mistyped count or coordinate, or save a smaller part of the pattern.";

const NO_CELLS = boxBetween(0, 0, 0, 0);

/** Gathers a draft's cells. */
export function buildCells(draft: ParsedPattern, states: number, stateOf: StateMap): BuiltCells {
  if ("scan" in draft) return assembleListed(draft, states, stateOf);
  const tree = draft.tree(states, stateOf);
  const box = tree.bounds() ?? NO_CELLS;
  const anchor = { x: tree.anchor.x - box.x, y: tree.anchor.y - box.y };
  return {
    cells: new TreeCells(tree.store, tree.root, tree.level, anchor),
    box,
    rows: undefined,
  };
}

function assembleListed(draft: ListedCells, states: number, stateOf: StateMap): BuiltCells {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const live = new CellsBuilder(states);
  let listedAsDead: CellsBuilder | undefined;

  function widen(x: number, y: number, length: number): void {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + length);
    bottom = Math.max(bottom, y + 1);
    checkExact([left, top, right, bottom, right - left, bottom - top], TOO_LARGE);
  }

  /** Only a list of single cells can name one twice, so a run's first cell is enough to check. */
  function checkAgainstEarlier(x: number, y: number, state: number): void {
    const earlier = live.stateAt(x, y);
    const agrees = earlier === 0 ? state === 0 || !listedAsDead?.stateAt(x, y) : earlier === state;
    if (!agrees) throw contradiction(-y, x, state === 0 || earlier === 0);
  }

  const addRun: RunSink = (x, y, length, written) => {
    const state = stateOf(written);
    if (state === undefined) return;
    if (y < top || y >= bottom || x < left || x + length > right) widen(x, y, length);
    // With two states, only a cell that is listed as dead can contradict another.
    if (states > 2 || state === 0 || listedAsDead) checkAgainstEarlier(x, y, state);
    if (state === 0) (listedAsDead ??= new CellsBuilder(2)).add(x, y, length, 1);
    else live.add(x, y, length, state);
  };
  const addBlock: BlockVisitor = (x, y, words, index) => live.addBlock(x, y, words, index);
  const rows = draft.scan(addRun, stateOf(1) === 1 ? addBlock : undefined);

  let box = NO_CELLS;
  const cells = live.build((bounds) => {
    // Blocks have not widened the box yet.
    if (bounds)
      for (const y of [bounds.y, bounds.y + bounds.height - 1]) widen(bounds.x, y, bounds.width);
    if (left < right) box = boxBetween(left, top, right, bottom);
    return box;
  });
  return { cells, box, rows };
}

function contradiction(r: number, c: number, oneIsDead: boolean): LifeError {
  const how = oneIsDead ? "as both alive and dead" : "in two different states";
  const problem = `the cell at r ${r}, c ${c} is listed ${how}`;
  return new LifeError("input", problem, "Remove this row or the earlier one.");
}
