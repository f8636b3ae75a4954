// The colour of a pixel that has a mark over or under it.
//
// A picture has only its palette's colours, so a blend is worked out in RGB and then takes the
// nearest of them. A mark under the cells replaces just the share of a pixel that is dead:
//
//   pixel                 dead share    under a yellow mark
//   dead (white)          1             yellow
//   half alive (grey)     0.5           dark yellow
//   alive (black)         0             black
import { clamp } from "../../core/arithmetic.js";
import { colourDistance, mix, type Rgb } from "./colour.js";
import { ALIVE, DEAD, type Palette } from "./palette.js";

const HUE_WEIGHT = 6;

/** `base` and `colour` are palette indices, and so is the result. The palette must be complete. */
export function findBlend(
  palette: Palette,
  base: number,
  colour: number,
  opacity: number,
  isUnder: boolean,
): number {
  const { colours, transparent } = palette;
  // A pixel cannot be partly transparent.
  if (base === colour || (base === transparent && opacity < 0.5)) return base;
  const full = isUnder ? blendUnder(palette, base, colours[colour]!) : colours[colour]!;
  return findNearest(palette, mix(colours[base]!, full, opacity));
}

/** Gives what a pixel would be if the dead cells behind it had another colour. */
export function blendUnder(
  { colours, alive, background }: Palette,
  base: number,
  ground: Rgb,
): Rgb {
  const pixel = colours[base]!;
  // This comes first, since a background of the live cells' colour has their index.
  if (alive.includes(base)) return pixel;
  if (base === background) return ground;
  const dead = colours[DEAD]!;
  const deadShare = Math.max(
    0,
    1 - colourDistance(pixel, dead) / (colourDistance(colours[ALIVE]!, dead) || 1),
  );
  const shift = (channel: 0 | 1 | 2) =>
    clamp(Math.round(pixel[channel] + (ground[channel] - dead[channel]) * deadShare), 0, 255);
  return [shift(0), shift(1), shift(2)];
}

/** A wrong hue shows more than a wrong lightness: grey text must not turn green as it fades. */
function findNearest({ colours, transparent }: Palette, wanted: Rgb): number {
  let nearest = 0;
  let minError = Infinity;
  for (let index = 0; index < colours.length && minError > 0; index++) {
    const red = colours[index]![0] - wanted[0];
    const green = colours[index]![1] - wanted[1];
    const blue = colours[index]![2] - wanted[2];
    const hueError = Math.max(red, green, blue) - Math.min(red, green, blue);
    const error = Math.abs(red) + Math.abs(green) + Math.abs(blue) + HUE_WEIGHT * hueError;
    if (error < minError && index !== transparent) [nearest, minError] = [index, error];
  }
  return nearest;
}
