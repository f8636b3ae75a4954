// What `life play` shows: a run's tiles, without a layout or a file.
import type { Size } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { framePlanAt, type Plan, type Timing } from "../plan/model/plan.js";
import { frameCount } from "../plan/model/span.js";
import { type Take, takeOfPixels, takeOfTiles } from "../render/cells/takes.js";
import { buildBlendTable } from "../render/colours/blend-table.js";
import { type Palette, PaletteBuilder } from "../render/colours/palette.js";
import { adaptColoursToRules } from "../render/colours/state-colours.js";
import { formatLabel } from "../render/page/label-text.js";
import { findSlotWarnings } from "./advice/picture.js";
import { type Context, toPlanContext } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toFilmOptions } from "./options/stage-options.js";

const DEFAULT_LABEL = "{name}  tick {tick}  population {pop}";

export interface PreviewFrame {
  tiles: Raster;
  label: string;
  seconds: number;
}

/** A run's frames in any order. It keeps none: going back runs it again from the start. */
export class Preview {
  readonly frameCount: number;
  readonly plays: Timing["plays"];
  readonly palette: Palette;
  /** The tiles are a free camera's dots, in shades, and not one for each cell. */
  readonly isShaded: boolean;
  private readonly template: string;
  private readonly start: () => Take;
  private take: Take | undefined;
  private next = 0;

  /** A free camera fills `dots`. */
  constructor(
    private readonly plan: Plan,
    settings: Settings,
    dots: Size,
    context: Context,
  ) {
    const { camera } = plan;
    const { rule } = plan.pattern;
    const { colours: given, label } = toFilmOptions({ label: DEFAULT_LABEL, ...settings }, false);
    const colours = adaptColoursToRules([rule], given);
    const planContext = toPlanContext(context, settings);
    this.frameCount = frameCount(plan.span);
    this.plays = plan.timing.plays;
    this.template = label ?? "";
    this.isShaded = camera.kind === "free";
    for (const warning of findSlotWarnings(label)) context.warn(warning);

    const mixer = new PaletteBuilder(colours);
    this.palette = mixer.palette;
    if (camera.kind === "free") {
      const blends = buildBlendTable(mixer, rule);
      this.start = () =>
        takeOfPixels(plan, dots, blends, { ...colours, hasLines: false }, planContext);
    } else {
      const cellColours = mixer.addCellColours(rule);
      this.start = () => takeOfTiles(plan, camera, cellColours, planContext);
    }
  }

  async renderFrame(index: number): Promise<PreviewFrame> {
    const { plan } = this;
    if (!this.take || index < this.next) this.take = this.start();
    this.next = index + 1;
    const shot = framePlanAt(plan, index);
    const { raster: tiles, population } = await this.take(shot);
    const label = formatLabel(this.template, plan.pattern, shot.generation, population);
    return {
      tiles,
      label,
      seconds: shot.endsAt - (index > 0 ? framePlanAt(plan, index - 1).endsAt : 0),
    };
  }
}
