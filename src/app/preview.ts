// What `life play` shows: a run's tiles, without a layout or a file.
import type { Raster } from "../core/raster.js";
import { type Plan, shotAt, type Timing } from "../plan/plan.js";
import { shotCount } from "../plan/span.js";
import { labelText } from "../render/label-text.js";
import { type Palette, paletteOf } from "../render/palette.js";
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

/** A run's frames in any order. It keeps none: going back runs it again from the start. */
export class Preview {
  readonly count: number;
  readonly plays: Timing["plays"];
  readonly palette: Palette;
  private readonly template: string;
  private readonly startShading: () => Shading;
  private shading: Shading | undefined;
  private next = 0;

  constructor(
    private readonly plan: Plan,
    settings: Settings,
    context: Context,
  ) {
    const { colours, label } = filmOptionsOf({ label: DEFAULT_LABEL, ...settings }, false);
    this.count = shotCount(plan.span);
    this.plays = plan.timing.plays;
    const needs = { tileSide: 1, hasLabel: false, states: plan.pattern.rule.states };
    this.palette = paletteOf(colours, needs);
    this.template = label ?? "";
    this.startShading = () => new Shading(plan, this.palette, planContextOf(context, settings));
    for (const warning of slotWarnings(label)) context.warn(warning);
  }

  async frame(index: number): Promise<PreviewFrame> {
    const { plan } = this;
    if (!this.shading || index < this.next) this.shading = this.startShading();
    this.next = index + 1;
    const { generation, endsAt } = shotAt(plan, index);
    const { states, tiles } = await this.shading.at(generation);
    const label = labelText(this.template, plan.pattern.name, generation, states);
    return { tiles, label, seconds: endsAt - (index > 0 ? shotAt(plan, index - 1).endsAt : 0) };
  }
}
