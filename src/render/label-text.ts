import { countNonZero, type Raster } from "../core/raster.js";
import { fillTemplate, printable } from "../core/text.js";

export const LABEL_SLOTS = ["{tick}", "{gen}", "{pop}", "{name}"];

/** `{pop}` counts the cells in view, whose states are given. */
export function labelText(template: string, name: string, gen: number, states: Raster): string {
  const pop = template.includes("{pop}") ? countNonZero(states) : 0;
  return printable(fillTemplate(template, { tick: gen + 1, gen, pop, name }));
}
