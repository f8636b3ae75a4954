import { toHex } from "@exodus/bytes/hex.js";

export type Rgb = [red: number, green: number, blue: number];

/** From #rrggbb. */
export function rgbOf(hex: string): Rgb {
  const value = parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

/** As #rrggbb. */
export function hexOf(colour: Readonly<Rgb>): string {
  return `#${toHex(Uint8Array.from(colour))}`;
}

export function mix(from: Rgb, to: Rgb, part: number): Rgb {
  const channel = (at: 0 | 1 | 2) => Math.round(from[at] + (to[at] - from[at]) * part);
  return [channel(0), channel(1), channel(2)];
}

/** Perceived brightness, from 0 to 255. */
export function lumaOf([red, green, blue]: Rgb): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** `part` is from 0 to 1. */
export function sampleGradient(stops: Rgb[], part: number): Rgb {
  const position = part * (stops.length - 1);
  const stop = Math.floor(position);
  return mix(stops[stop]!, stops[stop + 1] ?? stops[stop]!, position - stop);
}

/** Black or white, whichever shows better on the colour. */
export function blackOrWhiteOn(colour: Rgb): Rgb {
  return lumaOf(colour) < 128 ? [255, 255, 255] : [0, 0, 0];
}

export function colourDistance(a: Rgb, b: Rgb): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
}
