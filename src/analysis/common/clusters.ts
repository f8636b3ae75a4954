import type { CellList } from "../../cells/cell-list.js";
import type { WorkBudget } from "./work-budget.js";

/** Every pair of cells is compared, so more than this many are left as one group. */
const MAX_CELLS = 5000;

/** Parts cells into the groups that are joined by steps of at most `link`. */
export function groupsOf(cells: CellList, link: number, effort: WorkBudget): CellList[] {
  const { xs, ys, length } = cells;
  if (length > MAX_CELLS) return [cells];
  const groups: CellList[] = [];
  const isTaken = new Uint8Array(length);
  for (let first = 0; first < length; first++) {
    if (isTaken[first]) continue;
    isTaken[first] = 1;
    const members = [first];
    for (const member of members) {
      for (let at = first + 1; at < length; at++) {
        if (isTaken[at]) continue;
        if (Math.abs(xs[at]! - xs[member]!) > link || Math.abs(ys[at]! - ys[member]!) > link)
          continue;
        isTaken[at] = 1;
        members.push(at);
      }
    }
    groups.push(cells.pick(members));
  }
  effort.chargeCells((length * length) >> 6);
  return groups;
}
