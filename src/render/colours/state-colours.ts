// The colours of a rule whose states are not a fade.
import type { Rule } from "../../rules/rule.js";
import { isHistoryRule, isTableRule } from "../../rules/table.js";
import {
  blackOrWhiteOn,
  colourDistance,
  hexOf,
  lumaOf,
  mix,
  type Rgb,
  rgbOf,
  sampleGradient,
} from "./colour.js";
import type { ColourOptions, Scheme } from "./scheme.js";

/** In the sum of the channels. A state that is nearer than this to the dead colour would not be seen. */
const MIN_DISTANCE = 90;
const MAX_RAMP_STEPS = 48;

/** A rule's own colours are made for a dark ground, unless it gives another. A chosen theme keeps its own. */
export function adaptColoursToRules(rules: Rule[], options: ColourOptions): ColourOptions {
  const colours = rules.find((rule) => rule.colours?.some(Boolean))?.colours;
  if (!colours || options.theme) return options;
  const ground = options.dead ?? colours[0];
  const isSolid = ground !== undefined && ground !== "transparent";
  const theme = isSolid && lumaOf(rgbOf(ground)) >= 128 ? "tidy" : "dark";
  if (options.dead || !isSolid) return { ...options, theme };
  const lines = options.lines ?? hexOf(mix(rgbOf(ground), blackOrWhiteOn(rgbOf(ground)), 0.12));
  return { ...options, theme, dead: ground, lines, background: options.background ?? ground };
}

/** For the states from 1. Undefined for a rule that is drawn as alive, dying and dead. */
export function chooseStateColours(
  rule: Rule,
  scheme: Scheme,
  options: ColourOptions,
): Rgb[] | undefined {
  const { alive, dead, ink, born, died, ageGradient: ramp } = scheme;
  const own = rule.colours ?? [];
  const hasOwn = own.slice(1, rule.states).some(Boolean);
  if (!hasOwn && (!isTableRule(rule) || rule.states === 2)) return undefined;
  const marks = isHistoryRule(rule)
    ? [
        alive,
        mix(dead, alive, 0.22),
        born,
        died,
        mix(alive, ink, 0.6),
        mix(dead, ink, 0.5),
        alive,
        dead,
      ]
    : [];
  if (marks.length > 0 && !hasOwn) return marks.slice(0, rule.states - 1);

  const isOnOwnGround = own[0] === hexOf(dead);
  const steps = Math.max(1, Math.min(rule.states - 2, MAX_RAMP_STEPS));
  return Array.from({ length: rule.states - 1 }, (_, at) => {
    const given = at === 0 && options.alive ? options.alive : own[at + 1];
    if (!given)
      return (
        marks[at] ??
        sampleGradient(ramp, Math.round((at * steps) / Math.max(1, rule.states - 2)) / steps)
      );
    const colour = rgbOf(given);
    const isLost = !isOnOwnGround && colourDistance(colour, dead) < MIN_DISTANCE;
    return isLost ? mix(colour, blackOrWhiteOn(dead), 0.25) : colour;
  });
}
