// Colours for rules whose states are more than alive, dying and dead: rule files, WireWorld and
// LifeHistory, and any rule that comes with colours of its own.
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

/** A state whose `colourDistance` from the dead colour is less than this would not be seen. */
const MIN_VISIBLE_DISTANCE = 90;
/** States without colours take them from a gradient, which is cut into at most this many steps. */
const MAX_GRADIENT_STEPS = 48;

/**
 * Chooses a theme to suit the first rule that has colours of its own, unless the user chose one. A
 * rule's colours are taken to be made for dark dead cells, unless it colours state 0 too. That
 * colour is then the default for the dead cells and the background, and the lines are made to
 * match.
 */
export function adaptColoursToRules(rules: Rule[], options: ColourOptions): ColourOptions {
  const colours = rules.find((rule) => rule.colours?.some(Boolean))?.colours;
  if (!colours || options.theme) return options;
  const dead = options.dead ?? colours[0];
  const isOpaque = dead !== undefined && dead !== "transparent";
  const theme = isOpaque && lumaOf(rgbOf(dead)) >= 128 ? "tidy" : "dark";
  if (options.dead || !isOpaque) return { ...options, theme };
  const lines = options.lines ?? hexOf(mix(rgbOf(dead), blackOrWhiteOn(rgbOf(dead)), 0.12));
  return { ...options, theme, dead, lines, background: options.background ?? dead };
}

/**
 * Returns a colour for each state from 1 up, or undefined for a rule whose cells are simply drawn
 * as alive, dying or dead. A state that the rule leaves without a colour gets one from the scheme.
 */
export function chooseStateColours(
  rule: Rule,
  scheme: Scheme,
  options: ColourOptions,
): Rgb[] | undefined {
  const { dead, ageGradient } = scheme;
  const own = rule.colours ?? [];
  const hasOwn = own.slice(1, rule.states).some(Boolean);
  if (!hasOwn && (!isTableRule(rule) || rule.states === 2)) return undefined;
  const historyColours = isHistoryRule(rule) ? mixHistoryColours(scheme) : [];
  if (historyColours.length > 0 && !hasOwn) return historyColours.slice(0, rule.states - 1);

  const lastAt = Math.max(1, rule.states - 2);
  const steps = Math.min(lastAt, MAX_GRADIENT_STEPS);
  const defaultColour = (at: number) =>
    historyColours[at] ?? sampleGradient(ageGradient, Math.round((at * steps) / lastAt) / steps);

  // Beside the rule's own dead colour, a faint state is as its author meant it to be.
  const hasOwnDead = own[0] === hexOf(dead);
  return Array.from({ length: rule.states - 1 }, (_, at) => {
    const given = at === 0 && options.alive ? options.alive : own[at + 1];
    if (!given) return defaultColour(at);
    const colour = rgbOf(given);
    const isTooFaint = !hasOwnDead && colourDistance(colour, dead) < MIN_VISIBLE_DISTANCE;
    return isTooFaint ? mix(colour, blackOrWhiteOn(dead), 0.25) : colour;
  });
}

/** Returns the default colours of states 1 to 8 of a history rule. */
function mixHistoryColours({ alive, dead, ink, born, died }: Scheme): Rgb[] {
  return [
    alive,
    mix(dead, alive, 0.22), // Once alive
    born, // Marked and alive
    died, // Marked and dead
    mix(alive, ink, 0.6), // Alive since the start
    mix(dead, ink, 0.5), // A wall
    alive,
    dead,
  ];
}
