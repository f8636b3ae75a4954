import { BLOCK_SIDE, columnMask } from "../cells/block-cells.js";
import { CellList } from "../cells/cell-list.js";
import type { BlockVisitor } from "../cells/cells.js";
import { lowestBit } from "../core/arithmetic.js";
import { type Box, boxBetween, encloses, grown, isInside, union } from "../core/geometry.js";
import type { World } from "../world/world.js";
import type { WorkBudget } from "./common/work-budget.js";
import { ShipDetector } from "./ships/ship.js";
import { isFlotilla, splitOffShips } from "./ships/split.js";

const LOOK_EVERY = 4;
/**
 * The action can grow by a cell in each generation between two looks, so it needs this much room.
 */
export const ACTION_MARGIN = LOOK_EVERY - 1;
/** Ships that get no further than this from the action stay in the picture. */
const NEAR = 32;
/** Other ships are seen flying off for this many cells. */
const RUNWAY = 12;
/** Between two looks, the action seldom draws back by this many cells. */
const OUTSKIRTS = 24;

/** Finds the box of a run's action: everything on the plane but the ships that are leaving. */
export class ActionTracker {
  private action: Box | undefined;
  private inside: Box | undefined;
  private readonly spotter: ShipDetector;
  /** The pattern is nothing but a spaceship, so that is the action and is kept in view. */
  private readonly isShip: boolean;

  constructor(start: World, effort: WorkBudget) {
    this.spotter = new ShipDetector(effort);
    this.isShip = isFlotilla(splitOffShips(start, this.spotter));
    this.action = start.bounds();
  }

  sample(world: World, bounds: Box | undefined): void {
    if (!bounds || (this.action && encloses(this.action, bounds))) return;
    if (this.isShip) this.action = union(this.action, bounds);
    else if (world.generation % LOOK_EVERY === 0) {
      this.action = union(this.action, this.boxOfCore(world));
    }
  }

  /** Cuts `whole`, the box of the entire run, back on each side where ships have flown far. */
  trim(whole: Box): Box {
    const action = this.action ?? whole;
    const beyond = (distance: number) => (distance > NEAR ? RUNWAY : distance);
    const [right, bottom] = [action.x + action.width, action.y + action.height];
    return boxBetween(
      action.x - beyond(action.x - whole.x),
      action.y - beyond(action.y - whole.y),
      right + beyond(whole.x + whole.width - right),
      bottom + beyond(whole.y + whole.height - bottom),
    );
  }

  /** Only the outermost cells decide it. So those well inside are left out, unless the rest fall short. */
  private boxOfCore(world: World): Box | undefined {
    const middle = this.inside && grown(this.inside, -OUTSKIRTS);
    const mayLeaveOut = middle && middle.width > 0 && middle.height > 0;
    let split = mayLeaveOut && splitOffShips(world, this.spotter, listAround(world, middle));
    if (!split || !split.inside || !encloses(split.inside, grown(middle!, 1)))
      split = splitOffShips(world, this.spotter);
    this.inside = split.inside;
    return split.core.bounds();
  }
}

/** In the order of `World.forEach`, which the engines that step keep for their blocks. */
function listAround(world: World, hole: Box): CellList {
  const list = new CellList(world.population());
  const addBlock: BlockVisitor = (x, top, words, index) => {
    const inHole = columnMask(hole, x);
    if (inHole === -1 && top >= hole.y && top + BLOCK_SIDE <= hole.y + hole.height) return;
    for (let y = top; y < top + BLOCK_SIDE; y++) {
      let bits = words[index + y - top]! & (y >= hole.y && y < hole.y + hole.height ? ~inHole : -1);
      for (; bits !== 0; bits &= bits - 1) list.add(x + lowestBit(bits), y, 1);
    }
  };
  if (!world.forEachBlock?.(addBlock))
    world.forEach((x, y, state) => isInside(hole, x, y) || list.add(x, y, state));
  return list;
}
