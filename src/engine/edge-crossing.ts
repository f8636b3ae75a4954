import { CellList } from "../cells/cell-list.js";
import { boxBetween, encloses, grown } from "../core/geometry.js";
import { PLANE } from "../rules/topology.js";
import type { Universe } from "../world/universe.js";
import type { World } from "../world/world.js";
import { startWorld } from "./engines.js";

/** Whether the plane would next have a birth outside a world's edges. Only cells near them can cause one. */
export function wouldCrossEdge(world: World, { rule, topology }: Universe): boolean {
  if (topology.kind === "plane") return false;
  const { box } = topology;
  const inner = grown(box, -rule.range);
  if (encloses(inner, world.bounds() ?? inner)) return false;
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const near: [x: number, y: number, state: number][] = [];
  for (const side of [
    boxBetween(box.x, box.y, right, inner.y),
    boxBetween(box.x, inner.y + inner.height, right, bottom),
    boxBetween(box.x, box.y, inner.x, bottom),
    boxBetween(inner.x + inner.width, box.y, right, bottom),
  ])
    world.forEach((x, y, state) => near.push([x, y, state]), side);
  if (near.length === 0) return false;

  const list = new CellList(near.length);
  for (const cell of near) list.add(...cell);
  const plane = startWorld({ rule, topology: PLANE }, CellList.union([list]), world.generation);
  plane.advance(plane.generation + 1);
  return !encloses(box, plane.bounds() ?? box);
}
