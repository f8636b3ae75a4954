// What `life play` shows in a terminal: a run's cells and a line of text, with no page around them.
import type { Size } from "../core/geometry.js";
import type { Raster } from "../core/raster.js";
import { framePlanAt, frameStartOf, type Plan, type Timing } from "../plan/model/plan.js";
import { frameCount } from "../plan/model/span.js";
import { CHECKPOINT_LIMITS } from "../plan/simulation/checkpoints.js";
import { Simulation } from "../plan/simulation/simulation.js";
import { type CellRenderer, TileRenderer } from "../render/cells/cell-renderer.js";
import { startObjectShades } from "../render/cells/object-shades.js";
import { PixelRenderer } from "../render/cells/pixel-renderer.js";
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

/** Gives a run's frames in any order. */
export class Preview {
  readonly frameCount: number;
  readonly plays: Timing["plays"];
  readonly palette: Palette;
  /** Whether the tiles are a free camera's pixels, in many shades, and not one for each cell. */
  readonly isShaded: boolean;
  private readonly template: string;
  private readonly renderer: CellRenderer;

  /** `dots` is the size of the terminal in half blocks, which a free camera's picture fills. */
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

    const builder = new PaletteBuilder(colours);
    this.palette = builder.palette;
    const box = { x: 0, y: 0, ...dots };
    const checkpoints = CHECKPOINT_LIMITS;
    if (camera.kind === "free") {
      const blends = buildBlendTable(builder, rule);
      const options = { ...colours, hasLines: false, checkpoints };
      this.renderer = new PixelRenderer(plan, box, blends, options, planContext);
    } else {
      const simulation = new Simulation(plan, planContext, "rendering", checkpoints);
      const tile = { tileSide: 1, line: 0 };
      const cellColours = builder.addCellColours(rule);
      const objects = startObjectShades(plan, colours, planContext, checkpoints);
      this.renderer = new TileRenderer(simulation, camera, box, tile, cellColours, objects);
    }
  }

  async renderFrame(index: number): Promise<PreviewFrame> {
    const { plan } = this;
    const frame = framePlanAt(plan, index);
    const { layer, population } = await this.renderer.render(frame);
    const { width, height } = layer.box;
    return {
      tiles: layer.kind === "tiles" ? layer.tiles : { width, height, bytes: layer.pixels },
      label: formatLabel(this.template, plan.pattern, frame.generation, population),
      seconds: frame.endsAt - frameStartOf(plan, index),
    };
  }
}
