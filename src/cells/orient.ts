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

/** Turns clockwise and then mirrors. The box's bottom-left corner stays where it was. */
export function orientPattern(pattern: Pattern, { rotate = 0, flip }: Orientation): Pattern {
  if (rotate === 0 && !flip) return pattern;
  if (pattern.rule.isHexagonal && (flip || rotate !== 180))
    return mirroredHexagons(pattern, { rotate, flip });
  const swapsAxes = rotate % 180 !== 0;
  const mirrorsX = (rotate === 90 || rotate === 180) !== (flip === "horizontal");
  const mirrorsY = (rotate === 180 || rotate === 270) !== (flip === "vertical");
  const { width, height } = pattern.size;
  const size = swapsAxes ? { width: height, height: width } : pattern.size;

  /** Turns a point within a box from (0, 0) to (right, bottom), as that box is after the turn. */
  const move: Move = (oldX, oldY, right, bottom) => {
    const x = swapsAxes ? oldY : oldX;
    const y = swapsAxes ? oldX : oldY;
    return { x: mirrorsX ? right - x : x, y: mirrorsY ? bottom - y : y };
  };
  const { cells: old, rule } = pattern;
  const cells =
    old instanceof TreeCells ? turnedTree(old, move, size) : turnedList(old, rule, move, size);
  const wallAt = (x: number, y: number) => move(x, y, size.width - 1, size.height - 1);
  return { ...pattern, rule: withWallsMoved(rule, wallAt), cells, size, ownGridAt: undefined };
}

/** As they are drawn. Mirroring the squares that they are kept as would give them other neighbours. */
function mirroredHexagons(pattern: Pattern, { rotate, flip }: Orientation): Pattern {
  if (rotate === 90 || rotate === 270) {
    const problem = "hexagons do not fit their grid after a quarter turn";
    throw new LifeError("usage", problem, "Use --rotate 180 or --flip.");
  }
  const { cells: old, rule } = pattern;
  checkListable(old.population, "Leave out --flip.");
  const keepsRows = (flip === "horizontal") !== (rotate === 180);
  const mirrored = (x: number, y: number) => (keepsRows ? { x: y - x, y } : { x: x - y, y: -y });
  const all = turnedList(old, rule, mirrored, pattern.size);
  const { x: left = 0, y: top = 0, width = 0, height = 0 } = all.bounds() ?? {};
  const move = (x: number, y: number) => vectorBetween({ x: left, y: top }, mirrored(x, y));
  const [cells, size] = [turnedList(old, rule, move, pattern.size), { width, height }];
  return { ...pattern, rule: withWallsMoved(rule, move), cells, size, ownGridAt: undefined };
}

function withWallsMoved(rule: Rule, move: (x: number, y: number) => Point): Rule {
  const { walls } = rule;
  if (!walls) return rule;
  const moved: number[] = [];
  for (let at = 0; at < walls.length; at += 3) {
    const { x, y } = move(walls[at]!, walls[at + 1]!);
    moved.push(x, y, walls[at + 2]!);
  }
  return { ...rule, walls: moved };
}

type Move = (x: number, y: number, right: number, bottom: number) => Point;

function turnedList(cells: Cells, { states }: Rule, move: Move, { width, height }: Size): Cells {
  const builder = new CellsBuilder(states);
  cells.forEach((oldX, oldY, state) => {
    const { x, y } = move(oldX, oldY, width - 1, height - 1);
    builder.add(x, y, 1, state);
  });
  return builder.build();
}

/** Each different square is turned once. */
function turnedTree(tree: TreeCells, move: Move, { width, height }: Size): Cells {
  const old = tree.store;
  const squares = new NodeStore(old.digits);
  const done = new Map([[EMPTY, EMPTY]]);

  function turnLeaf(leaf: NodeId): NodeId {
    old.visitLeaf(leaf, 0, 0, (oldX, oldY, state) => {
      const { x, y } = move(oldX, oldY, LEAF_SIDE - 1, LEAF_SIDE - 1);
      squares.drawCell(x, y, state);
    });
    return squares.finishLeaf();
  }

  function turnNode(node: NodeId): NodeId {
    const quarters: Quadrants = [EMPTY, EMPTY, EMPTY, EMPTY];
    for (let at = 0; at < 4; at++) {
      const { x, y } = move(at & 1, at >> 1, 1, 1);
      quarters[x + 2 * y] = turn(old.quadrant(node, at));
    }
    return squares.join(...quarters);
  }

  function turn(square: NodeId): NodeId {
    if (!done.has(square)) done.set(square, isLeaf(square) ? turnLeaf(square) : turnNode(square));
    return done.get(square)!;
  }
  const anchor = move(tree.anchor.x, tree.anchor.y, width, height);
  return new TreeCells(squares, turn(tree.root), tree.level, anchor);
}
