import type { Box } from "../core/geometry.js";
import { isStationary } from "../plan/model/camera.js";
import { type Panel, withPanelTitle } from "../plan/model/panel.js";
import { framePlanAt, type Plan } from "../plan/model/plan.js";
import { frameCount, lastGenerationOf } from "../plan/model/span.js";
import { buildBlendTable } from "./colours/blend-table.js";
import { DEAD, PaletteBuilder } from "./colours/palette.js";
import { adaptColoursToRules } from "./colours/state-colours.js";
import { Chart } from "./figures/chart.js";
import { drawLegend } from "./figures/legend.js";
import { drawFixedLayer } from "./figures/marks.js";
import type { Film, Frame, Layer } from "./film/film.js";
import { createLabels } from "./labels.js";
import { layOutComparison, measurePanelRoom } from "./page/comparison.js";
import { checkLayoutOptions } from "./page/layout.js";
import {
  type FilmOptions,
  layOutSinglePage,
  type Page,
  resolveLayoutOptions,
} from "./page/page.js";
import { listViewportAspects } from "./page/pixel-layout.js";
import { lensScene, tileScene } from "./scene.js";

/** Refuses, before any work is done, options that no pattern could be drawn with. */
export function checkFilmOptions(options: FilmOptions): void {
  checkLayoutOptions(options.layout);
  if (options.comparison) measurePanelRoom(options);
  else resolveLayoutOptions(options);
}

/** The shapes that a free camera's view may have. */
export function listViewAspects(options: FilmOptions): number[] {
  if (!options.comparison) return listViewportAspects(resolveLayoutOptions(options));
  const { width, height } = measurePanelRoom(options);
  return [options.layout.exactSize ? width / height : 1];
}

export function layOutPage(plans: Plan[], options: FilmOptions): Page {
  return options.comparison
    ? layOutComparison(plans, options)
    : layOutSinglePage(plans[0]!, options);
}

/**
 * Lays the picture out at once. The worlds are run, and each frame drawn, only as the frames are
 * taken. There is a plan for each panel, and all have the same span.
 */
export function createFilm(plans: Plan[], panels: Panel[], options: FilmOptions): Film {
  const { label, layout } = options;
  const rules = plans.map(({ pattern }) => pattern.rule);
  const colours = adaptColoursToRules(rules, options.colours);
  const page = layOutPage(plans, options);
  const mixer = new PaletteBuilder(colours, page.tiles?.tileSide);
  const { palette } = mixer;
  const { span, timing } = plans[0]!;
  const censuses = plans.flatMap(({ populationHistory: census }) => census ?? []);
  const lens = { ...colours, hasLines: layout.hasLines, tileSide: layout.tileSide };
  // A stored APNG is checked against the palette's order: states, fades, then inks, then blends.
  for (const rule of rules) mixer.addStateColours(rule);
  const tileColours = page.tiles && rules.map((rule) => mixer.addCellColours(rule));
  const captions = createLabels(panels, lastGenerationOf(span), page, options, mixer);
  const blends = page.tiles ? undefined : rules.map((rule) => buildBlendTable(mixer, rule));

  const parts = plans.map((plan, at) => {
    const [panel, place] = [panels[at]!, page.panels[at]!];
    const { camera, populationHistory: census } = plan;
    const scene =
      page.tiles && camera.kind !== "free"
        ? tileScene(plan, camera, place.cells, page.tiles, tileColours![at]!, panel.context)
        : lensScene(plan, place.cells, blends![at]!, lens, panel.context);
    const chart = census && place.chart && new Chart(census, censuses, place.chart, mixer);
    return { plan, panel, scene, chart };
  });
  const fixed = page.borders.map((box) => borderLayerOf(box, palette.lines));
  if (page.legend) fixed.push(drawLegend(page.legend.box, page.legend.labelSize, rules, mixer));

  async function* frames(): AsyncGenerator<Frame> {
    const draws = parts.map(({ scene }) => scene());
    // A pattern with no cells at all has a warning of its own.
    const hasShown = plans.map(({ pattern }) => pattern.cells.population === 0);
    for (let index = 0; index < frameCount(span); index++) {
      const layers: Layer[] = [];
      for (const [at, { plan, panel, chart }] of parts.entries()) {
        const shot = framePlanAt(plan, index);
        const { layer, population, hasCells } = await withPanelTitle(panel, () => draws[at]!(shot));
        hasShown[at] ||= hasCells();
        if (!hasShown[at] && index === frameCount(span) - 1)
          panel.context.notify({ kind: "no cells in view" });
        layers.push(layer, ...captions(at, shot.generation, population));
        if (chart) layers.push(chart.draw(shot.generation));
      }
      yield { layers: [...layers, ...fixed], endsAt: framePlanAt(plans[0]!, index).endsAt };
    }
  }
  // The background shows around letters and a chart's marker, and beyond the end of a world.
  const movesOnBackground =
    label !== undefined ||
    censuses.length > 0 ||
    plans.some(({ camera, topology }) => camera.kind === "free" && topology.kind === "bounded");
  return {
    size: page.size,
    palette,
    count: frameCount(span),
    timing,
    frames: { [Symbol.asyncIterator]: frames },
    hasStationaryTiles:
      page.tiles !== undefined && plans.every(({ camera }) => isStationary(camera)),
    canTurnTransparent:
      palette.transparent === DEAD ||
      (movesOnBackground && palette.transparent === palette.background),
  };
}

function borderLayerOf(box: Box, colour: number): Layer {
  return drawFixedLayer(box, colour, [{ kind: "box", box: { ...box, x: 0, y: 0 }, colour }]);
}
