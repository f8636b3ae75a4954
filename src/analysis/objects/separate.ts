// Separates cells that repeat into the most parts that each run alone as they do together.
//
// islands.ts finds the groups of cells that cannot be parted. All that one island can do for
// another is to prevent a birth, by crowding a dead cell that they both touch:
//
//     a a . b b        a a . .
//     a a . b b        a . * b       Alone, a would give birth at the star, and b prevents it.
//                      . . b b
//      bi-block     aircraft carrier
//
// So a bi-block is two blocks, and an aircraft carrier is one object. Where three or four islands
// touch such a cell there is a choice of which to merge, and a search finds the fewest merges.
import { CellList } from "../../cells/cell-list.js";
import type { Point } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { DisjointSets } from "./disjoint-sets.js";
import { IslandFinder, isPlainlyOneIsland, type SharedCell } from "./islands.js";

/** After looking at this many shared cells, the search keeps the best that it has found. */
const MAX_SEARCH_WORK = 300_000;

/** A part that would give birth if it were alone, and the others that now prevent it. */
interface Conflict {
  part: number;
  others: number[];
}

/**
 * `phases` covers one period, in which the cells move by `shift`. `rules` take turns from the first
 * phase. Each part is given as it is in that phase.
 */
export async function separate(
  phases: CellList[],
  shift: Point,
  rules: Rule3x3[],
  scheduler: Scheduler,
): Promise<CellList[]> {
  const first = phases[0]!;
  // Every island has a cell in every phase. So one phase in which all the cells touch is enough.
  if (phases.some((cells) => isPlainlyOneIsland(cells, rules[0]!))) return [first];
  const finder = new IslandFinder(phases, shift, rules, scheduler);
  const islands = await finder.findIslands();
  if (islands.count === 1) return [first];

  // The lowest number in an island stands for it, and is that of a cell in the first phase.
  const parts = DisjointSets.ofSingles(first.length);
  for (let cell = 0; cell < first.length; cell++) parts.merge(cell, islands.find(cell));
  const best = findFewestMerges(parts, await finder.listSharedCells(islands));
  const members = groupBy(first.xs.keys(), (cell) => best.find(cell));
  return Array.from(members.values(), (cells) => {
    const list = new CellList(cells.length);
    for (const cell of cells) list.add(first.xs[cell]!, first.ys[cell]!, 1);
    return list;
  });
}

/** A depth-first search, in which each conflict is ended by a merge with one of its `others`. */
function findFewestMerges(start: DisjointSets, sharedCells: SharedCell[]): DisjointSets {
  let best: DisjointSets | undefined;
  let work = 0;
  const stack = [start];
  while (stack.length > 0 && !(best && work > MAX_SEARCH_WORK)) {
    const parts = stack.pop()!;
    if (best && parts.count <= best.count) continue;
    work += sharedCells.length;
    const conflicts = sharedCells.flatMap((cell) => findConflict(cell, parts) ?? []);
    const forced = conflicts.filter(({ others }) => others.length === 1 || work > MAX_SEARCH_WORK);
    if (conflicts.length === 0) {
      best = parts;
    } else if (forced.length > 0) {
      for (const { part, others } of forced) parts.merge(part, others[0]!);
      stack.push(parts);
    } else {
      for (const other of conflicts[0]!.others) {
        stack.push(parts.copy());
        stack.at(-1)!.merge(conflicts[0]!.part, other);
      }
    }
  }
  return best!;
}

function findConflict(
  { neighbours, table }: SharedCell,
  parts: DisjointSets,
): Conflict | undefined {
  const squares = new Map<number, number>();
  for (const [island, square] of neighbours) {
    const part = parts.find(island);
    squares.set(part, (squares.get(part) ?? 0) | square);
  }
  const touching = [...squares.keys()];
  const part = touching.find((each) => table[squares.get(each)!]);
  return part === undefined
    ? undefined
    : { part, others: touching.filter((each) => each !== part) };
}
