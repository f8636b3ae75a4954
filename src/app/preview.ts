// What `life play` shows: a run's tiles, without a layout or a file.
import { BlockCells, type StoredCells } from "../cells/block-cells.js";
import { CellsBuilder } from "../cells/builder.js";
import type { Pattern } from "../cells/pattern.js";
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

const DEFAULT_CAPTION = "{name}  tick {tick}  population {pop}";

/** A plan as plain data, which a worker thread can send. */
export interface SentPlan extends Omit<Plan, "pattern"> {
  pattern: Omit<Pattern, "cells"> & { cells: StoredCells };
}

export function sendable({ pattern, ...plan }: Plan): SentPlan {
  const builder = new CellsBuilder(pattern.rule.states);
  pattern.cells.forEach((x, y, state) => builder.add(x, y, 1, state));
  return { ...plan, pattern: { ...pattern, cells: builder.build().stored } };
}

export interface PreviewFrame {
  tiles: Raster;
  caption: string;
  seconds: number;
}

/** A run's frames in any order. It keeps none: going back runs it again from the start. */
export class Preview {
  readonly count: number;
  readonly plays: Timing["plays"];
  readonly palette: Palette;
  private readonly plan: Plan;
  private readonly caption: string;
  private readonly startShading: () => Shading;
  private shading: Shading | undefined;
  private next = 0;

  constructor({ pattern, ...plan }: SentPlan, settings: Settings, context: Context) {
    const { colours, label } = filmOptionsOf({ label: DEFAULT_CAPTION, ...settings }, false);
    this.plan = { ...plan, pattern: { ...pattern, cells: new BlockCells(pattern.cells) } };
    this.count = shotCount(plan.span);
    this.plays = plan.timing.plays;
    const needs = { tileSide: 1, hasLabel: false, states: pattern.rule.states };
    this.palette = paletteOf(colours, needs);
    this.caption = label ?? "";
    this.startShading = () =>
      new Shading(this.plan, this.palette, planContextOf(context, settings));
    for (const warning of slotWarnings(label)) context.warn(warning);
  }

  async frame(index: number): Promise<PreviewFrame> {
    const { plan } = this;
    if (!this.shading || index < this.next) this.shading = this.startShading();
    this.next = index + 1;
    const { generation, endsAt } = shotAt(plan, index);
    const { states, tiles } = await this.shading.at(generation);
    const caption = labelText(this.caption, plan.pattern.name, generation, states);
    return { tiles, caption, seconds: endsAt - (index > 0 ? shotAt(plan, index - 1).endsAt : 0) };
  }
}
