// The wording of a picture's label, and of the titles of a comparison's panels.
import type { Pattern } from "../../cells/pattern.js";
import { fillTemplate, printable } from "../../core/text.js";
import type { PanelPatterns } from "../../plan/model/panel.js";

export const LABEL_SLOTS = ["{tick}", "{gen}", "{pop}", "{name}", "{rule}"];

/** Fills a template's slots. `population` counts cells, so it is called only if it is shown. */
export function formatLabel(
  template: string,
  { name, rule }: Pattern,
  gen: number,
  population: () => number | bigint,
): string {
  const pop = template.includes("{pop}") ? String(population()) : "";
  return printable(fillTemplate(template, { tick: gen + 1, gen, pop, name, rule: rule.name }));
}

/** A number in a slot is taken to be this wide, when text is measured before the run is known. */
const SAMPLE_NUMBER = "0000";

/** Fills a note's slots with a guess at the longest that they will hold. */
export function formatSampleText(template: string, panels: PanelPatterns = []): string {
  const longest = (texts: string[]) => texts.reduce((a, b) => (b.length > a.length ? b : a), "");
  const name = longest(panels.map(({ pattern }) => pattern.name));
  const rule = longest(panels.map(({ pattern }) => pattern.rule.name));
  const values = { tick: SAMPLE_NUMBER, gen: SAMPLE_NUMBER, pop: SAMPLE_NUMBER, name, rule };
  return fillTemplate(template, values).split("\n").map(printable).join("\n");
}

/**
 * Where a comparison's label goes: once above all the panels, after each panel's title, or in place
 * of each title.
 */
export type LabelRole = "heading" | "after title" | "title";

/**
 * A label that is the same for every panel is a heading. One that tells the panels apart as well as
 * their titles do replaces the titles. Any other goes after them.
 */
export function chooseLabelRole(template: string, panels: PanelPatterns): LabelRole {
  const countDistinct = (texts: unknown[]) => new Set(texts).size;
  const labels = countDistinct(
    panels.map(({ pattern }) => formatLabel(template, pattern, 0, () => 0)),
  );
  // The populations are not known yet, and may differ.
  if (labels === 1) return template.includes("{pop}") ? "after title" : "heading";
  return labels < countDistinct(panels.map(({ title }) => title)) ? "after title" : "title";
}

export function formatTitle(title: string, label: string, role: LabelRole): string {
  if (role === "title") return label;
  return printable(role === "heading" ? title : `${title} · ${label}`);
}
