// Turns plans into a film: lays out the page, builds the palette, and draws each frame's layers.
import type { Box } from "../core/geometry.js";
import { isStationary } from "../plan/model/camera.js";
import { type Panel, withPanelTitle } from "../plan/model/panel.js";
import { framePlanAt, type Plan } from "../plan/model/plan.js";
import { frameCount, lastGenerationOf } from "../plan/model/span.js";
import { CHECKPOINT_LIMITS, type CheckpointLimits } from "../plan/simulation/checkpoints.js";
import { Simulation } from "../plan/simulation/simulation.js";
import { addNoteStyles, prepareAnnotators } from "./annotators.js";
import { type CellRenderer, TileRenderer } from "./cells/cell-renderer.js";
import { startObjectShades } from "./cells/object-shades.js";
import { PixelRenderer } from "./cells/pixel-renderer.js";
import { createViewFinder, summariseView } from "./cells/view-finder.js";
import { buildBlendTable } from "./colours/blend-table.js";
import { DEAD, PaletteBuilder } from "./colours/palette.js";
import { adaptColoursToRules } from "./colours/state-colours.js";
import { Chart } from "./figures/chart.js";
import { drawLegend } from "./figures/legend.js";
import { drawFixedLayer } from "./figures/marks.js";
import { checkFrameIndex, type Film, type Frame, type Layer, type PanelView } from "./film/film.js";
import { createLabels, type DrawLabels } from "./labels.js";
import type { Annotator } from "./notes/annotator.js";
import { layOutPage } from "./page/index.js";
import type { FilmOptions } from "./page/page.js";

/** What draws the layers that change. Each reuses its own memory from frame to frame. */
interface Renderers {
  cells: CellRenderer[];
  /** There are none if the film has no notes, names or rulers. */
  annotators: Annotator[];
  drawLabels: DrawLabels;
  charts: (Chart | undefined)[];
}

/**
 * There is a plan for each panel, and all have the same span. The page and the palette are made at
 * once, but no world is run until a frame is asked for. `checkpoints` limits what `frameAt` keeps
 * of each panel's world.
 */
export function createFilm(
  plans: Plan[],
  panels: Panel[],
  options: FilmOptions,
  checkpoints = CHECKPOINT_LIMITS,
): Film {
  const { span, timing } = plans[0]!;
  const count = frameCount(span);
  const { font, effects } = options;
  const rules = plans.map(({ pattern }) => pattern.rule);
  const colours = adaptColoursToRules(rules, options.colours);
  const page = layOutPage(plans, options);
  const builder = new PaletteBuilder(colours, page.tiles?.tileSide);
  const { palette } = builder;
  const hasTiles = page.tiles && !effects;

  const histories = plans.flatMap(({ populationHistory }) => populationHistory ?? []);
  const startLabels = () => createLabels(panels, lastGenerationOf(span), page, options, builder);
  const startCharts = () =>
    plans.map(({ populationHistory }, panel) => {
      const { chart } = page.panels[panel]!;
      return (
        populationHistory && chart && new Chart(populationHistory, histories, chart, font, builder)
      );
    });

  // Each of these adds its colours to the palette. Their order must stay: see core/compat.ts.
  for (const rule of rules) builder.addStateColours(rule);
  const tileColours = hasTiles && rules.map((rule) => builder.addCellColours(rule));
  const firstLabels = startLabels();
  const noteStyles = addNoteStyles(options, builder);
  const blends = hasTiles ? undefined : rules.map((rule) => buildBlendTable(builder, rule));
  const firstCharts = startCharts();
  const fixedLayers = page.borders.map((box) => drawBorder(box, palette.lines));
  if (page.legend) fixedLayers.push(drawLegend(page.legend, page.labelSize, rules, font, builder));
  noteStyles?.addBlends();

  const viewFinders = plans.map((plan, panel) =>
    createViewFinder(plan, page.panels[panel]!.cells, page.tiles, options.layout.tileSide),
  );
  const summariseFrame = (index: number) =>
    summariseView(plans[0]!, page.panels[0]!.cells, viewFinders[0]!(index));

  const startAnnotators =
    noteStyles &&
    prepareAnnotators(
      panels.map((panel, at) => ({ ...panel, plan: plans[at]!, viewAt: viewFinders[at]! })),
      page,
      options,
      noteStyles,
      builder,
    );

  async function startRenderers(
    drawLabels: DrawLabels,
    charts: Renderers["charts"],
    limits?: CheckpointLimits,
  ): Promise<Renderers> {
    const { hasLines, tileSide } = options.layout;
    const SampleRenderer = effects && (await import("./cells/sample-renderer.js")).SampleRenderer;
    const cells = plans.map((plan, panel) => {
      const { cells: box } = page.panels[panel]!;
      const { context } = panels[panel]!;
      if (tileColours && plan.camera.kind !== "free") {
        const simulation = new Simulation(plan, context, "rendering", limits);
        const objects = startObjectShades(plan, colours, context, limits);
        return new TileRenderer(
          simulation,
          plan.camera,
          box,
          page.tiles!,
          tileColours[panel]!,
          objects,
        );
      }
      const pixelOptions = { ...colours, hasLines, tileSide, checkpoints: limits };
      return SampleRenderer
        ? new SampleRenderer(
            plan,
            box,
            blends![panel]!,
            { ...pixelOptions, tiles: page.tiles },
            context,
          )
        : new PixelRenderer(plan, box, blends![panel]!, pixelOptions, context);
    });
    const annotators = (await startAnnotators?.()) ?? [];
    return { cells, annotators, drawLabels, charts };
  }

  async function drawFrame(
    index: number,
    renderers: Renderers,
    onCells?: (panel: number, hasCells: () => boolean) => void,
  ): Promise<Frame> {
    const layers: Layer[] = [];
    const views: PanelView[] = [];
    for (const [panel, plan] of plans.entries()) {
      const frame = framePlanAt(plan, index);
      const { generation } = frame;
      const cells = await withPanelTitle(panels[panel]!, () =>
        renderers.cells[panel]!.render(frame),
      );
      onCells?.(panel, cells.hasCells);
      const { layer, projection, population } = cells;
      const annotator = renderers.annotators[panel];
      const locateNotes = () => annotator?.locateNotes(index) ?? [];
      views.push({ generation, box: layer.box, projection, population, locateNotes });
      layers.push(...(annotator?.draw(index, cells) ?? [layer]));
      layers.push(...renderers.drawLabels(panel, generation, population));
      const chart = renderers.charts[panel];
      if (chart) layers.push(chart.draw(generation));
    }
    const { endsAt } = framePlanAt(plans[0]!, index);
    return { layers: [...layers, ...fixedLayers], panels: views, endsAt };
  }

  async function* drawAllFrames(): AsyncGenerator<Frame> {
    const renderers = await startRenderers(firstLabels, firstCharts);
    // A pattern with no cells at all has a warning of its own.
    const hasShownCells = plans.map(({ pattern }) => pattern.cells.population === 0);
    for (let index = 0; index < count; index++) {
      const frame = await drawFrame(index, renderers, (panel, hasCells) => {
        hasShownCells[panel] ||= hasCells();
      });
      // An encoder that wants only one frame does not ask for more, so this cannot come after it.
      for (const [panel, { context }] of index === count - 1 ? panels.entries() : []) {
        if (!hasShownCells[panel]) context.notify({ kind: "no cells in view" });
        renderers.annotators[panel]?.reportProblems(context.notify);
      }
      yield frame;
    }
  }

  let seekingRenderers: Renderers | undefined;
  let isSeeking = false;
  async function frameAt(index: number): Promise<Frame> {
    checkFrameIndex(index, count);
    if (isSeeking) throw new Error("a frame was asked for while another was being drawn");
    isSeeking = true;
    try {
      // A file may be written meanwhile, so these share no memory with those of `drawAllFrames`.
      seekingRenderers ??= await startRenderers(startLabels(), startCharts(), checkpoints);
      return await drawFrame(index, seekingRenderers);
    } finally {
      isSeeking = false;
    }
  }

  // The background shows around letters, marks and a chart's marker, and beyond the end of a world.
  const uncoversBackground =
    options.label !== undefined ||
    noteStyles !== undefined ||
    histories.length > 0 ||
    plans.some(({ camera, topology }) => camera.kind === "free" && topology.kind === "bounded");
  return {
    isTrueColour: false,
    size: page.size,
    palette,
    count,
    timing,
    frames: { [Symbol.asyncIterator]: drawAllFrames },
    frameAt,
    firstView: summariseFrame(0),
    lastView: summariseFrame(count - 1),
    hasStationaryTiles:
      page.tiles !== undefined && plans.every(({ camera }) => isStationary(camera)),
    canTurnTransparent:
      palette.transparent === DEAD ||
      (uncoversBackground && palette.transparent === palette.background),
    effects: effects && { ...effects, scheme: builder.scheme },
    dissolveFrames: plans[0]!.dissolveFrames,
  };
}

function drawBorder(box: Box, colour: number): Layer {
  return drawFixedLayer(box, colour, [{ kind: "box", box: { ...box, x: 0, y: 0 }, colour }]);
}
