// A lens sees each cell as a code: its state while it is dead or alive, and else a fade or a hue.
import { clamp } from "../../core/arithmetic.js";
import { type CellColours, trailLengthOf } from "../colours/palette.js";
import type { ColourOptions } from "../colours/scheme.js";
import { buildAgeColours, SHADES } from "../colours/shades.js";

/** Of each kind: for dying states, and for a trail. */
const FADES = 64;
const [FIRST_DYING, FIRST_TRAIL, FIRST_CLASS] = [2, 2 + FADES, 2 + 2 * FADES];
const CODES = 256;

/** `stateHues` is for a rule whose states have colours of their own. */
export function codesOf(options: ColourOptions, states: number, stateHues?: number[]): CellColours {
  const dying = stateHues ? 0 : states - 2;
  const trail = trailLengthOf(options, dying + 2);
  const fades = (first: number, from: number, count: number) =>
    Array.from(
      { length: count },
      (_, at) => first + Math.floor(((from + at) * FADES) / (dying + trail)),
    );
  const shade = options.shade && SHADES[options.shade];
  const classes = shade?.ageGroups.map((_, at) => FIRST_CLASS + at) ?? [];
  return {
    states: [
      0,
      ...(stateHues?.map((hue) => FIRST_CLASS + hue - 1) ?? [1, ...fades(FIRST_DYING, 0, dying)]),
    ],
    trail: fades(FIRST_TRAIL, dying, trail),
    byAge: shade && buildAgeColours(shade, classes),
  };
}

export function hueOfCode(code: number): number {
  return Math.max(0, code - FIRST_CLASS + 1);
}

/**
 * A tally has no trail, and counts a dying cell as a live one. The fades turn into that as the cells
 * shrink from a pixel to half of one.
 */
export function heatsOfCodes(scale: number, glowHeat: number): Float64Array {
  const far = clamp(1 / scale - 1, 0, 1);
  const heats = new Float64Array(CODES).fill(1, 1);
  for (let fade = 0; fade < FADES; fade++) {
    const near = glowHeat * (1 - fade / FADES) * (1 - far);
    heats[FIRST_DYING + fade] = near + far;
    heats[FIRST_TRAIL + fade] = near;
  }
  return heats;
}
