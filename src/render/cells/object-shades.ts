// Colours live cells by the kind of object that they are in, for --shade objects.
import {
  cellsOf,
  forEachOnGrid,
  kindOf,
  OBJECT_KINDS,
  type PlacedCells,
} from "../../analysis/objects/object.js";
import { type Box, isInside } from "../../core/geometry.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { Plan } from "../../plan/model/plan.js";
import type { CheckpointLimits } from "../../plan/simulation/checkpoints.js";
import { type CensusSource, trackObjectsInView } from "../../plan/simulation/objects.js";
import type { Topology } from "../../rules/topology.js";
import type { ColourOptions } from "../colours/scheme.js";
import type { DistantHues } from "./distant-hues.js";

/** The shade's groups are the kinds of object, and then this one. */
const ACTIVE = OBJECT_KINDS.length;

export function startObjectShades(
  plan: Plan,
  { shade }: Pick<ColourOptions, "shade">,
  context: PlanContext,
  checkpoints: CheckpointLimits | undefined,
): ObjectShades | undefined {
  if (shade !== "objects") return undefined;
  const censusAt = trackObjectsInView(plan, "--shade objects", context, checkpoints);
  return new ObjectShades(censusAt, plan.topology);
}

export class ObjectShades {
  constructor(
    private readonly censusAt: CensusSource,
    private readonly topology: Topology,
  ) {}

  /** `colours` has a byte for each cell of the box, and `byKind` a colour for each group. */
  colourCells(generation: number, box: Box, byKind: number[], colours: Uint8Array): Promise<void> {
    return this.forEachCell(generation, box, (x, y, group) => {
      colours[y * box.width + x] = byKind[group]!;
    });
  }

  /** A square of many cells takes the hue of the liveliest, so that a lone glider still shows. */
  readonly huesFromAfar: DistantHues = async ({ generation }, { box, side, extent, counts }) => {
    const groups = new Uint8Array(counts.length);
    await this.forEachCell(generation, box, (x, y, group) => {
      const square = Math.floor(y / side) * extent.width + Math.floor(x / side);
      groups[square] = Math.max(groups[square]!, group);
    });
    return (square) => 1 + groups[square]!;
  };

  /** Visits the live cells in a box, by their places in it. */
  private async forEachCell(
    generation: number,
    box: Box,
    visit: (x: number, y: number, group: number) => void,
  ): Promise<void> {
    const visitAll = (placed: PlacedCells, group: number) =>
      forEachOnGrid(placed, this.topology, ({ x, y }) => {
        if (isInside(box, x, y)) visit(x - box.x, y - box.y, group);
      });
    const { objects, active } = await this.censusAt(generation);
    for (const object of objects)
      visitAll(cellsOf(object, generation), OBJECT_KINDS.indexOf(kindOf(object.type)));
    for (const cluster of active) visitAll(cluster, ACTIVE);
  }
}
