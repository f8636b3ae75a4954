// The colours of cells that are drawn as pixels, and not as whole tiles. The pixel renderer works
// out three small numbers for each pixel, and a table turns them into a palette index:
//
//     hue              which colour the pixel's cells have
//     brightness       how far the pixel is from the dead colour toward that colour
//     line strength    how much of the lines' colour lies over it
//
// Hue 0 is the fade that dying cells and trails pass through. Each group of a shade has the
// next hue, and after those comes one for each colour of a rule's states. A palette holds only 256
// colours, so where there are many hues, neighbouring entries of the table share a colour.
import { clamp } from "../../core/arithmetic.js";
import type { Rule } from "../../rules/rule.js";
import { colourDistance, mix, type Rgb, sampleGradient } from "./colour.js";
import { ALIVE, DEAD, type PaletteBuilder } from "./palette.js";

/** The levels from dead to alive. The entries for all of them fill one 16-byte SIMD vector. */
export const BRIGHTNESS_LEVELS = 16;
/** The levels from no line to a solid one. */
export const LINE_STRENGTHS = 7;
export const BLENDS_PER_HUE = BRIGHTNESS_LEVELS * LINE_STRENGTHS;

export interface BlendTable {
  /** A palette index at `hue * BLENDS_PER_HUE + strength * BRIGHTNESS_LEVELS + brightness`. */
  indices: Uint8Array;
  /** How many hues there are, with hue 0. */
  hues: number;
  /** Gives a colour before the palette has rounded it. The brightness is from 0 to 1. */
  colourOf: (hue: number, brightness: number) => Rgb;
  /** The hue of each state from 1 up, if the rule's states have colours of their own. */
  stateHues?: number[];
  /** The palette index for pixels beyond the end of the world. */
  outside: number;
  /** The brightness, from 0 to 1 in hue 0, at which a cell that has just died starts to fade. */
  fadeBrightness: number;
}

/** `fadeBrightness` for a theme that has no fade of its own. */
const PLAIN_FADE_BRIGHTNESS = 0.55;
/** `fadeBrightness` for a theme that has one. */
const THEME_FADE_BRIGHTNESS = 0.75;
/**
 * With a shade's hues, the palette has room for only this many steps of brightness under a line.
 */
const SHADED_STEPS_UNDER_LINES = 3;
/** The same, with the hues of a rule's states. */
const STATE_STEPS_UNDER_LINES = 2;
/** When a rule's states have colours, all the hues share about this many entries of the palette. */
const COLOURS_FOR_STATES = 200;
/** The pixel renderer holds a cell as one byte, which has room for this many hues of states. */
const MAX_STATE_HUES = 120;

/**
 * Adds the blends to the palette. From afar, the density of live cells is drawn in hue 0 too, so
 * under a theme with its own fade a sparse area looks like a trail.
 */
export function buildBlendTable(builder: PaletteBuilder, rule: Rule): BlendTable {
  const stateIndices = builder.addStateColours(rule);
  if (stateIndices) return buildTableForStates(builder, stateIndices);

  const { alive, dead, lines, fade, hasOwnFade, groupColours } = builder.scheme;
  const hasShade = groupColours.length > 0;
  // Under a shade the live cells have other hues, so the fade can have the whole of hue 0.
  const fadeBrightness = hasShade ? 1 : hasOwnFade ? THEME_FADE_BRIGHTNESS : PLAIN_FADE_BRIGHTNESS;
  const colourOf = (hue: number, brightness: number): Rgb => {
    if (hue > 0) return mix(dead, groupColours[hue - 1]!, brightness);
    return brightness > fadeBrightness
      ? mix(fade[0]!, alive, (brightness - fadeBrightness) / (1 - fadeBrightness))
      : sampleGradient([dead, ...fade.toReversed()], brightness / fadeBrightness);
  };

  const hues = 1 + groupColours.length;
  const indices = tabulateBlends(hues, (hue, strength, brightness) => {
    if (strength === 0 && brightness === 0) return DEAD;
    if (strength === 0 && brightness === 1 && !hasShade) return ALIVE;
    const isCoarse = strength > 0 && hasShade;
    const shown = isCoarse ? roundToSteps(brightness, SHADED_STEPS_UNDER_LINES) : brightness;
    return builder.addColour(mix(colourOf(hue, shown), lines, strength));
  });
  return { indices, hues, colourOf, outside: builder.palette.background, fadeBrightness };
}

/** The more hues there are, the fewer steps of brightness and of line strength each one gets. */
function buildTableForStates(builder: PaletteBuilder, stateIndices: number[]): BlendTable {
  const { dead, lines, fade, groupColours } = builder.scheme;
  const { colours, background, transparent } = builder.palette;
  const stateColours = [...new Set(stateIndices)]
    .slice(0, MAX_STATE_HUES)
    .map((index) => colours[index]!);
  const hues = [fade[0]!, ...groupColours, ...stateColours];
  const coloursPerHue = Math.floor(COLOURS_FOR_STATES / hues.length);
  const brightnessSteps = clamp(Math.floor(coloursPerHue / 2), 2, BRIGHTNESS_LEVELS - 1);
  const strengthSteps = clamp(Math.floor(coloursPerHue / 4), 1, LINE_STRENGTHS - 1);

  const colourOf = (hue: number, brightness: number) => mix(dead, hues[hue]!, brightness);
  const indices = tabulateBlends(hues.length, (hue, strength, brightness) => {
    // Lines over dead cells are the same colours in every hue, so they can keep all their steps.
    const line = brightness === 0 ? strength : roundToSteps(strength, strengthSteps);
    const shown = roundToSteps(brightness, line > 0 ? STATE_STEPS_UNDER_LINES : brightnessSteps);
    if (shown === 0 && line === 0 && transparent === DEAD) return DEAD;
    return builder.addColour(mix(colourOf(hue, shown), lines, line));
  });
  // A state whose colour got no hue of its own takes the nearest one.
  const stateHues = stateIndices.map((index) => {
    const distances = stateColours.map((colour) => colourDistance(colour, colours[index]!));
    return 1 + groupColours.length + distances.indexOf(Math.min(...distances));
  });
  return {
    indices,
    hues: hues.length,
    colourOf,
    stateHues,
    outside: background,
    fadeBrightness: 1,
  };
}

/** Fills `BlendTable.indices` in order. The strength and the brightness are given from 0 to 1. */
function tabulateBlends(
  hues: number,
  indexOf: (hue: number, strength: number, brightness: number) => number,
): Uint8Array {
  return Uint8Array.from({ length: hues * BLENDS_PER_HUE }, (_, at) => {
    const hue = Math.floor(at / BLENDS_PER_HUE);
    const strength = Math.floor((at % BLENDS_PER_HUE) / BRIGHTNESS_LEVELS) / (LINE_STRENGTHS - 1);
    const brightness = (at % BRIGHTNESS_LEVELS) / (BRIGHTNESS_LEVELS - 1);
    return indexOf(hue, strength, brightness);
  });
}

function roundToSteps(fraction: number, steps: number): number {
  return Math.round(fraction * steps) / steps;
}
