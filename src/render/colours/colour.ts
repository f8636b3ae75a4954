import { toHex } from "@exodus/bytes/hex.js";

/** Each channel is a whole number from 0 to 255. */
export type Rgb = [red: number, green: number, blue: number];

/** Parses #rrggbb. */
export function rgbOf(hex: string): Rgb {
  const value = parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

/** Formats a colour as #rrggbb. */
export function hexOf(colour: Readonly<Rgb>): string {
  return `#${toHex(Uint8Array.from(colour))}`;
}

/** Interpolates between two colours: a `fraction` of 0 gives `from`, and 1 gives `to`. */
export function mix(from: Rgb, to: Rgb, fraction: number): Rgb {
  const channel = (at: 0 | 1 | 2) => Math.round(from[at] + (to[at] - from[at]) * fraction);
  return [channel(0), channel(1), channel(2)];
}

/** Luma is how light a colour looks, from 0 to 255. */
export function lumaOf([red, green, blue]: Rgb): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** Returns the colour at a `fraction`, from 0 to 1, of a gradient with evenly spaced stops. */
export function sampleGradient(stops: Rgb[], fraction: number): Rgb {
  const position = fraction * (stops.length - 1);
  const stop = Math.floor(position);
  return mix(stops[stop]!, stops[stop + 1] ?? stops[stop]!, position - stop);
}

/** Returns black or white, whichever shows better on the colour. */
export function blackOrWhiteOn(colour: Rgb): Rgb {
  return lumaOf(colour) < 128 ? [255, 255, 255] : [0, 0, 0];
}

/** Adds up the differences of the three channels, which gives 0 to 765. */
export function colourDistance(a: Rgb, b: Rgb): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
}
