import type { Pattern } from "../../cells/pattern.js";
import { fillTemplate, printable } from "../../core/text.js";
import type { PanelPatterns } from "../../plan/model/panel.js";

export const LABEL_SLOTS = ["{tick}", "{gen}", "{pop}", "{name}", "{rule}"];

/** The cells are counted only if the label shows their number. */
export function formatLabel(
  template: string,
  { name, rule }: Pattern,
  gen: number,
  population: () => number | bigint,
): string {
  const pop = template.includes("{pop}") ? String(population()) : "";
  return printable(fillTemplate(template, { tick: gen + 1, gen, pop, name, rule: rule.name }));
}

/** Where a comparison's label goes. */
export type LabelRole = "heading" | "after title" | "title";

/** One that is the same for every panel is a heading. One that tells them all apart is their title. */
export function chooseLabelRole(template: string, lineup: PanelPatterns): LabelRole {
  const distinct = (texts: unknown[]) => new Set(texts).size;
  const wordings = distinct(
    lineup.map(({ pattern }) => formatLabel(template, pattern, 0, () => 0)),
  );
  if (wordings === 1) return template.includes("{pop}") ? "after title" : "heading";
  return wordings < distinct(lineup.map(({ title }) => title)) ? "after title" : "title";
}

export function formatTitle(title: string, label: string, role: LabelRole): string {
  if (role === "title") return label;
  return printable(role === "heading" ? title : `${title} · ${label}`);
}
