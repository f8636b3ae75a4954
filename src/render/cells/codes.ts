// The pixel renderer does not give a cell a palette index, since it must still blend the cell with
// its neighbours. It gives it a code, which stands for a brightness and a hue:
//
//   0            dead
//   1            alive
//   2 to 65      a dying state of a Generations rule, ever fainter
//   66 to 129    the trail of a dead cell, ever fainter
//   130 and up   alive in hue 1, 2, ...: a shade's group, or a state with a colour of its own
import { clamp } from "../../core/arithmetic.js";
import { type CellColours, trailLengthOf } from "../colours/palette.js";
import type { ColourOptions } from "../colours/scheme.js";
import { buildShadeColours, SHADES } from "../colours/shades.js";

export const CODE_COUNT = 256;
const FADE_STEPS = 64;
const FIRST_DYING = 2;
const FIRST_TRAIL = FIRST_DYING + FADE_STEPS;
const FIRST_HUE = FIRST_TRAIL + FADE_STEPS;

/** `stateHues` is given for a rule whose states have colours of their own. */
export function assignCodes(
  options: ColourOptions,
  states: number,
  stateHues?: number[],
): CellColours {
  const dying = stateHues ? 0 : states - 2;
  const trail = trailLengthOf(options, dying + 2);
  // The dying states and the trail are one fade, which the trail takes up where they leave off.
  const listFades = (firstCode: number, firstStep: number, length: number) =>
    Array.from(
      { length },
      (_, step) => firstCode + Math.floor(((firstStep + step) * FADE_STEPS) / (dying + trail)),
    );
  const shade = options.shade && SHADES[options.shade];
  const groupCodes = shade?.groups.map((_, group) => FIRST_HUE + group) ?? [];
  const liveCodes = stateHues?.map(codeOfHue) ?? [1, ...listFades(FIRST_DYING, 0, dying)];
  return {
    states: [0, ...liveCodes],
    trail: listFades(FIRST_TRAIL, dying, trail),
    ...buildShadeColours(shade, groupCodes),
  };
}

export function codeOfHue(hue: number): number {
  return FIRST_HUE + hue - 1;
}

export function hueOfCode(code: number): number {
  return Math.max(0, code - FIRST_HUE + 1);
}

/**
 * Lists each code's brightness, from 0 to 1, at a scale in pixels per cell.
 *
 * Below half a pixel per cell the world is drawn from counts, which have no trail and count a dying
 * cell for a live one. So that a zoom shows no jump, the fades turn into that as the cells shrink
 * from one pixel to half of one.
 */
export function listBrightnesses(scale: number, fadeBrightness: number): Float64Array {
  const distance = clamp(1 / scale - 1, 0, 1);
  const brightnesses = new Float64Array(CODE_COUNT).fill(1, 1);
  for (let step = 0; step < FADE_STEPS; step++) {
    const faded = fadeBrightness * (1 - step / FADE_STEPS) * (1 - distance);
    brightnesses[FIRST_DYING + step] = faded + distance;
    brightnesses[FIRST_TRAIL + step] = faded;
  }
  return brightnesses;
}
