// Joins the cells of a whole period into islands, which are the smallest parts that objects can be
// made of. Cells that touch are in one island, and so is a cell with its neighbours of the
// generation before. An island can then never feed another. They can only both touch a cell that
// stays dead.
import type { CellList } from "../../cells/cell-list.js";
import { lowestBit } from "../../core/arithmetic.js";
import { type Box, grown, type Point, union } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import { type Rule3x3, SELF } from "../../rules/rule-3x3.js";
import { DisjointSets } from "./disjoint-sets.js";

/** A cell that stays dead, and has live neighbours in more than one island. */
export interface SharedCell {
  /** Each island, and the bits that it has in the cell's 3x3 square. */
  neighbours: [island: number, square: number][];
  table: Uint8Array;
}

/** The number of the cell at each place of one phase. A place counts along the rows of one box. */
type Numbers = Map<number, number>;

/** The cells of all the phases are numbered in turn, so the first phase has the lowest numbers. */
export class IslandFinder {
  private readonly box: Box;
  /** How far each bit of a 3x3 square is from its middle, in places. */
  private readonly steps: number[];

  /** The cells move by `shift` in a period. `rules` take turns from the first phase. */
  constructor(
    private readonly phases: CellList[],
    private readonly shift: Point,
    private readonly rules: Rule3x3[],
    private readonly scheduler: Scheduler,
  ) {
    const bounds = [...phases, phases[0]!.moved(shift)].map((cells) => cells.bounds()!);
    this.box = grown(
      bounds.reduce((all, box) => union(all, box)),
      2,
    );
    this.steps = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((x) => row * this.box.width + x));
  }

  async findIslands(): Promise<DisjointSets> {
    const islands = DisjointSets.ofSingles(
      this.phases.reduce((sum, { length }) => sum + length, 0),
    );
    const around = this.steps.filter((_, bit) => ((this.rules[0]!.neighbours | SELF) >> bit) & 1);
    // Within a phase, it is enough that one of two neighbours looks for the other.
    const ahead = around.filter((step) => step > 0);
    await this.forEachPhase((now, next) => {
      const join = (steps: number[]) => (cell: number, place: number) => {
        for (let at = 0; at < steps.length; at++) {
          const neighbour = now.get(place + steps[at]!);
          if (neighbour !== undefined) islands.merge(cell, neighbour);
        }
      };
      now.forEach(join(ahead));
      next.forEach(join(around));
    });
    return islands;
  }

  async listSharedCells(islands: DisjointSets): Promise<SharedCell[]> {
    const { steps, rules } = this;
    const shared = new Map<string, SharedCell>();
    await this.forEachPhase((now, next, phase) => {
      const { table, neighbours: mask } = rules[phase % rules.length]!;
      const firstToTouch = new Map<number, number>();
      const touchedByTwo = new Set<number>();
      now.forEach((cell, place) => {
        const island = islands.find(cell);
        for (let bit = 0; bit < steps.length; bit++) {
          const first = firstToTouch.get(place + steps[bit]!);
          if (first === undefined) firstToTouch.set(place + steps[bit]!, island);
          else if (first !== island) touchedByTwo.add(place + steps[bit]!);
        }
      });
      for (const place of touchedByTwo) {
        if (now.has(place) || next.has(place)) continue;
        const squares = new Map<number, number>();
        for (let bits = mask; bits !== 0; bits &= bits - 1) {
          const cell = now.get(place + steps[lowestBit(bits)]!);
          if (cell === undefined) continue;
          const island = islands.find(cell);
          squares.set(island, (squares.get(island) ?? 0) | (1 << lowestBit(bits)));
        }
        const neighbours = [...squares];
        shared.set(`${phase % rules.length} ${neighbours.join()}`, { neighbours, table });
      }
    });
    // They are sorted so that their order does not depend on that of any later phase's cells.
    return [...shared.keys()].sort().map((key) => shared.get(key)!);
  }

  /** The last phase is followed by the first again. */
  private async forEachPhase(visit: (now: Numbers, next: Numbers, phase: number) => void) {
    const { phases, scheduler } = this;
    let now = this.numberCells(phases[0]!, 0);
    let numbered = 0;
    for (let phase = 0; phase < phases.length; phase++) {
      numbered += now.size;
      const later = phases[phase + 1];
      const next = later
        ? this.numberCells(later, numbered)
        : this.numberCells(phases[0]!.moved(this.shift), 0);
      visit(now, next, phase);
      now = next;
      if (scheduler.due) await scheduler.yield();
    }
  }

  private numberCells({ xs, ys, length }: CellList, first: number): Numbers {
    const { x, y, width } = this.box;
    const numbers: Numbers = new Map();
    for (let at = 0; at < length; at++)
      numbers.set((ys[at]! - y) * width + xs[at]! - x, first + at);
    return numbers;
  }
}

/** A quick test that spares most of the common objects the work above. A large shape fails it. */
export function isPlainlyOneIsland({ xs, ys, length }: CellList, { neighbours }: Rule3x3): boolean {
  if (length > 30) return false;
  // These two have a bit for each cell.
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
