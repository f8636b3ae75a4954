// A run's cells as palette indices, shot by shot. Films and the terminal both draw from these.
import type { Size } from "../../core/geometry.js";
import { countNonZero, type Raster } from "../../core/raster.js";
import { type BoardCamera, viewAt } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import type { FramePlan, Plan } from "../../plan/model/plan.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { countExactPopulation } from "../../world/world.js";
import type { BlendTable } from "../colours/blend-table.js";
import type { CellColours } from "../colours/palette.js";
import type { TileGrid } from "../film/shapes.js";
import { Lens, type LensOptions } from "./lens.js";
import { Shading } from "./shading.js";

/** Shots must come in order. What it gives is valid until the next. */
export type Take<More = unknown> = (
  shot: FramePlan,
) => Promise<{ raster: Raster; population: () => number | bigint; hasCells: () => boolean } & More>;

/** An index for each cell of the board. */
export function takeOfTiles(
  plan: Plan,
  camera: BoardCamera,
  colours: CellColours,
  context: PlanContext,
): Take {
  const shading = new Shading(new Simulation(plan, context), colours);
  return async ({ generation }) => {
    const { states, tiles } = await shading.at(generation, (each) => viewAt(camera, each).box);
    const population = () => countNonZero(states);
    return { raster: tiles, population, hasCells: () => population() > 0 };
  };
}

/** An index for each pixel of `size`. The population is the whole world's. */
export function takeOfPixels(
  plan: Plan,
  size: Size,
  blends: BlendTable,
  options: LensOptions,
  context: PlanContext,
): Take<{ shapes: () => TileGrid }> {
  const lens = new Lens(plan, size, blends, options, context);
  return async (shot) => {
    const picture = await lens.at(shot);
    const world = await lens.simulation.worldAt(shot.generation);
    return { ...picture, population: () => countExactPopulation(world) };
  };
}
