import type { Point, Size } from "../core/geometry.js";
import type { Rule } from "../rules/rule.js";
import { CellsBuilder } from "./builder.js";
import type { Cells } from "./cells.js";
import type { Pattern } from "./pattern.js";
import { EMPTY, isLeaf, LEAF_SIDE, type Quarters, type Square, Squares } from "./squares.js";
import { TreeCells } from "./tree-cells.js";

export interface Turn {
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
}

/** Turns clockwise and then mirrors. The box's bottom-left corner stays where it was. */
export function turned(pattern: Pattern, { rotate = 0, flip }: Turn): Pattern {
  if (rotate === 0 && !flip) return pattern;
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
  return { ...pattern, cells, size, ownGridAt: undefined };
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
  const old = tree.squares;
  const squares = new Squares(old.digits);
  const done = new Map([[EMPTY, EMPTY]]);

  function turnLeaf(leaf: Square): Square {
    old.visitLeaf(leaf, 0, 0, (oldX, oldY, state) => {
      const { x, y } = move(oldX, oldY, LEAF_SIDE - 1, LEAF_SIDE - 1);
      squares.draw(x, y, state);
    });
    return squares.drawnLeaf();
  }

  function turnNode(node: Square): Square {
    const quarters: Quarters = [EMPTY, EMPTY, EMPTY, EMPTY];
    for (let at = 0; at < 4; at++) {
      const { x, y } = move(at & 1, at >> 1, 1, 1);
      quarters[x + 2 * y] = turn(old.quarter(node, at));
    }
    return squares.join(...quarters);
  }

  function turn(square: Square): Square {
    if (!done.has(square)) done.set(square, isLeaf(square) ? turnLeaf(square) : turnNode(square));
    return done.get(square)!;
  }
  const anchor = move(tree.anchor.x, tree.anchor.y, width, height);
  return new TreeCells(squares, turn(tree.root), tree.level, anchor);
}
