import type { Point } from "../core/geometry.js";
import type { Grid } from "../core/raster.js";
import type { Settings } from "../app/options/settings.js";
import { frameCount, type Plan, type Warn } from "../plan/plan.js";
import type { BoardTick } from "../plan/simulation.js";
import { Label, type Lettering } from "./label.js";
import { labelTemplate, labelText, slotWarnings } from "./label-text.js";
import { type Layout, layoutOf, oversizeWarning } from "./layout.js";
import { type Palette, paletteOf } from "./palette.js";
import { fadeSteps, Shading } from "./shading.js";

/** Cells with colour indices, not pixels, so that an encoder can draw only what changed. */
export interface Frame {
  /** Refilled for the next frame. */
  tiles: Grid;
  /** Pixels by which the tiles have slid left and up under a following camera. */
  scroll: Point;
  /** Undefined when the picture has none. */
  label?: Lettering;
}

export interface Scene {
  layout: Layout;
  palette: Palette;
  /** Whether a camera follows a spaceship, so that the lines move. */
  scrolls: boolean;
}

export interface Film extends Scene {
  count: number;
  frames: AsyncIterable<Frame>;
}

export function filmOf(
  plan: Plan,
  settings: Settings,
  ticks: AsyncIterable<BoardTick>,
  warn: Warn,
): Film {
  const { trail = 0 } = settings;
  const template = labelTemplate(settings);
  const hasLabel = template !== undefined;
  const layout = layoutOf(plan.board, settings, hasLabel);
  const warnings = [...slotWarnings(settings), oversizeWarning(layout, plan.board, settings)];
  for (const warning of warnings) if (warning) warn(warning);
  const { cell } = layout;
  const palette = paletteOf(settings, {
    cell,
    hasLabel,
    fadeSteps: fadeSteps(plan.pattern.rule.states, trail),
  });

  async function* frames(): AsyncGenerator<Frame> {
    const shading = new Shading(plan.board, trail, palette.fades);
    const painter = layout.label && new Label(layout.label, layout.width, palette.inks);
    for await (const tick of ticks) {
      const tiles = shading.tilesOf(tick);
      if (!tick.shown) continue;
      const label = painter?.draw(labelText(template!, plan.pattern.name, tick));
      const scroll = { x: Math.floor(tick.scroll.x * cell), y: Math.floor(tick.scroll.y * cell) };
      yield { tiles, scroll, label };
    }
  }
  const scrolls = plan.camera !== undefined;
  return { layout, palette, scrolls, count: frameCount(plan.span), frames: frames() };
}
