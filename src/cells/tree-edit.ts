// Crops, shifts and merges quadtrees that lie in one store. Each operation remembers its result for
// the nodes that it has met, so it costs by the different nodes and not by the cells.
import { clamp } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";
import {
  EMPTY,
  isLeaf,
  LEAF_LEVEL,
  LEAF_SIDE,
  type NodeId,
  type NodeStore,
  type Quadrants,
  SIDES,
} from "./node-store.js";
import { padRoot, type Root, trimRoot } from "./tree-build.js";

/** Keeps only the cells in a box, which counts from the root's centre. */
export function cropRoot(store: NodeStore, tree: Root, box: Box): Root {
  const cache = new Map<string, NodeId>();

  /** The edges are the box's left, top, right and bottom, counted from the node's centre. */
  function crop(node: NodeId, half: number, exactEdges: number[]): NodeId {
    const edges = exactEdges.map((edge) => clamp(edge, -half, half));
    const [left, top, right, bottom] = edges as [number, number, number, number];
    if (node === EMPTY || left === right || top === bottom) return EMPTY;
    if (Math.min(-left, -top, right, bottom) === half) return node;
    if (isLeaf(node)) {
      store.visitLeaf(node, -half, -half, (x, y, state) => {
        if (x >= left && x < right && y >= top && y < bottom)
          store.drawCell(x + half, y + half, state);
      });
      return store.finishLeaf();
    }
    return remember(cache, `${node} ${edges.join()}`, () =>
      joinEach(store, (at) => {
        const x = at & 1 ? half / 2 : -half / 2;
        const y = at & 2 ? half / 2 : -half / 2;
        return crop(store.quadrant(node, at), half / 2, [left - x, top - y, right - x, bottom - y]);
      }),
    );
  }

  const { root, level } = trimRoot(store, tree);
  const edges = [box.x, box.y, box.x + box.width, box.y + box.height];
  return { root: crop(root, SIDES[level - 1]!, edges), level };
}

/**
 * Moves the cells by any distance. A node of the result is a window on four nodes of the original,
 * which is as large as one of them. Its quadrants are windows on their quadrants, and so on down:
 *
 *   +---+---+
 *   | +-|-+ |
 *   +-|-+-|-+
 *   | +-|-+ |
 *   +---+---+
 */
export function shiftRoot(store: NodeStore, tree: Root, by: Point): Root {
  const trimmed = trimRoot(store, tree);
  const reach = Math.max(Math.abs(by.x), Math.abs(by.y)) + SIDES[trimmed.level - 1]!;
  const level = SIDES.findIndex((side) => side >= reach) + 1;
  const { root } = padToLevel(store, trimmed, level + 1);
  // The top left of the largest window. Its low bits give that of each smaller window.
  const [x, y] = [by.x, by.y].map((length) => BigInt(SIDES[level - 1]!) - BigInt(length));
  const cache = new Map<string, NodeId>();

  function cutWindow(nodes: Quadrants, nodeLevel: number): NodeId {
    const left = BigInt.asUintN(nodeLevel, x!);
    const top = BigInt.asUintN(nodeLevel, y!);
    if (left + top === 0n || nodes.every((node) => node === EMPTY)) return nodes[0];
    return remember(cache, nodes.join(), () => {
      if (nodeLevel === LEAF_LEVEL) return cutLeaf(store, nodes, Number(left), Number(top));
      // The quadrants of the four nodes make a grid of 4x4.
      const childAt = (column: number, row: number) =>
        store.quadrant(nodes[(column >> 1) + (row & 2)]!, (column & 1) + 2 * (row & 1));
      const firstColumn = Number(left >> BigInt(nodeLevel - 1));
      const firstRow = Number(top >> BigInt(nodeLevel - 1));
      return joinEach(store, (at) => {
        const column = firstColumn + (at & 1);
        const row = firstRow + (at >> 1);
        const children = listQuadrants((each) => childAt(column + (each & 1), row + (each >> 1)));
        return cutWindow(children, nodeLevel - 1);
      });
    });
  }

  const quadrants = listQuadrants((at) => store.quadrant(root, at));
  return { root: cutWindow(quadrants, level), level };
}

function cutLeaf(store: NodeStore, leaves: Quadrants, left: number, top: number): NodeId {
  leaves.forEach((leaf, at) => {
    if (leaf === EMPTY) return;
    const corner = { x: (at & 1) * LEAF_SIDE - left, y: (at >> 1) * LEAF_SIDE - top };
    store.visitLeaf(leaf, corner.x, corner.y, (x, y, state) => {
      if (x >= 0 && x < LEAF_SIDE && y >= 0 && y < LEAF_SIDE) store.drawCell(x, y, state);
    });
  });
  return store.finishLeaf();
}

/** Lays one tree's live cells over another's. Both have the same centre. */
export function mergeRoots(store: NodeStore, lower: Root, upper: Root): Root {
  const cache = new Map<string, NodeId>();

  function merge(below: NodeId, above: NodeId): NodeId {
    if (below === EMPTY || above === EMPTY) return below || above;
    return remember(cache, `${below} ${above}`, () => {
      if (!isLeaf(below))
        return joinEach(store, (at) => merge(store.quadrant(below, at), store.quadrant(above, at)));
      store.visitLeaf(above, 0, 0, (x, y, state) => store.drawCell(x, y, state));
      store.visitLeaf(below, 0, 0, (x, y, state) => {
        if (store.stateAt(above, x, y) === 0) store.drawCell(x, y, state);
      });
      return store.finishLeaf();
    });
  }

  const level = Math.max(lower.level, upper.level);
  const root = merge(padToLevel(store, lower, level).root, padToLevel(store, upper, level).root);
  return { root, level };
}

function padToLevel(store: NodeStore, tree: Root, level: number): Root {
  while (tree.level < level) tree = padRoot(store, tree);
  return tree;
}

function listQuadrants(quadrantAt: (at: number) => NodeId): Quadrants {
  return [quadrantAt(0), quadrantAt(1), quadrantAt(2), quadrantAt(3)];
}

function joinEach(store: NodeStore, quadrantAt: (at: number) => NodeId): NodeId {
  return store.join(...listQuadrants(quadrantAt));
}

function remember(cache: Map<string, NodeId>, key: string, make: () => NodeId): NodeId {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}
