// Rotates and flips a pattern, for --rotate and --flip.
import { LifeError } from "../core/errors.js";
import { type Point, type Size, vectorBetween } from "../core/geometry.js";
import { checkListable } from "../core/limits.js";
import type { Rule } from "../rules/rule.js";
import { CellsBuilder } from "./builder.js";
import type { Cells } from "./cells.js";
import { EMPTY, isLeaf, LEAF_SIDE, type NodeId, NodeStore, type Quadrants } from "./node-store.js";
import type { Pattern } from "./pattern.js";
import { TreeCells } from "./tree-cells.js";

export interface Orientation {
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
}

/** Maps a point of a box to its new position. The new box goes from (0, 0) to (right, bottom). */
type Transform = (x: number, y: number, right: number, bottom: number) => Point;

/** Rotates clockwise and then flips. The bottom-left corner of the pattern's box stays put. */
export function orientPattern(pattern: Pattern, { rotate = 0, flip }: Orientation): Pattern {
  if (rotate === 0 && !flip) return pattern;
  if (pattern.rule.isHexagonal && (flip || rotate !== 180))
    return flipHexagons(pattern, { rotate, flip });
  const swapsAxes = rotate % 180 !== 0;
  const mirrorsX = (rotate === 90 || rotate === 180) !== (flip === "horizontal");
  const mirrorsY = (rotate === 180 || rotate === 270) !== (flip === "vertical");
  const { width, height } = pattern.size;
  const size = swapsAxes ? { width: height, height: width } : pattern.size;

  const transform: Transform = (oldX, oldY, right, bottom) => {
    const x = swapsAxes ? oldY : oldX;
    const y = swapsAxes ? oldX : oldY;
    return { x: mirrorsX ? right - x : x, y: mirrorsY ? bottom - y : y };
  };
  const { cells: old, rule } = pattern;
  const cells =
    old instanceof TreeCells
      ? transformTree(old, transform, size)
      : transformCells(old, rule, transform, size);
  const transformWall = (x: number, y: number) => transform(x, y, size.width - 1, size.height - 1);
  return {
    ...pattern,
    rule: transformWalls(rule, transformWall),
    cells,
    size,
    ownGridAt: undefined,
  };
}

/**
 * Flips a hexagonal pattern as it is drawn. Hexagons are stored on a sheared square grid, and
 * flipping that grid would give the cells different neighbours.
 */
function flipHexagons(pattern: Pattern, { rotate, flip }: Orientation): Pattern {
  if (rotate === 90 || rotate === 270) {
    const problem = "hexagons do not fit their grid after a quarter turn";
    throw new LifeError("usage", problem, "Use --rotate 180 or --flip.");
  }
  const { cells: old, rule } = pattern;
  checkListable(old.population, "Leave out --flip.");
  const keepsRows = (flip === "horizontal") !== (rotate === 180);
  const mirror = (x: number, y: number) => (keepsRows ? { x: y - x, y } : { x: x - y, y: -y });
  const unaligned = transformCells(old, rule, mirror, pattern.size);
  const { x: left = 0, y: top = 0, width = 0, height = 0 } = unaligned.bounds() ?? {};
  const transform = (x: number, y: number) => vectorBetween({ x: left, y: top }, mirror(x, y));
  const cells = transformCells(old, rule, transform, pattern.size);
  const size = { width, height };
  return { ...pattern, rule: transformWalls(rule, transform), cells, size, ownGridAt: undefined };
}

function transformWalls(rule: Rule, transform: (x: number, y: number) => Point): Rule {
  const { walls } = rule;
  if (!walls) return rule;
  const moved: number[] = [];
  for (let at = 0; at < walls.length; at += 3) {
    const { x, y } = transform(walls[at]!, walls[at + 1]!);
    moved.push(x, y, walls[at + 2]!);
  }
  return { ...rule, walls: moved };
}

function transformCells(
  cells: Cells,
  { states }: Rule,
  transform: Transform,
  { width, height }: Size,
): Cells {
  const builder = new CellsBuilder(states);
  cells.forEach((oldX, oldY, state) => {
    const { x, y } = transform(oldX, oldY, width - 1, height - 1);
    builder.add(x, y, 1, state);
  });
  return builder.build();
}

/** Transforms each distinct node once, however often it occurs in the tree. */
function transformTree(tree: TreeCells, transform: Transform, { width, height }: Size): Cells {
  const old = tree.store;
  const store = new NodeStore(old.bitPlanes);
  const cache = new Map([[EMPTY, EMPTY]]);

  function transformLeaf(leaf: NodeId): NodeId {
    old.visitLeaf(leaf, 0, 0, (oldX, oldY, state) => {
      const { x, y } = transform(oldX, oldY, LEAF_SIDE - 1, LEAF_SIDE - 1);
      store.drawCell(x, y, state);
    });
    return store.finishLeaf();
  }

  function transformBranch(node: NodeId): NodeId {
    const quadrants: Quadrants = [EMPTY, EMPTY, EMPTY, EMPTY];
    for (let at = 0; at < 4; at++) {
      const { x, y } = transform(at & 1, at >> 1, 1, 1);
      quadrants[x + 2 * y] = transformCached(old.quadrant(node, at));
    }
    return store.join(...quadrants);
  }

  function transformCached(node: NodeId): NodeId {
    if (!cache.has(node))
      cache.set(node, isLeaf(node) ? transformLeaf(node) : transformBranch(node));
    return cache.get(node)!;
  }
  const anchor = transform(tree.anchor.x, tree.anchor.y, width, height);
  return new TreeCells(store, transformCached(tree.root), tree.level, anchor);
}
