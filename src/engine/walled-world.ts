// The engine for a LifeHistory pattern that is shown with two states but has walls.
//
// A wall kills the live cells next to it, so walls cannot simply be dropped like the other marks.
// This engine runs an inner world under a table rule in which they are ordinary cells, and hides
// them from everything that reads the world.
import type { CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { type Box, boxBetween } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { makeHistoryRule, SUPER_DEAD, WALL } from "../rules/history.js";
import { isRule3x3 } from "../rules/rule-3x3.js";
import {
  countByCell,
  type Engine,
  paintByCell,
  type World,
  type WorldStarter,
} from "../world/world.js";

/** `start` starts the inner world. */
export const walledEngine =
  (start: WorldStarter): Engine =>
  ({ rule, topology }, cells, generation) => {
    const { walls } = rule;
    if (!walls || !isRule3x3(rule)) return undefined;
    const forEach = (visit: CellVisitor) => {
      cells.forEach(visit);
      // The list has an x, a y and a state for each cell. Those that are not walls are
      // `SUPER_DEAD`, which lasts only for generation 0.
      for (let at = 0; at < walls.length; at += 3) {
        const state = walls[at + 2]!;
        if (state === WALL || generation === 0) visit(walls[at]!, walls[at + 1]!, state);
      }
    };
    const withWalls: LiveCells = { forEach, bounds: () => findBounds(forEach) };
    return new WalledWorld(
      start({ rule: makeHistoryRule(rule, "walls"), topology }, withWalls, generation),
    );
  };

class WalledWorld implements World {
  /** These count the hidden cells of the inner world, so any beyond its edges are left out. */
  private wallCount = 0;
  private superDeadCount = 0;

  constructor(private readonly inner: World) {
    inner.forEach((_x, _y, state) => {
      if (state === WALL) this.wallCount++;
      if (state === SUPER_DEAD) this.superDeadCount++;
    });
  }

  get generation(): number {
    return this.inner.generation;
  }

  get work(): number {
    return this.inner.work;
  }

  advance(limit: number): void {
    this.inner.advance(limit);
  }

  population(): number {
    const hidden = this.wallCount + (this.generation === 0 ? this.superDeadCount : 0);
    return this.inner.population() - hidden;
  }

  bounds(): Box | undefined {
    return findBounds((visit) => this.forEach(visit));
  }

  stateAt(x: number, y: number): number {
    return this.inner.stateAt(x, y) & 1;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    this.inner.forEach((x, y, state) => state === 1 && visit(x, y, state), within);
  }

  paint(box: Box, states: Raster): void {
    paintByCell(this, box, states);
  }

  countInto(into: DensityGrid): void {
    countByCell(this, into);
  }
}

function findBounds(forEach: LiveCells["forEach"]): Box | undefined {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  forEach((x, y) => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  });
  return left < right ? boxBetween(left, top, right, bottom) : undefined;
}
