import type { PlanContext } from "../plan/context.js";
import { type Plan, shotsOf, viewSizeOf } from "../plan/plan.js";
import { shotCount } from "../plan/span.js";
import type { Film, Frame, Layer } from "./film.js";
import { Label } from "./label.js";
import { labelText } from "./label-text.js";
import { layoutOf, type LayoutOptions } from "./layout.js";
import { type ColourOptions, DEAD, paletteOf } from "./palette.js";
import { Shading } from "./shading.js";

export interface FilmOptions {
  layout: Omit<LayoutOptions, "hasLabel">;
  colours: ColourOptions;
  /** A template, or undefined for no label. */
  label: string | undefined;
}

/**
 * Lays the picture out at once. The world is run, and each frame drawn, only as the frames are
 * taken.
 */
export function filmOf(plan: Plan, options: FilmOptions, context: PlanContext): Film {
  const { pattern, camera, span } = plan;
  const { label: template } = options;
  const hasLabel = template !== undefined;
  const layout = layoutOf(viewSizeOf(plan), { ...options.layout, hasLabel });
  const { size, tileSide, line, tileBox } = layout;
  const palette = paletteOf(options.colours, {
    tileSide,
    hasLabel,
    states: pattern.rule.states,
  });

  async function* frames(): AsyncGenerator<Frame> {
    const shading = new Shading(plan, palette, context);
    const label = layout.label && new Label(layout.label, size.width, palette.inks);
    for (const { generation, view, endsAt } of shotsOf(plan)) {
      const { states, tiles } = await shading.at(generation);
      const scroll = {
        x: Math.floor(view.scroll.x * tileSide),
        y: Math.floor(view.scroll.y * tileSide),
      };
      const layers: Layer[] = [{ kind: "tiles", box: tileBox, tiles, tileSide, line, scroll }];
      if (label) layers.push(label.draw(labelText(template!, pattern.name, generation, states)));
      yield { layers, endsAt };
    }
  }
  return {
    size,
    palette,
    count: shotCount(span),
    plays: plan.timing.plays,
    frames: frames(),
    scrolls: camera.kind === "tracking",
    canTurnClear: palette.clear === DEAD || (hasLabel && palette.clear === palette.background),
  };
}
