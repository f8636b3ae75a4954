import type { CellVisitor, LiveCells } from "../cells/cells.js";
import type { DensityGrid } from "../cells/density-grid.js";
import { type Box, boxBetween } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { makeHistoryRule, SUPER_DEAD, WALL } from "../rules/history.js";
import { isNearestRule } from "../rules/nearest.js";
import {
  countByCell,
  type Engine,
  paintByCell,
  type World,
  type WorldStarter,
} from "../world/world.js";

/** `start` makes the world within, in which the walls are cells like any other. */
export const walledEngine =
  (start: WorldStarter): Engine =>
  ({ rule, topology }, cells, generation) => {
    const { walls } = rule;
    if (!walls || !isNearestRule(rule)) return undefined;
    const forEach = (visit: CellVisitor) => {
      cells.forEach(visit);
      for (let at = 0; at < walls.length; at += 3) {
        const state = walls[at + 2]!;
        if (state === WALL || generation === 0) visit(walls[at]!, walls[at + 1]!, state);
      }
    };
    const all: LiveCells = { forEach, bounds: () => boundsOf(forEach) };
    return new WalledWorld(
      start({ rule: makeHistoryRule(rule, "walls"), topology }, all, generation),
    );
  };

/** A LifeHistory pattern whose marks are not shown. Its walls still kill, and are hidden here. */
class WalledWorld implements World {
  /** Those within the world's edges. */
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
    return boundsOf((visit) => this.forEach(visit));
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

function boundsOf(forEach: LiveCells["forEach"]): Box | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  forEach((x, y) => {
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  });
  return left < right ? boxBetween(left, top, right, bottom) : undefined;
}
