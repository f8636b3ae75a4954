// The colours of a picture that is drawn through a lens.
import { along, mix, type Rgb } from "./colour.js";
import { ALIVE, DEAD, type Mixer } from "./palette.js";

/** A lens draws with this many steps from dead to alive, each under lines of this many strengths. */
export const HEATS = 16;
export const LINE_STRENGTHS = 7;
export const BLENDS_A_HUE = HEATS * LINE_STRENGTHS;

export interface Blends {
  /**
   * At `hue * BLENDS_A_HUE + strength * HEATS + heat`. Hue 0 has the fades. Each of a shade's classes
   * has one more.
   */
  indices: Uint8Array;
  /** Beyond the end of the world. */
  outside: number;
  /** Where a fade begins, from 0 for the dead colour to 1 for the last of hue 0. */
  glowHeat: number;
}

/** For a theme with no glow of its own, and for one with. */
const [PLAIN_GLOW_HEAT, GLOW_HEAT] = [0.55, 0.75];
/** With several hues, a palette has room for only this many heats under a line. */
const HEATS_UNDER_LINES = 3;

/** Density takes the colours of a fade, so a theme with a glow shades it as heat. */
export function blendsOf(mixer: Mixer): Blends {
  const { alive, dead, lines, glow, hasOwnGlow, classes } = mixer.scheme;
  const hasShade = classes.length > 0;
  const glowHeat = hasShade ? 1 : hasOwnGlow ? GLOW_HEAT : PLAIN_GLOW_HEAT;
  const fade = (heat: number) =>
    heat > glowHeat
      ? mix(glow[0]!, alive, (heat - glowHeat) / (1 - glowHeat))
      : along([dead, ...glow.toReversed()], heat / glowHeat);
  const hues = [fade, ...classes.map((colour) => (heat: number) => mix(dead, colour, heat))];

  const blendAt = (colourAt: (heat: number) => Rgb, at: number) => {
    if (at === 0) return DEAD;
    if (at === HEATS - 1 && colourAt === fade && !hasShade) return ALIVE;
    const strength = Math.floor(at / HEATS) / (LINE_STRENGTHS - 1);
    const heat = (at % HEATS) / (HEATS - 1);
    const isCoarse = strength > 0 && hasShade;
    const shown = isCoarse ? Math.round(heat * HEATS_UNDER_LINES) / HEATS_UNDER_LINES : heat;
    return mixer.indexOf(mix(colourAt(shown), lines, strength));
  };
  const indices = Uint8Array.from({ length: hues.length * BLENDS_A_HUE }, (_, at) =>
    blendAt(hues[Math.floor(at / BLENDS_A_HUE)]!, at % BLENDS_A_HUE),
  );
  return { indices, outside: mixer.palette.background, glowHeat };
}
