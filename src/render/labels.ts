import type { Panel } from "../plan/model/panel.js";
import type { PaletteBuilder } from "./colours/palette.js";
import { fitFontSize, Label } from "./figures/text.js";
import type { Layer } from "./film/film.js";
import { formatLabel, formatTitle } from "./page/label-text.js";
import type { FilmOptions, Page } from "./page/page.js";

/** The words that go with one panel's shot: its title, and with the first the picture's label. */
export type DrawLabels = (
  panel: number,
  generation: number,
  population: () => number | bigint,
) => Layer[];

/** Titles leave room for a population as long as this. */
const LARGE_POPULATION = 1000;

export function createLabels(
  lineup: Panel[],
  lastGeneration: number,
  page: Page,
  { label: template = "", comparison }: FilmOptions,
  mixer: PaletteBuilder,
): DrawLabels {
  const titleOf = (panel: number, label: string) =>
    formatTitle(lineup[panel]!.title!, label, comparison!.labelRole);
  const longest = lineup.flatMap(({ pattern, title }, panel) =>
    title === undefined
      ? []
      : titleOf(
          panel,
          formatLabel(template, pattern, lastGeneration, () => LARGE_POPULATION),
        ),
  );
  const label = page.label && new Label(page.label, mixer.addRamp(), lineup[0]!.context.notify);
  const titles = page.panels.map(
    ({ title }, panel) =>
      title &&
      new Label(
        { ...title, fontSize: fitFontSize(longest, title) },
        mixer.addRamp(),
        lineup[panel]!.context.notify,
      ),
  );
  return (panel, generation, population) => {
    const text = formatLabel(template, lineup[panel]!.pattern, generation, population);
    const layers = [
      panel === 0 ? label?.draw(text) : undefined,
      titles[panel]?.draw(titleOf(panel, text)),
    ];
    return layers.filter((layer) => layer !== undefined);
  };
}
