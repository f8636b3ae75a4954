// A theme with the user's colours in their places, and the rest made to suit them.
import { blackOrWhiteOn, lumaOf, mix, type Rgb, rgbOf, sampleGradient } from "./colour.js";
import { type ShadeName, SHADES } from "./shades.js";
import { DEFAULT_THEME, type Theme, type ThemeName, THEMES } from "./themes.js";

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
  shade?: ShadeName;
}

export interface Scheme extends Record<"alive" | "dead" | "lines" | "background" | "ink", Rgb> {
  /** What dying cells and trails pass through. */
  fade: Rgb[];
  hasOwnFade: boolean;
  /** One for each of the shade's classes. */
  ageGroups: Rgb[];
  born: Rgb;
  died: Rgb;
  /** For ages, and for states that have no colours of their own. */
  ageGradient: Rgb[];
}

/** In brightness. A theme's shades are made for a dead colour that is this near its own. */
const SAME_GROUND = 24;

export function buildScheme(options: ColourOptions): Scheme {
  const theme: Theme = THEMES[options.theme ?? DEFAULT_THEME];
  // A GIF has no partial transparency, so blends lean toward the page that the theme is made for.
  const solid = (part: "alive" | "dead" | "lines" | "background" | "ink") => {
    const chosen = options[part];
    return rgbOf(chosen && chosen !== "transparent" ? chosen : theme[part]);
  };
  const [alive, dead, background] = [solid("alive"), solid("dead"), solid("background")];
  const ownGlow = options.alive ? undefined : theme.fade;
  // Shades of the user's colours differ in lightness alone, which every reader sees.
  const suitsTheme = !options.alive && contrastOf(dead, rgbOf(theme.dead)) <= SAME_GROUND;
  const died = suitsTheme ? rgbOf(theme.died) : mix(alive, dead, 0.72);
  const born = suitsTheme ? rgbOf(theme.born) : mix(alive, dead, 0.36);
  const ramp = suitsTheme ? theme.ages.map(rgbOf) : [mix(alive, dead, 0.6), alive];
  const scheme: Scheme = {
    alive,
    dead,
    background,
    lines: options.lines || !options.dead ? solid("lines") : linesOver(dead, theme),
    ink: options.ink ? solid("ink") : legibleOn(background, solid("ink")),
    fade: ownGlow?.map(rgbOf) ?? [mix(alive, dead, 0.45)],
    hasOwnFade: ownGlow !== undefined,
    ageGroups: [],
    born,
    died,
    ageGradient: ramp,
  };
  if (!options.shade) return scheme;

  const ages = SHADES.age.ageGroups.map((_, at, { length }) =>
    sampleGradient(ramp, at / (length - 1)),
  );
  // The usual glow could be taken for a class of live cells.
  return { ...scheme, fade: [died], ageGroups: options.shade === "age" ? ages : [born, alive] };
}

/** From 0 to 255. */
export function contrastOf(a: Rgb, b: Rgb): number {
  return Math.abs(lumaOf(a) - lumaOf(b));
}

/** The theme's ink, unless the user's background would swallow it. */
function legibleOn(background: Rgb, ink: Rgb): Rgb {
  return contrastOf(background, ink) < 90 ? blackOrWhiteOn(background) : ink;
}

/** The theme's lines, unless they would glare on the user's colour for dead cells. */
function linesOver(dead: Rgb, theme: Theme): Rgb {
  const lines = rgbOf(theme.lines);
  return contrastOf(dead, lines) > 90 ? mix(dead, blackOrWhiteOn(dead), 0.18) : lines;
}
