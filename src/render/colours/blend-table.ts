// The colours of a picture that is drawn through a lens.
import { clamp } from "../../core/arithmetic.js";
import type { Rule } from "../../rules/rule.js";
import { colourDistance, mix, type Rgb, sampleGradient } from "./colour.js";
import { ALIVE, DEAD, type PaletteBuilder } from "./palette.js";

/** A lens draws with this many steps from dead to alive, each under lines of this many strengths. The steps fill one vector. */
export const BRIGHTNESS_LEVELS = 16;
export const LINE_STRENGTHS = 7;
export const BLENDS_PER_HUE = BRIGHTNESS_LEVELS * LINE_STRENGTHS;

export interface BlendTable {
  /**
   * At `hue * BLENDS_PER_HUE + strength * HEATS + heat`. Hue 0 has the fades. Each of a shade's classes
   * has one more, and then each colour of a rule's states.
   */
  indices: Uint8Array;
  /** For the states from 1, if they have colours of their own. */
  stateHues?: number[];
  /** Beyond the end of the world. */
  outside: number;
  /** Where a fade begins, from 0 for the dead colour to 1 for the last of hue 0. */
  fadeBrightness: number;
}

/** For a theme with no glow of its own, and for one with. */
const [PLAIN_GLOW_HEAT, GLOW_HEAT] = [0.55, 0.75];
/** With several hues, a palette has room for only this many heats under a line. */
const HEATS_UNDER_LINES = 3;
/** The hues of a rule's states share this many colours. A lens's codes have room for this many hues. */
const [COLOURS_FOR_STATES, MAX_STATE_HUES] = [200, 120];

/** Density takes the colours of a fade, so a theme with a glow shades it as heat. */
export function buildBlendTable(mixer: PaletteBuilder, rule: Rule): BlendTable {
  const states = mixer.addStateColours(rule);
  if (states) return stateBlendsOf(mixer, states);
  const {
    alive,
    dead,
    lines,
    fade: glow,
    hasOwnFade: hasOwnGlow,
    ageGroups: classes,
  } = mixer.scheme;
  const hasShade = classes.length > 0;
  const glowHeat = hasShade ? 1 : hasOwnGlow ? GLOW_HEAT : PLAIN_GLOW_HEAT;
  const fade = (heat: number) =>
    heat > glowHeat
      ? mix(glow[0]!, alive, (heat - glowHeat) / (1 - glowHeat))
      : sampleGradient([dead, ...glow.toReversed()], heat / glowHeat);
  const hues = [fade, ...classes.map((colour) => (heat: number) => mix(dead, colour, heat))];

  const blendAt = (colourAt: (heat: number) => Rgb, at: number) => {
    if (at === 0) return DEAD;
    if (at === BRIGHTNESS_LEVELS - 1 && colourAt === fade && !hasShade) return ALIVE;
    const strength = Math.floor(at / BRIGHTNESS_LEVELS) / (LINE_STRENGTHS - 1);
    const heat = (at % BRIGHTNESS_LEVELS) / (BRIGHTNESS_LEVELS - 1);
    const isCoarse = strength > 0 && hasShade;
    const shown = isCoarse ? Math.round(heat * HEATS_UNDER_LINES) / HEATS_UNDER_LINES : heat;
    return mixer.addColour(mix(colourAt(shown), lines, strength));
  };
  const indices = Uint8Array.from({ length: hues.length * BLENDS_PER_HUE }, (_, at) =>
    blendAt(hues[Math.floor(at / BLENDS_PER_HUE)]!, at % BLENDS_PER_HUE),
  );
  return { indices, outside: mixer.palette.background, fadeBrightness: glowHeat };
}

/** The more hues there are, the fewer steps each has. */
function stateBlendsOf(mixer: PaletteBuilder, states: number[]): BlendTable {
  const { dead, lines, fade: glow, ageGroups: classes } = mixer.scheme;
  const { colours, background, transparent: clear } = mixer.palette;
  const own = [...new Set(states)].slice(0, MAX_STATE_HUES).map((index) => colours[index]!);
  const hues = [glow[0]!, ...classes, ...own];
  const share = Math.floor(COLOURS_FOR_STATES / hues.length);
  const heats = clamp(Math.floor(share / 2), 2, BRIGHTNESS_LEVELS - 1);
  const strengths = clamp(Math.floor(share / 4), 1, LINE_STRENGTHS - 1);
  const inSteps = (part: number, steps: number) => Math.round(part * steps) / steps;

  const blendAt = (colour: Rgb, at: number) => {
    const [strength, heat] = [
      Math.floor(at / BRIGHTNESS_LEVELS) / (LINE_STRENGTHS - 1),
      (at % BRIGHTNESS_LEVELS) / (BRIGHTNESS_LEVELS - 1),
    ];
    const line = heat === 0 ? strength : inSteps(strength, strengths);
    const shown = inSteps(heat, line > 0 ? 2 : heats);
    return shown === 0 && line === 0 && clear === DEAD
      ? DEAD
      : mixer.addColour(mix(mix(dead, colour, shown), lines, line));
  };
  const indices = Uint8Array.from({ length: hues.length * BLENDS_PER_HUE }, (_, at) =>
    blendAt(hues[Math.floor(at / BLENDS_PER_HUE)]!, at % BLENDS_PER_HUE),
  );
  const stateHues = states.map((index) => {
    const distances = own.map((colour) => colourDistance(colour, colours[index]!));
    return 1 + classes.length + distances.indexOf(Math.min(...distances));
  });
  return { indices, stateHues, outside: background, fadeBrightness: 1 };
}
