import type { Grid } from "../core/raster.js";
import type { Settings } from "./options/settings.js";
import type { Plan } from "../plan/plan.js";
import type { Context } from "../plan/planner.js";
import { type BoardTick, ticksOf } from "../plan/simulation.js";
import { labelTemplate, labelText } from "../render/label-text.js";
import type { Palette } from "../render/palette.js";
import { Shading } from "../render/shading.js";

export interface Picture {
  tiles: Grid;
  caption: string;
}

/** A run's frames in any order. It keeps none: going back runs it again from the start. */
export class Reel {
  private next = Infinity;
  private running: { ticks: AsyncGenerator<BoardTick>; shading: Shading } | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly settings: Settings,
    private readonly palette: Palette,
    private readonly context: Context,
  ) {}

  async frame(index: number): Promise<Picture> {
    const { plan, settings } = this;
    if (!this.running || index !== this.next) {
      const { trail = 0 } = settings;
      const skipped = index * plan.span.every;
      const span = {
        ...plan.span,
        first: plan.span.first + skipped,
        length: plan.span.length - skipped,
      };
      const ticks = ticksOf({ ...plan, span }, trail, this.context);
      this.running = { ticks, shading: new Shading(plan.board, trail, this.palette.fades) };
    }
    this.next = index + 1;
    const template = labelTemplate({ label: "{name}  tick {tick}  population {pop}", ...settings });
    for (;;) {
      const tick = (await this.running.ticks.next()).value as BoardTick;
      const tiles = this.running.shading.tilesOf(tick);
      if (tick.shown) return { tiles, caption: labelText(template ?? "", plan.pattern.name, tick) };
    }
  }
}
