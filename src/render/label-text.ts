import { countLive } from "../core/raster.js";
import { didYouMean } from "../core/suggest.js";
import { fillTemplate, printable } from "../core/text.js";
import type { Settings } from "../app/options/settings.js";
import type { BoardTick } from "../plan/simulation.js";

const SLOTS = ["{tick}", "{gen}", "{pop}", "{name}"];

export function labelTemplate({ label, seamless }: Settings): string | undefined {
  return (label ?? (seamless ? false : "{tick}")) || undefined;
}

export function labelText(template: string, name: string, { tick, grid }: BoardTick): string {
  const pop = template.includes("{pop}") ? countLive(grid) : 0;
  return printable(fillTemplate(template, { tick, gen: tick - 1, pop, name }));
}

/** A word in braces that is no slot is drawn as it is, which is rarely what was meant. */
export function slotWarnings({ label }: Settings): string[] {
  const written = new Set((label || "").match(/\{ ?\p{L}[^{}\s]{0,40} ?\}/gu));
  return [...written]
    .filter((slot) => !SLOTS.includes(slot))
    .slice(0, 5)
    .map((slot) => {
      const meant = SLOTS.find((known) => slot.toLowerCase().includes(known.slice(1, -1)));
      const hint = meant ? `Did you mean ${meant}? ` : didYouMean(slot, SLOTS);
      const problem = `the label's ${printable(slot)} is not a slot, so it is drawn as written`;
      return `${problem}. ${hint}The slots are ${SLOTS.join(", ")}`;
    });
}
