import type { Pattern } from "../cells/pattern.js";
import { fillTemplate, printable } from "../core/text.js";

export const LABEL_SLOTS = ["{tick}", "{gen}", "{pop}", "{name}", "{rule}"];

/** The cells are counted only if the label shows their number. */
export function labelText(
  template: string,
  { name, rule }: Pattern,
  gen: number,
  population: () => number | bigint,
): string {
  const pop = template.includes("{pop}") ? String(population()) : "";
  return printable(fillTemplate(template, { tick: gen + 1, gen, pop, name, rule: rule.name }));
}

/** Whether it would differ from one panel of a comparison to the next. */
export function isAboutPanel(template: string): boolean {
  return /\{(pop|name|rule)\}/.test(template);
}

/** A label that says which panel it is on stands in for the title. */
export function namesPanel(template: string): boolean {
  return /\{(name|rule)\}/.test(template);
}
