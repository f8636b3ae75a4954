// Crops a pattern and adds others to it, for --crop and --add. Both work on quadtrees, so a pattern
// may be of any size. Every cell keeps the row and the column that its file gave it.
import {
  type Box,
  type Corners,
  isInside,
  moved,
  type Offset,
  type Point,
  scaled,
  union,
  vectorBetween,
} from "../core/geometry.js";
import { checkExact } from "../core/limits.js";
import { copyToBlocks } from "./builder.js";
import type { Cells } from "./cells.js";
import { boxOf, type Pattern, toOffset, toWorldBox, toWorldCell } from "./pattern.js";
import { buildTree, createNodeStore, padRoot, type Root, trimRoot } from "./tree-build.js";
import { BLOCK_LEVEL, TreeCells } from "./tree-cells.js";
import { cropRoot, mergeRoots, shiftRoot } from "./tree-edit.js";
import { PopulationCache } from "./tree-measure.js";

/** A result with no more blocks than this is kept as blocks, as a file of its cells would be. */
const MAX_LISTED_BLOCKS = 1 << 16;
const TOO_FAR_REMEDY = "Add the pattern nearer to the others.";

/** Cells to add, with the bottom-left corner of their bounds at `at`. They are not empty. */
export interface Piece {
  cells: Cells;
  at: Offset;
}

export function cropPattern(pattern: Pattern, corners: Corners): Pattern {
  const { rule, cells } = pattern;
  const box = toWorldBox(pattern, corners);
  const tree = buildTree(cells, rule.states, cells.anchor);
  const { root, level } = cropRoot(tree.store, tree, moved(box, scaled(cells.anchor, -1)));
  const cropped = new TreeCells(tree.store, root, level, cells.anchor);
  const walls = rule.walls?.filter((_, at, all) => {
    const first = at - (at % 3);
    return isInside(box, all[first]!, all[first + 1]!);
  });
  const rest = { ...pattern, rule: walls ? { ...rule, walls } : rule, isSoup: false };
  return withCells(rest, cropped, cropped.bounds());
}

/** `overlapping` lists the index of each piece that put a live cell on an earlier one. */
export function addToPattern(
  pattern: Pattern,
  pieces: Piece[],
): { pattern: Pattern; overlapping: number[] } {
  const { states } = pattern.rule;
  const layers = [
    { cells: pattern.cells, anchor: pattern.cells.anchor },
    ...pieces.map(({ cells, at }) => {
      const { x, y, height } = cells.bounds()!;
      const shift = vectorBetween({ x, y: y + height - 1 }, toWorldCell(pattern, at));
      return { cells, anchor: { x: cells.anchor.x + shift.x, y: cells.anchor.y + shift.y } };
    }),
  ];
  // Shifting a tree makes all its nodes anew, so the largest layer stays and the rest go to it.
  const { anchor } = layers.reduce((a, b) => (b.cells.population > a.cells.population ? b : a));
  const store = createNodeStore(states);
  const populations = new PopulationCache(store);
  const [first, ...added] = layers.map((layer) => {
    const shift = vectorBetween(anchor, layer.anchor);
    checkExact([shift.x, shift.y], TOO_FAR_REMEDY);
    return shiftRoot(store, buildTree(layer.cells, states, layer.cells.anchor, store), shift);
  });

  const overlapping: number[] = [];
  const count = ({ root }: Root) => populations.countExactly(root);
  const { root, level } = added.reduce((below, above, at) => {
    const merged = mergeRoots(store, below, above);
    if (count(merged) < count(below) + count(above)) overlapping.push(at);
    return merged;
  }, first!);
  const cells = new TreeCells(store, root, level, anchor);
  // The pattern's box may be larger than its cells, as a soup's or a table's is.
  const box = union(pattern.size.width > 0 ? boxOf(pattern) : undefined, cells.bounds());
  return { pattern: withCells(pattern, cells, box), overlapping };
}

/** Gives a pattern new cells and a new box, and moves it all so that the box starts at (0, 0). */
function withCells(pattern: Pattern, tree: TreeCells, box: Box | undefined): Pattern {
  const { rule, ownGridAt } = pattern;
  const { x, y, width, height } = box ?? { x: 0, y: 0, width: 0, height: 0 };
  const fromCorner = (point: Point) => vectorBetween({ x, y }, point);
  const anchor = fromCorner(tree.anchor);
  checkExact([anchor.x, anchor.y, width, height], TOO_FAR_REMEDY);

  const trimmed = trimRoot(tree.store, tree);
  // Only a root that is larger than a block can list its blocks.
  const { root, level } = trimmed.level > BLOCK_LEVEL ? trimmed : padRoot(tree.store, trimmed);
  const cells = new TreeCells(tree.store, root, level, anchor);
  const walls = rule.walls?.map((value, at) => value - [x, y, 0][at % 3]!);
  return {
    ...pattern,
    rule: walls ? { ...rule, walls } : rule,
    cells:
      cells.blockCount() > MAX_LISTED_BLOCKS ? cells : copyToBlocks(cells, rule.states, anchor),
    size: { width, height },
    corner: toOffset(pattern, { x, y: y + height - 1 }),
    ownGridAt: ownGridAt && fromCorner(ownGridAt),
  };
}
