import { type BoardCamera, isStanding } from "../plan/camera.js";
import type { PlanContext } from "../plan/context.js";
import { type Plan, type Shot, shotsOf, viewSizeOf } from "../plan/plan.js";
import { shotCount } from "../plan/span.js";
import { canvasAround, canvasFor } from "./canvas.js";
import type { Film, Frame, Layer } from "./film.js";
import type { TextPlace } from "./typeface.js";
import { Label } from "./label.js";
import { labelText } from "./label-text.js";
import { type Layout, layoutOf, type LayoutOptions } from "./layout.js";
import { type ColourOptions, DEAD, lensPaletteOf, paletteOf } from "./palette.js";
import { takeOfPixels, takeOfTiles } from "./takes.js";

export interface FilmOptions {
  layout: Omit<LayoutOptions, "hasLabel">;
  colours: ColourOptions;
  /** A template, or undefined for no label. */
  label: string | undefined;
}

export function layoutOptionsOf({ layout, label }: FilmOptions): LayoutOptions {
  return { ...layout, hasLabel: label !== undefined };
}

/** The part of a film that shows the cells. */
interface Scene extends Pick<Film, "size" | "palette" | "hasStandingTiles"> {
  label?: TextPlace;
  /** Starts the world, and gives what draws each shot in turn. */
  start(): (shot: Shot) => Promise<{ layer: Layer; population: () => number | bigint }>;
}

/**
 * Lays the picture out at once. The world is run, and each frame drawn, only as the frames are
 * taken.
 */
export function filmOf(plan: Plan, options: FilmOptions, context: PlanContext): Film {
  const { pattern, camera, span } = plan;
  const { label: template, colours } = options;
  const layoutOptions = layoutOptionsOf(options);
  const layout = camera.kind === "free" ? undefined : layoutOf(viewSizeOf(plan), layoutOptions);
  const scene =
    camera.kind !== "free" && layout
      ? tileScene(plan, camera, layout, colours, context)
      : lensScene(plan, layoutOptions, colours, context);
  const { size, palette, hasStandingTiles } = scene;

  async function* frames(): AsyncGenerator<Frame> {
    const draw = scene.start();
    const label = scene.label && new Label(scene.label, size.width, palette.inks);
    for (const shot of shotsOf(plan)) {
      const { layer, population } = await draw(shot);
      const layers = [layer];
      if (label)
        layers.push(label.draw(labelText(template!, pattern.name, shot.generation, population)));
      yield { layers, endsAt: shot.endsAt };
    }
  }
  // The background shows around a label's letters, and beyond the end of a world.
  const movesOnBackground =
    layoutOptions.hasLabel || (camera.kind === "free" && plan.topology.kind === "bounded");
  return {
    size,
    palette,
    count: shotCount(span),
    timing: plan.timing,
    frames: { [Symbol.asyncIterator]: frames },
    hasStandingTiles,
    canTurnClear:
      palette.clear === DEAD || (movesOnBackground && palette.clear === palette.background),
  };
}

function tileScene(
  plan: Plan,
  camera: BoardCamera,
  { size, label, tileSide, line, tileBox }: Layout,
  colours: ColourOptions,
  context: PlanContext,
): Scene {
  const { states } = plan.pattern.rule;
  const palette = paletteOf(colours, { tileSide, hasLabel: label !== undefined, states });
  const start: Scene["start"] = () => {
    const take = takeOfTiles(plan, camera, palette, context);
    return async (shot) => {
      const { raster: tiles, population } = await take(shot);
      const { view } = shot;
      const scroll = {
        x: Math.floor(view.scroll.x * tileSide),
        y: Math.floor(view.scroll.y * tileSide),
      };
      const layer: Layer = { kind: "tiles", box: tileBox, tiles, tileSide, line, scroll };
      return { layer, population };
    };
  };
  return { size, label, palette, hasStandingTiles: isStanding(camera), start };
}

function lensScene(
  plan: Plan,
  options: LayoutOptions,
  colours: ColourOptions,
  context: PlanContext,
): Scene {
  const { camera } = plan;
  const { tileSide, hasLines, hasLabel, canvas, longerSide } = options;
  const view = viewSizeOf(plan);
  const isSizedByTiles =
    tileSide &&
    !canvas &&
    !longerSide &&
    camera.kind === "free" &&
    !camera.isExact &&
    isStanding(camera);
  const { size, viewport, label } = isSizedByTiles
    ? canvasAround(view, tileSide, options)
    : canvasFor(view, options);
  const { palette, blends } = lensPaletteOf(colours, hasLabel);
  const mayDiffer = { ...viewport, x: 0, y: 0 };
  const start: Scene["start"] = () => {
    const lens = { hasLines, tileSide, trail: colours.trail ?? 0 };
    const take = takeOfPixels(plan, viewport, blends, lens, context);
    return async (shot) => {
      const { raster, shapes, population } = await take(shot);
      const layer: Layer = {
        kind: "pixels",
        box: viewport,
        pixels: raster.bytes,
        mayDiffer,
        shapes,
      };
      return { layer, population };
    };
  };
  return { size, label, palette, hasStandingTiles: false, start };
}
