// Separates cells that repeat into the most parts that each run alone as they do together.
//
// Cells that touch belong together, and so does a cell with its neighbours of the generation before.
// That joins the cells of a whole period into islands. An island cannot feed another, so all that it
// can do for one is to prevent a birth, by crowding a dead cell that they both touch:
//
//     a a . b b        a a . .
//     a a . b b        a . * b       Alone, a would give birth at the star, and b prevents it.
//                      . . b b
//      bi-block     aircraft carrier
//
// So a bi-block is two blocks, and an aircraft carrier is one object. Where three or four islands
// touch such a cell there is a choice of which to merge, and a search finds the fewest merges.
import { CellList } from "../../cells/cell-list.js";
import { lowestBit } from "../../core/arithmetic.js";
import { grown, type Point, union } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import { type Rule3x3, SELF } from "../../rules/rule-3x3.js";
import { DisjointSets } from "./disjoint-sets.js";

/** After looking at this many shared cells, the search keeps the best that it has found. */
const MAX_SEARCH_WORK = 300_000;

/** A cell that stays dead, and has live neighbours in more than one island. */
interface SharedCell {
  /** Each island, and the bits that it has in the cell's 3x3 square. */
  neighbours: [island: number, square: number][];
  table: Uint8Array;
}

/** A part that would give birth if it were alone, and the others that now prevent it. */
interface Conflict {
  part: number;
  others: number[];
}

/**
 * `phases` covers one period, in which the cells move by `shift`. `rules` take turns from the first
 * phase. Each part is given as it is in that phase.
 */
export function separate(phases: CellList[], shift: Point, rules: Rule3x3[]): CellList[] {
  const first = phases[0]!;
  // Every island has a cell in every phase. So one phase in which all the cells touch is enough.
  if (phases.some((cells) => isSmallAndJoined(cells, rules[0]!))) return [first];
  const cycle = new NumberedCycle(phases, shift, rules);
  const islands = cycle.findIslands();
  if (islands.count === 1) return [first];

  // The lowest number in an island stands for it, and is that of a cell in the first phase.
  const parts = DisjointSets.ofSingles(first.length);
  for (let cell = 0; cell < first.length; cell++) parts.merge(cell, islands.find(cell));
  const best = findFewestMerges(parts, cycle.listSharedCells(islands));
  const members = groupBy(first.xs.keys(), (cell) => best.find(cell));
  return Array.from(members.values(), (cells) => {
    const list = new CellList(cells.length);
    for (const cell of cells) list.add(first.xs[cell]!, first.ys[cell]!, 1);
    return list;
  });
}

/** This spares most of the common objects the work below. Each cell is one bit of `reached`. */
function isSmallAndJoined({ xs, ys, length }: CellList, { neighbours }: Rule3x3): boolean {
  if (length > 30) return false;
  let reached = 1;
  for (let pending = 1; pending !== 0;) {
    const from = lowestBit(pending);
    for (let to = 0; to < length; to++) {
      const x = xs[to]! - xs[from]!;
      const y = ys[to]! - ys[from]!;
      const touches = x * x <= 1 && y * y <= 1 && (neighbours >> (3 * y + x + 4)) & 1;
      if (touches) pending |= (1 << to) & ~reached;
    }
    reached |= pending;
    pending ^= 1 << from;
  }
  return reached === (1 << length) - 1;
}

/** Numbers the cells of all the phases in turn, and finds them by their place in one large box. */
class NumberedCycle {
  /** For each phase, the number of the cell at each place. The first phase comes again at the end. */
  private readonly numbers: Map<number, number>[];
  private readonly cellCount: number;
  /** How far each bit of a 3x3 square is from its middle, in places. */
  private readonly steps: number[];

  constructor(
    phases: CellList[],
    shift: Point,
    private readonly rules: Rule3x3[],
  ) {
    const lists = [...phases, phases[0]!.moved(shift)];
    const bounds = lists.map((cells) => cells.bounds()!).reduce((all, box) => union(all, box));
    const { x, y, width } = grown(bounds, 2);
    let next = 0;
    this.cellCount = phases.reduce((sum, { length }) => sum + length, 0);
    this.numbers = lists.map(({ xs, ys, length }) => {
      const numbers = new Map<number, number>();
      for (let at = 0; at < length; at++)
        numbers.set((ys[at]! - y) * width + xs[at]! - x, next++ % this.cellCount);
      return numbers;
    });
    this.steps = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  }

  findIslands(): DisjointSets {
    const islands = DisjointSets.ofSingles(this.cellCount);
    const steps = this.steps.filter((_, bit) => ((this.rules[0]!.neighbours | SELF) >> bit) & 1);
    for (let phase = 0; phase < this.numbers.length - 1; phase++) {
      const now = this.numbers[phase]!;
      const joinNeighbours = (cell: number, place: number) => {
        for (let at = 0; at < steps.length; at++) {
          const neighbour = now.get(place + steps[at]!);
          if (neighbour !== undefined) islands.merge(cell, neighbour);
        }
      };
      now.forEach(joinNeighbours);
      this.numbers[phase + 1]!.forEach(joinNeighbours);
    }
    return islands;
  }

  listSharedCells(islands: DisjointSets): SharedCell[] {
    const { steps, rules } = this;
    const shared = new Map<string, SharedCell>();
    for (let phase = 0; phase < this.numbers.length - 1; phase++) {
      const now = this.numbers[phase]!;
      const next = this.numbers[phase + 1]!;
      const { table, neighbours: mask } = rules[phase % rules.length]!;
      const squares = new Map<number, number>();
      for (const place of now.keys()) {
        steps.forEach((step, bit) =>
          squares.set(place - step, (squares.get(place - step) ?? 0) | (1 << bit)),
        );
      }
      for (const [place, square] of squares) {
        if (square & SELF || next.has(place)) continue;
        const byIsland = new Map<number, number>();
        for (let bits = square & mask; bits !== 0; bits &= bits - 1) {
          const island = islands.find(now.get(place + steps[lowestBit(bits)]!)!);
          byIsland.set(island, (byIsland.get(island) ?? 0) | (bits & -bits));
        }
        if (byIsland.size < 2) continue;
        const neighbours = [...byIsland];
        shared.set(`${phase % rules.length} ${neighbours.join()}`, { neighbours, table });
      }
    }
    return [...shared.values()];
  }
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
