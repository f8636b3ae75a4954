import { fillTemplate, printable } from "../core/text.js";

export const LABEL_SLOTS = ["{tick}", "{gen}", "{pop}", "{name}"];

/** The cells are counted only if the label shows their number. */
export function labelText(
  template: string,
  name: string,
  gen: number,
  population: () => number | bigint,
): string {
  const pop = template.includes("{pop}") ? String(population()) : "";
  return printable(fillTemplate(template, { tick: gen + 1, gen, pop, name }));
}
