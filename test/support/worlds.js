// Between the oracle's cells and the engines'.
import { copyToBlocks } from "../../src/cells/builder.ts";
import { CellList } from "../../src/cells/cell-list.ts";
import { startWorld } from "../../src/engine/engines.ts";
import { parseRule } from "../../src/rules/families.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { pointOf } from "./oracle.js";

export const onPlane = (text) => ({ rule: parseRule(text).rule, topology: PLANE });
/** B0 runs as it is written, as on a board that the user gives. */
export function onGrid(rule, grid, skipsB0Emulation = true) {
  const box = { x: 0, y: 0, width: grid.width, height: grid.height };
  return { rule, topology: { kind: "bounded", grid, box, skipsB0Emulation } };
}

export function worldOf(cells, universe, generation = 0) {
  const list = new CellList(cells.size);
  for (const [key, state] of cells) list.add(...pointOf(key), state);
  return startWorld(universe, list, generation);
}

export const stored = (cells, states, anchor = { x: 0, y: 0 }) =>
  copyToBlocks(
    { forEach: (visit) => cells.forEach((state, key) => visit(...pointOf(key), state)) },
    states,
    anchor,
  );

export function cellsOf(world, within) {
  const cells = new Map();
  world.forEach((x, y, state) => cells.set(`${x},${y}`, state), within);
  return cells;
}
