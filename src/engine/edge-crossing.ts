import { CellList } from "../cells/cell-list.js";
import { boxBetween, encloses, grown } from "../core/geometry.js";
import { PLANE } from "../rules/topology.js";
import type { Universe } from "../world/universe.js";
import type { World } from "../world/world.js";
import { startWorld } from "./engines.js";

/**
 * Whether a bounded world's next step would give birth to a cell beyond its edges, if it ran on the
 * plane instead. Only cells within the rule's range of an edge can cause that, so it steps just
 * those.
 */
export function wouldCrossEdge(world: World, { rule, topology }: Universe): boolean {
  if (topology.kind === "plane") return false;
  const { box } = topology;
  const inner = grown(box, -rule.range);
  if (encloses(inner, world.bounds() ?? inner)) return false;
  const right = box.x + box.width;
  const bottom = box.y + box.height;
  const nearEdges: [x: number, y: number, state: number][] = [];
  const sides = [
    boxBetween(box.x, box.y, right, inner.y),
    boxBetween(box.x, inner.y + inner.height, right, bottom),
    boxBetween(box.x, box.y, inner.x, bottom),
    boxBetween(inner.x + inner.width, box.y, right, bottom),
  ];
  for (const side of sides) world.forEach((x, y, state) => nearEdges.push([x, y, state]), side);
  if (nearEdges.length === 0) return false;

  const list = new CellList(nearEdges.length);
  for (const cell of nearEdges) list.add(...cell);
  // The sides overlap at the corners, and `union` drops the cells that are listed twice.
  const plane = startWorld({ rule, topology: PLANE }, CellList.union([list]), world.generation);
  plane.advance(plane.generation + 1);
  return !encloses(box, plane.bounds() ?? box);
}
