// Reads the cells of a `ParsedPattern` into a `Cells`, and measures the pattern's box.
import { CellsBuilder } from "../cells/builder.js";
import type { BlockVisitor, Cells } from "../cells/cells.js";
import { TreeCells } from "../cells/tree-cells.js";
import { LifeError } from "../core/errors.js";
import { type Box, boxBetween } from "../core/geometry.js";
import { checkExact } from "../core/limits.js";
import type { ListedCells, ParsedPattern, RunSink, StateMap } from "./common/reader.js";

export interface BuiltCells {
  /** The cells, moved so that the top left of `box` is at (0, 0). */
  cells: Cells;
  /** The box around the live cells and any that are listed as dead, in the file's own x and y. */
  box: Box;
  /** The number of rows, if the file is a drawing. See `ListedCells.scan`. */
  rows: number | undefined;
}

const TOO_LARGE_REMEDY =
  "Look here for a mistyped count or coordinate, or save a smaller part of the pattern.";

const EMPTY_BOX = boxBetween(0, 0, 0, 0);

export function buildCells(parsed: ParsedPattern, states: number, mapState: StateMap): BuiltCells {
  if ("scan" in parsed) return buildListedCells(parsed, states, mapState);
  const tree = parsed.buildTree(states, mapState);
  const box = tree.bounds() ?? EMPTY_BOX;
  const anchor = { x: tree.anchor.x - box.x, y: tree.anchor.y - box.y };
  return {
    cells: new TreeCells(tree.store, tree.root, tree.level, anchor),
    box,
    rows: undefined,
  };
}

function buildListedCells(listed: ListedCells, states: number, mapState: StateMap): BuiltCells {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  const live = new CellsBuilder(states);
  let listedAsDead: CellsBuilder | undefined;

  function widenBox(x: number, y: number, length: number): void {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + length);
    bottom = Math.max(bottom, y + 1);
    checkExact([left, top, right, bottom, right - left, bottom - top], TOO_LARGE_REMEDY);
  }

  /**
   * Throws if the cell was listed before in another state. Only a list of single cells can have a
   * cell twice, so it is enough to check the first cell of a run.
   */
  function checkAgainstEarlier(x: number, y: number, state: number): void {
    const earlier = live.stateAt(x, y);
    const agrees = earlier === 0 ? state === 0 || !listedAsDead?.stateAt(x, y) : earlier === state;
    if (!agrees) throw conflictingStates(-y, x, state === 0 || earlier === 0);
  }

  const addRun: RunSink = (x, y, length, fileState) => {
    const state = mapState(fileState);
    if (state === undefined) return;
    if (y < top || y >= bottom || x < left || x + length > right) widenBox(x, y, length);
    // With two states, only a cell that is listed as dead can contradict another.
    if (states > 2 || state === 0 || listedAsDead) checkAgainstEarlier(x, y, state);
    if (state === 0) {
      listedAsDead ??= new CellsBuilder(2);
      listedAsDead.add(x, y, length, 1);
    } else live.add(x, y, length, state);
  };
  // Whole blocks bypass `mapState`, so they are accepted only if it leaves state 1 as it is.
  const addBlock: BlockVisitor = (x, y, words, index) => live.addBlock(x, y, words, index);
  const rows = listed.scan(addRun, mapState(1) === 1 ? addBlock : undefined);

  let box = EMPTY_BOX;
  const cells = live.build((bounds) => {
    // The cells that came in whole blocks have not widened the box yet.
    if (bounds) {
      widenBox(bounds.x, bounds.y, bounds.width);
      widenBox(bounds.x, bounds.y + bounds.height - 1, bounds.width);
    }
    if (left < right) box = boxBetween(left, top, right, bottom);
    return box;
  });
  return { cells, box, rows };
}

function conflictingStates(r: number, c: number, oneIsDead: boolean): LifeError {
  const how = oneIsDead ? "as both alive and dead" : "in two different states";
  const problem = `the cell at r ${r}, c ${c} is listed ${how}`;
  return new LifeError("input", problem, "Remove this row or the earlier one.");
}
