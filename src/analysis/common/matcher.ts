import type { CellList } from "../../cells/cell-list.js";
import type { Box, Point } from "../../core/geometry.js";
import type { World } from "../../world/world.js";

const IN_PLACE = { x: 0, y: 0 };

/** Looks for one set of cells in later generations, always cell by cell. */
export class Matcher {
  readonly bounds: Box | undefined;
  /** Cells compared so far. */
  looks = 0;
  /** The cell that was last found missing, which is the likeliest to be missing again. */
  private witness = 0;

  constructor(readonly cells: CellList) {
    this.bounds = cells.bounds();
  }

  /** Whether the world has all of these cells, whatever else it has. */
  isWithin(world: World, shift: Point = IN_PLACE): boolean {
    const { xs, ys, states, length } = this.cells;
    for (let tried = 0, at = this.witness; tried < length; tried++, at = (at + 1) % length) {
      this.looks++;
      if (world.stateAt(xs[at]! + shift.x, ys[at]! + shift.y) === states[at]) continue;
      this.witness = at;
      return false;
    }
    return true;
  }

  /** If the world is exactly these cells, how far they have moved. */
  shiftTo(world: World, openAxes: { x: boolean; y: boolean }): Point | undefined {
    if (world.population() !== this.cells.length) return undefined;
    let shift = IN_PLACE;
    if (this.bounds && (openAxes.x || openAxes.y)) {
      const { x, y, width, height } = world.bounds()!;
      this.looks += this.cells.length >> 3;
      if (width !== this.bounds.width || height !== this.bounds.height) return undefined;
      shift = { x: openAxes.x ? x - this.bounds.x : 0, y: openAxes.y ? y - this.bounds.y : 0 };
    }
    return this.isWithin(world, shift) ? shift : undefined;
  }
}
