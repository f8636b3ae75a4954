// Draws the words that change from frame to frame: the picture's label, and a comparison's titles.
import type { Panel } from "../plan/model/panel.js";
import type { PaletteBuilder } from "./colours/palette.js";
import { fitFontSize, Label } from "./figures/text.js";
import type { Layer } from "./film/film.js";
import { formatLabel, formatTitle } from "./page/label-text.js";
import type { FilmOptions, Page } from "./page/page.js";

/**
 * Draws one panel's title, if it has one. With the first panel it also draws the picture's label.
 */
export type DrawLabels = (
  panel: number,
  generation: number,
  population: () => number | bigint,
) => Layer[];

/** The titles' font is chosen to leave room for a population with as many digits as this. */
const SAMPLE_POPULATION = 1000;

export function createLabels(
  panels: Panel[],
  lastGeneration: number,
  page: Page,
  { label: template = "", comparison, font }: FilmOptions,
  builder: PaletteBuilder,
): DrawLabels {
  const formatPanelTitle = (panel: number, label: string) =>
    formatTitle(panels[panel]!.title!, label, comparison!.labelRole);
  // All the titles have one size of font, in which the longest of them fits.
  const longestTitles = panels.flatMap(({ pattern, title }, panel) => {
    if (title === undefined) return [];
    return formatPanelTitle(
      panel,
      formatLabel(template, pattern, lastGeneration, () => SAMPLE_POPULATION),
    );
  });
  const label =
    page.label && new Label(font, page.label, builder.addRamp(), panels[0]!.context.notify);
  const titles = page.panels.map(({ title }, panel) => {
    if (!title) return undefined;
    const band = { ...title, fontSize: fitFontSize(font, longestTitles, title) };
    return new Label(font, band, builder.addRamp(), panels[panel]!.context.notify);
  });
  return (panel, generation, population) => {
    const text = formatLabel(template, panels[panel]!.pattern, generation, population);
    const layers = [
      panel === 0 ? label?.draw(text) : undefined,
      titles[panel]?.draw(formatPanelTitle(panel, text)),
    ];
    return layers.filter((layer) => layer !== undefined);
  };
}
