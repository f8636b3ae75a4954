// What `life play` shows: a run's tiles, without a layout or a file.
import type { Size } from "../core/geometry.js";
import { countNonZero, type Raster } from "../core/raster.js";
import { exactPopulationIn } from "../engine/world.js";
import { viewAt } from "../plan/camera.js";
import { type Plan, type Shot, shotAt, type Timing } from "../plan/plan.js";
import { Simulation } from "../plan/simulation.js";
import { shotCount } from "../plan/span.js";
import { labelText } from "../render/label-text.js";
import { Lens } from "../render/lens.js";
import { lensPaletteOf, type Palette, paletteOf } from "../render/palette.js";
import { Shading } from "../render/shading.js";
import { slotWarnings } from "./advice/picture.js";
import { type Context, planContextOf } from "./context.js";
import type { Settings } from "./options/settings.js";
import { filmOptionsOf } from "./options/stages.js";

const DEFAULT_LABEL = "{name}  tick {tick}  population {pop}";

export interface PreviewFrame {
  tiles: Raster;
  label: string;
  seconds: number;
}

type Draw = (shot: Shot) => Promise<{ tiles: Raster; population: () => number | bigint }>;

/** A run's frames in any order. It keeps none: going back runs it again from the start. */
export class Preview {
  readonly count: number;
  readonly plays: Timing["plays"];
  readonly palette: Palette;
  /** The tiles are a free camera's dots, in shades, and not one for each cell. */
  readonly isShaded: boolean;
  private readonly template: string;
  private readonly start: () => Draw;
  private draw: Draw | undefined;
  private next = 0;

  /** A free camera fills `dots`. */
  constructor(
    private readonly plan: Plan,
    settings: Settings,
    dots: Size,
    context: Context,
  ) {
    const { camera } = plan;
    const { colours, label } = filmOptionsOf({ label: DEFAULT_LABEL, ...settings }, false);
    const planContext = planContextOf(context, settings);
    this.count = shotCount(plan.span);
    this.plays = plan.timing.plays;
    this.template = label ?? "";
    this.isShaded = camera.kind === "free";
    for (const warning of slotWarnings(label)) context.warn(warning);

    if (camera.kind === "free") {
      const { palette, blends } = lensPaletteOf(colours, false);
      this.palette = palette;
      this.start = () => {
        const lens = new Lens(
          plan,
          dots,
          blends,
          { hasLines: false, trail: colours.trail ?? 0 },
          planContext,
        );
        return async (shot) => {
          const tiles = await lens.at(shot);
          const world = await lens.simulation.worldAt(shot.generation);
          return { tiles, population: () => exactPopulationIn(world) };
        };
      };
      return;
    }
    this.palette = paletteOf(colours, {
      tileSide: 1,
      hasLabel: false,
      states: plan.pattern.rule.states,
    });
    this.start = () => {
      const shading = new Shading(new Simulation(plan, planContext), this.palette);
      return async ({ generation }) => {
        const { states, tiles } = await shading.at(generation, (each) => viewAt(camera, each).box);
        return { tiles, population: () => countNonZero(states) };
      };
    };
  }

  async frame(index: number): Promise<PreviewFrame> {
    const { plan } = this;
    if (!this.draw || index < this.next) this.draw = this.start();
    this.next = index + 1;
    const shot = shotAt(plan, index);
    const { tiles, population } = await this.draw(shot);
    const label = labelText(this.template, plan.pattern.name, shot.generation, population);
    return {
      tiles,
      label,
      seconds: shot.endsAt - (index > 0 ? shotAt(plan, index - 1).endsAt : 0),
    };
  }
}
