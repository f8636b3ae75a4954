import type { Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Rgb } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";

/** Bits of colour that the terminal shows: 1 means none. */
export type ColourDepth = 1 | 8 | 24;

const MAX_ZOOM = 4;

export function detectColourDepth({ NO_COLOR, COLORTERM }: NodeJS.ProcessEnv): ColourDepth {
  if (NO_COLOR) return 1;
  return COLORTERM === "truecolor" || COLORTERM === "24bit" ? 24 : 8;
}

/**
 * Tiles as `window.height` lines of `window.width` characters, each two square dots high. If
 * they do not fit they are shrunk by a whole factor, and a dot is then alive if any of its cells
 * is.
 */
export function drawHalfBlocks(
  tiles: Raster,
  window: Size,
  palette: Palette,
  depth: ColourDepth,
  isShaded = false,
): string[] {
  // With no colour, a trail is left out, but a dot that stands for few cells must still show.
  const isLit = (dot: number | undefined) =>
    isShaded ? Boolean(dot) && dot !== palette.background : palette.alive.includes(dot ?? DEAD);
  const dots = { width: window.width, height: 2 * window.height };
  const room = Math.min(dots.width / tiles.width, dots.height / tiles.height);
  const zoom = Math.max(1, Math.min(MAX_ZOOM, Math.floor(room)));
  const shrink = Math.ceil(1 / room);
  const [width, height] = [
    Math.ceil(tiles.width / shrink) * zoom,
    Math.ceil(tiles.height / shrink) * zoom,
  ];
  const [left, top] = [(dots.width - width) >> 1, (dots.height - height) >> 1];

  const dotAt = (x: number, y: number): number | undefined => {
    if (x < left || y < top || x >= left + width || y >= top + height) return undefined;
    const colour = liveliest(
      tiles,
      Math.floor((x - left) / zoom) * shrink,
      Math.floor((y - top) / zoom) * shrink,
      shrink,
      palette,
    );
    return colour === palette.transparent ? undefined : colour;
  };
  const codes = palette.colours.map((colour) =>
    depth === 24 ? `2;${colour.join(";")}` : `5;${nearestOf256(colour)}`,
  );

  return Array.from({ length: window.height }, (_, row) => {
    let [line, style] = ["", ""];
    for (let x = 0; x < window.width; x++) {
      const [upper, lower] = [dotAt(x, 2 * row), dotAt(x, 2 * row + 1)];
      if (depth === 1) {
        line += " ▀▄█"[Number(isLit(upper)) + 2 * Number(isLit(lower))];
        continue;
      }
      // Outside the tiles, and where they are transparent, the terminal's own background shows.
      const [ink, paper] = upper === undefined ? [lower, upper] : [upper, lower];
      const wanted = `\x1b[0${ink === undefined ? "" : `;38;${codes[ink]}`}${paper === undefined ? "" : `;48;${codes[paper]}`}m`;
      if (wanted !== style) line += style = wanted;
      line += upper === lower ? " " : upper === undefined ? "▄" : "▀";
    }
    return line;
  });
}

function liveliest(
  { width, height, bytes }: Raster,
  left: number,
  top: number,
  side: number,
  { alive }: Palette,
): number {
  let found = DEAD;
  for (let y = top; y < Math.min(height, top + side); y++) {
    for (let x = left; x < Math.min(width, left + side); x++) {
      const colour = bytes[y * width + x]!;
      if (colour !== DEAD && alive.includes(colour)) return colour;
      found ||= colour;
    }
  }
  return found;
}

/** The closer of xterm's 6x6x6 cube and its ramp of greys. */
function nearestOf256(colour: Rgb): number {
  const steps = colour.map((value) =>
    value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40)),
  );
  const grey = Math.max(
    0,
    Math.min(23, Math.round(((colour[0] + colour[1] + colour[2]) / 3 - 8) / 10)),
  );
  const errorOf = (level: (at: number) => number) =>
    colour.reduce((sum, value, at) => sum + (value - level(at)) ** 2, 0);
  const isCubeCloser =
    errorOf((at) => steps[at]! && 55 + 40 * steps[at]!) <= errorOf(() => 8 + 10 * grey);
  return isCubeCloser ? 16 + 36 * steps[0]! + 6 * steps[1]! + steps[2]! : 232 + grey;
}
