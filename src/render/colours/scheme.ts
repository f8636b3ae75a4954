// A colour scheme is a theme with the user's colours put in, and the rest adjusted to suit them.
import { blackOrWhiteOn, lumaOf, mix, type Rgb, rgbOf, sampleGradient } from "./colour.js";
import { type ShadeName, SHADES } from "./shades.js";
import { DEFAULT_THEME, type Theme, type ThemeName, THEMES } from "./themes.js";

/**
 * Each colour is #rrggbb, and replaces the theme's. `dead` and `background` may also be
 * "transparent".
 */
export interface ColourOptions {
  theme?: ThemeName;
  alive?: string;
  dead?: string;
  lines?: string;
  background?: string;
  ink?: string;
  /** The number of generations over which a cell fades after it dies. */
  trail?: number;
  shade?: ShadeName;
}

type Part = "alive" | "dead" | "lines" | "background" | "ink";

export interface Scheme extends Record<Part, Rgb> {
  /** The colours that dying cells and trails pass through on their way to the dead colour. */
  fade: Rgb[];
  /** Whether the theme's own fade applies. Otherwise the fade is a paler live colour. */
  hasOwnFade: boolean;
  /** The colour of each of the shade's groups. Without a shade there are none. */
  groupColours: Rgb[];
  born: Rgb;
  died: Rgb;
  /** The gradient from young to old. It also colours states that have no colours of their own. */
  ageGradient: Rgb[];
}

/** A theme's colours for --shade suit any dead colour that is within this much luma of its own. */
const DEAD_COLOUR_TOLERANCE = 24;
/** Text needs to differ from the background by this much luma. */
const MIN_INK_CONTRAST = 90;
/** Lines that differ from the dead cells by more luma than this would glare. */
const MAX_LINE_CONTRAST = 90;

export function buildScheme(options: ColourOptions): Scheme {
  const theme: Theme = THEMES[options.theme ?? DEFAULT_THEME];
  // A GIF has no partial transparency, so a transparent part still needs a colour to blend toward.
  // The theme's is used, since it matches the page that the theme is made for.
  const opaque = (part: Part) => {
    const chosen = options[part];
    return rgbOf(chosen && chosen !== "transparent" ? chosen : theme[part]);
  };
  const alive = opaque("alive");
  const dead = opaque("dead");
  const background = opaque("background");
  const themeFade = options.alive ? undefined : theme.fade;

  // Where the theme's colours for --shade do not suit, they are mixed from the live and the dead
  // colour. They then differ in lightness alone, which colour-blind readers see too.
  const suitsTheme = !options.alive && contrastOf(dead, rgbOf(theme.dead)) <= DEAD_COLOUR_TOLERANCE;
  const died = suitsTheme ? rgbOf(theme.died) : mix(alive, dead, 0.72);
  const born = suitsTheme ? rgbOf(theme.born) : mix(alive, dead, 0.36);
  const ageGradient = suitsTheme ? theme.ages.map(rgbOf) : [mix(alive, dead, 0.6), alive];
  const scheme: Scheme = {
    alive,
    dead,
    background,
    lines: options.lines || !options.dead ? opaque("lines") : chooseLineColour(dead, theme),
    ink: options.ink ? opaque("ink") : chooseInk(background, opaque("ink")),
    fade: themeFade?.map(rgbOf) ?? [mix(alive, dead, 0.45)],
    hasOwnFade: themeFade !== undefined,
    groupColours: [],
    born,
    died,
    ageGradient,
  };
  if (!options.shade) return scheme;

  const groupColours = {
    change: [born, alive],
    age: SHADES.age.groups.map((_, at, { length }) =>
      sampleGradient(ageGradient, at / (length - 1)),
    ),
    objects: suitsTheme
      ? theme.objects.map(rgbOf)
      : [0.72, 0.48, 0.24, 0].map((share) => mix(alive, dead, share)),
  }[options.shade];
  // The usual fade could be mistaken for a group of live cells.
  const fade = options.shade === "objects" ? mix(groupColours.at(-1)!, dead, 0.85) : died;
  return { ...scheme, fade: [fade], groupColours };
}

/** Contrast is the difference in luma, from 0 to 255. */
export function contrastOf(a: Rgb, b: Rgb): number {
  return Math.abs(lumaOf(a) - lumaOf(b));
}

/** Keeps the theme's ink, unless it would be hard to read on the user's background. */
function chooseInk(background: Rgb, ink: Rgb): Rgb {
  return contrastOf(background, ink) < MIN_INK_CONTRAST ? blackOrWhiteOn(background) : ink;
}

/** Keeps the theme's lines, unless they would glare on the user's colour for dead cells. */
function chooseLineColour(dead: Rgb, theme: Theme): Rgb {
  const lines = rgbOf(theme.lines);
  const glares = contrastOf(dead, lines) > MAX_LINE_CONTRAST;
  return glares ? mix(dead, blackOrWhiteOn(dead), 0.18) : lines;
}
