// The part of a film that shows one run's cells.
import type { Box } from "../core/geometry.js";
import type { BoardCamera } from "../plan/model/camera.js";
import type { PlanContext } from "../plan/model/context.js";
import type { FramePlan, Plan } from "../plan/model/plan.js";
import type { LensOptions } from "./cells/lens.js";
import { takeOfPixels, takeOfTiles } from "./cells/takes.js";
import type { BlendTable } from "./colours/blend-table.js";
import type { CellColours } from "./colours/palette.js";
import type { Layer } from "./film/film.js";
import type { Page } from "./page/page.js";

/** Starts the world, and gives what draws each shot in turn. */
export type Scene = () => (
  shot: FramePlan,
) => Promise<{ layer: Layer; population: () => number | bigint; hasCells: () => boolean }>;

export function tileScene(
  plan: Plan,
  camera: BoardCamera,
  box: Box,
  { tileSide, line }: NonNullable<Page["tiles"]>,
  colours: CellColours,
  context: PlanContext,
): Scene {
  return () => {
    const take = takeOfTiles(plan, camera, colours, context);
    return async (shot) => {
      const { raster: tiles, ...counts } = await take(shot);
      const { view } = shot;
      const scroll = {
        x: Math.floor(view.scroll.x * tileSide),
        y: Math.floor(view.scroll.y * tileSide),
      };
      return { layer: { kind: "tiles", box, tiles, tileSide, line, scroll }, ...counts };
    };
  };
}

export function lensScene(
  plan: Plan,
  box: Box,
  blends: BlendTable,
  options: LensOptions,
  context: PlanContext,
): Scene {
  return () => {
    const take = takeOfPixels(plan, box, blends, options, context);
    return async (shot) => {
      const { raster, shapes, ...counts } = await take(shot);
      const layer: Layer = { kind: "pixels", box, pixels: raster.bytes, shapes };
      return { layer, ...counts };
    };
  };
}
