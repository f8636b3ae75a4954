import { LifeError } from "../core/errors.js";
import type { Box, Size } from "../core/geometry.js";
import { countLive } from "../core/raster.js";
import { checkBoardSize } from "../core/limits.js";
import { counted } from "../core/text.js";
import { openAxes, type Universe, worldFromGrid } from "../engine/engines.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "../app/options/settings.js";
import type { BoundedGrid } from "../rules/bounded-grid.js";
import { fillsEmptySpace, type Rule } from "../rules/rule.js";
import { replacedGridWarning } from "../app/advice.js";
import { boardAround, boxOf, checkOffset, DEFAULT_BOARD, fitsOn, placed } from "./placement.js";
import type { Warn } from "./plan.js";

type Edges = NonNullable<Settings["edges"]>;

/** Where a pattern runs, as far as that is known before running it. */
export interface Space {
  /** While the board is still to be fitted, this is the open space that it is fitted from. */
  universe: Universe;
  /** Absent when it is to be fitted. */
  board?: Box;
  edges: Edges | "own";
}

export function spaceOf(pattern: Pattern, settings: Settings, warn: Warn): Space {
  checkOffset(pattern, settings.offset);
  const isReplaced = typeof settings.grid === "object" || settings.edges !== undefined;
  const space =
    pattern.ownGrid && !isReplaced
      ? ownSpace(pattern, pattern.ownGrid, settings, warn)
      : chosenSpace(pattern, settings);
  const warning =
    pattern.ownGrid && isReplaced && replacedGridWarning(pattern.ownGrid, space, settings);
  if (warning) warn(warning);
  if (fillsEmptySpace(pattern.rule)) {
    const open = openAxes(space.universe);
    if (open.x || open.y) {
      const problem = `rule ${pattern.rule.name} has B0, which would fill the open plane at once`;
      throw new LifeError("input", problem, "Give it a board: --grid N with --edges dead or wrap.");
    }
    warn(`rule ${pattern.rule.name} has B0: empty space comes alive, so the picture may flash`);
  }
  return space;
}

export function universeOn(rule: Rule, board: Box, edges: Edges): Universe {
  if (edges === "open") return { rule };
  const { width, height } = board;
  const grid: BoundedGrid = { shape: edges === "wrap" ? "torus" : "plane", width, height };
  return { rule, bounded: { grid, box: board } };
}

function chosenSpace(pattern: Pattern, settings: Settings): Space {
  const { rule } = pattern;
  const edges = settings.edges ?? (settings.seamless ? "open" : "dead");
  const board = chosenBoard(pattern, settings, edges);
  return { edges, board, universe: board ? universeOn(rule, board, edges) : { rule } };
}

function chosenBoard(
  pattern: Pattern,
  { grid, offset, seamless }: Settings,
  edges: Edges,
): Box | undefined {
  if (typeof grid === "object") return placed(pattern, grid, offset);
  if (pattern.format === "random" && edges === "wrap" && !offset) return boxOf(pattern);
  if (grid === "fit") return undefined;
  const { ownGrid } = pattern;
  if (ownGrid?.width && ownGrid.height && !(seamless && edges === "open")) {
    const own = ownBox(pattern, ownGrid, offset);
    if (fitsOn(own, pattern)) return own;
  }
  if (seamless) return undefined;
  const usual = boardAround(pattern, DEFAULT_BOARD, offset);
  if (fitsOn(usual, pattern)) return usual;
  // B0 cannot be run on the plane to fit it.
  return fillsEmptySpace(pattern.rule) ? placed(pattern, pattern.grid, offset) : undefined;
}

function ownSpace(pattern: Pattern, grid: BoundedGrid, { offset }: Settings, warn: Warn): Space {
  const box = ownBox(pattern, grid, offset);
  const universe = { rule: pattern.rule, bounded: { grid, box } };
  if (!fitsOn(box, pattern)) {
    const dropped = countLive(pattern.grid) - worldFromGrid(universe, pattern.grid).population();
    if (dropped > 0)
      warn(`dropped ${counted(dropped, "cell")} outside the file's own bounded grid`);
  }
  return { universe, board: grid.width && grid.height ? box : undefined, edges: "own" };
}

/** Along an unbounded side the box is the pattern's. */
function ownBox(pattern: Pattern, grid: BoundedGrid, offset: Settings["offset"]): Box {
  checkBoardSize(grid, "the rule's bounded grid is", "Replace it with --grid N, or --edges open.");
  const size: Size = {
    width: grid.width || pattern.grid.width,
    height: grid.height || pattern.grid.height,
  };
  const at = pattern.ownGridAt;
  if (!at || offset) return placed(pattern, size, offset);
  return { x: grid.width ? at.x : 0, y: grid.height ? at.y : 0, ...size };
}
