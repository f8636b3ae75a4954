import { brightness, mix, type Rgb, rgbOf } from "./colour.js";
import { DEFAULT_THEME, type Theme, type ThemeName, THEMES } from "./themes.js";

/** The first two indices equal the states, so two states need no translating. */
export const [DEAD, ALIVE] = [0, 1];

export interface Palette {
  colours: Rgb[];
  /** The index that is transparent. A GIF also uses it for "as in the frame before". */
  clear: number;
  /** Whether any pixel of a whole frame can be `clear`. */
  isSeeThrough: boolean;
  lines: number;
  background: number;
  /** By state. The dying states of a Generations rule fade toward the dead colour. */
  states: number[];
  /** The trail's colours, for a cell that has been dead for 1, 2, ... generations. */
  trail: number[];
  /** From the background to full ink, for the label's smoothed edges. */
  inks: number[];
}

/**
 * Each colour is #rrggbb, in place of the theme's. `dead` and `background` may be "transparent".
 */
export interface ColourOptions {
  theme?: ThemeName;
  alive?: string;
  dead?: string;
  lines?: string;
  background?: string;
  ink?: string;
  /** Generations over which a cell fades after it dies. */
  trail?: number;
}

export interface PaletteNeeds {
  tileSide: number;
  states: number;
  hasLabel: boolean;
}

/** On smaller tiles the lines are half as strong, so that they look thinner than a pixel. */
const SOLID_LINES_FROM = 8;
const MOST_FADES = 24;
const INK_SHADES = 4;

/** A lens draws with this many steps from dead to alive, each under lines of this many strengths. */
export const HEATS = 16;
export const LINE_STRENGTHS = 7;

/** The colours of a picture that is drawn through a lens. */
export interface Blends {
  /** At `strength * HEATS + heat`. */
  indices: Uint8Array;
  /** Beyond the end of the world. */
  outside: number;
  /** Where a fade begins, from 0 for the dead colour to 1 for the live one. */
  glowHeat: number;
}

/** For a theme with no glow of its own, and for one with. */
const [PLAIN_GLOW_HEAT, GLOW_HEAT] = [0.55, 0.75];

export function paletteOf(options: ColourOptions, needs: PaletteNeeds): Palette {
  return mixed(options, needs).palette;
}

/** Density takes the colours of a fade, so a theme with a glow shades it as heat. */
export function lensPaletteOf(options: ColourOptions, hasLabel: boolean) {
  const needs = { tileSide: SOLID_LINES_FROM, states: 2, hasLabel };
  const { palette, indexOf, glow, hasOwnGlow } = mixed({ ...options, trail: 0 }, needs);
  const [dead, alive, line] = [DEAD, ALIVE, palette.lines].map((at) => palette.colours[at]!);
  const glowHeat = hasOwnGlow ? GLOW_HEAT : PLAIN_GLOW_HEAT;
  const colourAt = (heat: number) =>
    heat >= glowHeat
      ? mix(glow[0]!, alive!, (heat - glowHeat) / (1 - glowHeat))
      : along([dead!, ...glow.toReversed()], heat / glowHeat);
  const indices = Uint8Array.from({ length: LINE_STRENGTHS * HEATS }, (_, at) => {
    if (at === 0 || at === HEATS - 1) return at === 0 ? DEAD : ALIVE;
    const strength = Math.floor(at / HEATS) / (LINE_STRENGTHS - 1);
    return indexOf(mix(colourAt((at % HEATS) / (HEATS - 1)), line!, strength));
  });
  const blends: Blends = { indices, outside: palette.background, glowHeat };
  return { palette, blends };
}

function mixed(options: ColourOptions, { tileSide, states, hasLabel }: PaletteNeeds) {
  const theme: Theme = THEMES[options.theme ?? DEFAULT_THEME];
  // A GIF has no partial transparency, so blends lean toward the page that the theme is made for.
  const solid = (part: "alive" | "dead" | "lines" | "background" | "ink") => {
    const chosen = options[part];
    return rgbOf(chosen && chosen !== "transparent" ? chosen : theme[part]);
  };
  const [alive, dead, background] = [solid("alive"), solid("dead"), solid("background")];
  const hasClearDead = options.dead === "transparent";
  const hasClearBackground = options.background === "transparent";

  const colours = hasClearDead ? [dead, alive] : [dead, alive, background];
  const clear = hasClearDead ? DEAD : 2;
  const indexOf = (colour: Rgb) => {
    const found = colours.findIndex((each, at) => at !== clear && each.join() === colour.join());
    return found < 0 ? colours.push(colour) - 1 : found;
  };

  const line = options.lines || !options.dead ? solid("lines") : linesOver(dead, theme);
  const lines = indexOf(tileSide < SOLID_LINES_FROM ? mix(line, dead, 0.5) : line);
  const backgroundIndex = hasClearBackground ? clear : indexOf(background);

  const ownGlow = options.alive ? undefined : theme.glow;
  const glow = ownGlow?.map(rgbOf) ?? [mix(alive, dead, 0.45)];
  const dyingStates = states - 2;
  const fadeSteps = dyingStates + (options.trail ?? 0);
  const shades = Math.min(fadeSteps, MOST_FADES);
  const fades = Array.from({ length: fadeSteps }, (_, step) =>
    indexOf(along([...glow, dead], Math.floor((step * shades) / fadeSteps) / shades)),
  );

  const ink = options.ink ? solid("ink") : legibleOn(background, solid("ink"));
  const inks = Array.from({ length: hasLabel ? INK_SHADES + 1 : 0 }, (_, shade) => {
    const isBare = shade === 0 || (hasClearBackground && shade === 1);
    return isBare ? backgroundIndex : indexOf(mix(background, ink, shade / INK_SHADES));
  });
  const isSeeThrough = hasClearDead || hasClearBackground;
  const palette: Palette = {
    colours,
    clear,
    isSeeThrough,
    lines,
    background: backgroundIndex,
    states: [DEAD, ALIVE, ...fades.slice(0, dyingStates)],
    trail: fades.slice(dyingStates),
    inks,
  };
  return { palette, indexOf, glow, hasOwnGlow: ownGlow !== undefined };
}

/** `part` is from 0 up to, but not including, 1. */
function along(stops: Rgb[], part: number): Rgb {
  const position = part * (stops.length - 1);
  const stop = Math.floor(position);
  return mix(stops[stop]!, stops[stop + 1]!, position - stop);
}

const [BLACK, WHITE]: [Rgb, Rgb] = [rgbOf("#000000"), rgbOf("#ffffff")];

function opposite(colour: Rgb): Rgb {
  return brightness(colour) < 128 ? WHITE : BLACK;
}

/** The theme's ink, unless the user's background would swallow it. */
function legibleOn(background: Rgb, ink: Rgb): Rgb {
  return Math.abs(brightness(background) - brightness(ink)) < 90 ? opposite(background) : ink;
}

/** The theme's lines, unless they would glare on the user's colour for dead cells. */
function linesOver(dead: Rgb, theme: Theme): Rgb {
  const lines = rgbOf(theme.lines);
  const glares = Math.abs(brightness(dead) - brightness(lines)) > 90;
  return glares ? mix(dead, opposite(dead), 0.18) : lines;
}
