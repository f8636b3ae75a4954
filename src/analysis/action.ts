// Finds the box that a board needs in order to show a run's action, which is everything on the
// plane but the ships that are leaving. A box of all the cells would be mostly empty, since the
// gliders of a methuselah fly hundreds of cells while the rest stays small:
//
//     +-- the whole run ------------------------------+
//     | +-- trimmed -------+                          |
//     | | +- action -+     |                          |
//     | | |          | - - - - - - - - - - - > glider |
//     | | +----------+     |                          |
//     | +------------------+                          |
//     +-----------------------------------------------+
import { BLOCK_SIDE, columnMask } from "../cells/block-cells.js";
import { CellList } from "../cells/cell-list.js";
import type { BlockVisitor } from "../cells/cells.js";
import { lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, encloses, grown, isInside, union } from "../core/geometry.js";
import type { World } from "../world/world.js";
import type { WorkBudget } from "./common/work-budget.js";
import { ShipDetector } from "./ships/ship.js";
import { isFlotilla, type Split, splitOffShips } from "./ships/split.js";

/** The action is measured once in this many generations. */
const SAMPLE_INTERVAL = 4;
/** Between two samples the action can grow by a cell a generation, so it needs this margin. */
export const ACTION_MARGIN = SAMPLE_INTERVAL - 1;
/** Ships that never get more than this many cells from the action stay in the picture. */
const MAX_KEPT_DISTANCE = 32;
/** Ships that go further are seen flying off for this many cells. */
const TRIMMED_DISTANCE = 12;
/**
 * The depth, in cells, of the rim of the core that a sample looks at. The core seldom draws back by
 * this much between two samples.
 */
const RIM_DEPTH = 24;

export class ActionTracker {
  /** The box of the action in all the samples so far. */
  private action: Box | undefined;
  /** `Split.inside` at the latest sample. */
  private lastInside: Box | undefined;
  private readonly detector: ShipDetector;
  /** If the pattern is nothing but a spaceship, that ship is the action and is kept in view. */
  private readonly isShip: boolean;

  constructor(start: World, budget: WorkBudget) {
    this.detector = new ShipDetector(budget);
    this.isShip = isFlotilla(splitOffShips(start, this.detector));
    this.action = start.bounds();
  }

  /** Call this after every step, with the world's bounds. */
  sample(world: World, bounds: Box | undefined): void {
    if (!bounds || (this.action && encloses(this.action, bounds))) return;
    if (this.isShip) {
      this.action = union(this.action, bounds);
    } else if (world.generation % SAMPLE_INTERVAL === 0) {
      const { core, inside } = this.splitRim(world) ?? splitOffShips(world, this.detector);
      this.lastInside = inside;
      this.action = union(this.action, core.bounds());
    }
  }

  /** Cuts back `whole`, the box of the entire run, on each side where ships have flown far. */
  trim(whole: Box): Box {
    const action = this.action ?? whole;
    const kept = (distance: number) => (distance > MAX_KEPT_DISTANCE ? TRIMMED_DISTANCE : distance);
    const right = action.x + action.width;
    const bottom = action.y + action.height;
    return boxBetween(
      action.x - kept(action.x - whole.x),
      action.y - kept(action.y - whole.y),
      right + kept(whole.x + whole.width - right),
      bottom + kept(whole.y + whole.height - bottom),
    );
  }

  /**
   * A shortcut for a large world. Only the outermost cells decide the core's box, so those that
   * were well inside it last time are left out. The box is right as long as what remains still
   * reaches past the hole on every side. If it does not, the result is undefined.
   */
  private splitRim(world: World): Split | undefined {
    const hole = this.lastInside && grown(this.lastInside, -RIM_DEPTH);
    if (!hole || hole.width <= 0 || hole.height <= 0) return undefined;
    const split = splitOffShips(world, this.detector, listCellsOutside(world, hole));
    return split.inside && encloses(split.inside, grown(hole, 1)) ? split : undefined;
  }
}

/**
 * Lists the cells outside `hole`, a block at a time if the world allows. They must come in the
 * order of `World.forEach`, which decides ties. The engines that step visit their blocks in it.
 */
function listCellsOutside(world: World, hole: Box): CellList {
  const list = new CellList(world.population());
  const holeBottom = hole.y + hole.height;
  const addBlock: BlockVisitor = (left, top, words, index) => {
    const holeColumns = columnMask(hole, left);
    const isAllInHole = holeColumns === -1 && top >= hole.y && top + BLOCK_SIDE <= holeBottom;
    if (isAllInHole) return;
    for (let y = top; y < top + BLOCK_SIDE; y++) {
      let bits = words[index + y - top]! & (y >= hole.y && y < holeBottom ? ~holeColumns : -1);
      for (; bits !== 0; bits &= bits - 1) list.add(left + lowestBit(bits), y, 1);
    }
  };
  if (!world.forEachBlock?.(addBlock)) {
    world.forEach((x, y, state) => {
      if (!isInside(hole, x, y)) list.add(x, y, state);
    });
  }
  return list;
}
