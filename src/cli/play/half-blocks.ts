// Draws a picture in a terminal. A character is about twice as high as it is wide, so each holds
// two square dots, one above the other:
//
//     .O.
//     ..O    becomes    " ▀▄"
//     OOO               "▀▀▀"
//     ...
//
// In colour, "▀" paints the upper dot in the foreground colour and the lower one in the
// background colour. Without colour, the four characters " ▀▄█" show which dots are alive.
import type { Size } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Rgb } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";

/** How many bits of colour the terminal shows. 1 means no colour. */
export type ColourDepth = 1 | 8 | 24;

/** A small picture is enlarged until a tile is at most this many dots wide. */
const MAX_ZOOM = 4;

export function detectColourDepth({ NO_COLOR, COLORTERM }: NodeJS.ProcessEnv): ColourDepth {
  if (NO_COLOR) return 1;
  return COLORTERM === "truecolor" || COLORTERM === "24bit" ? 24 : 8;
}

/**
 * Draws the tiles in the middle of `window.height` lines of `window.width` characters. Tiles that
 * do not fit are shrunk by a whole factor, and a dot is then alive if any of its cells is.
 * `isShaded` says that the raster holds a free camera's shades of density, not one tile per cell.
 */
export function drawHalfBlocks(
  tiles: Raster,
  window: Size,
  palette: Palette,
  depth: ColourDepth,
  isShaded = false,
): string[] {
  // Without colour a dot is either lit or not. A trail is left out, but even the faintest shade of
  // density is lit, since it stands for live cells.
  const isLit = (dot: number | undefined) =>
    isShaded ? Boolean(dot) && dot !== palette.background : palette.alive.includes(dot ?? DEAD);
  const dots = { width: window.width, height: 2 * window.height };
  const scale = Math.min(dots.width / tiles.width, dots.height / tiles.height);
  const zoom = Math.max(1, Math.min(MAX_ZOOM, Math.floor(scale)));
  const shrink = Math.ceil(1 / scale);
  const width = Math.ceil(tiles.width / shrink) * zoom;
  const height = Math.ceil(tiles.height / shrink) * zoom;
  const left = (dots.width - width) >> 1;
  const top = (dots.height - height) >> 1;

  /**
   * Gives a dot's index in the palette. Outside the tiles, and where they are transparent, it gives
   * undefined, and the terminal's own background shows.
   */
  const dotAt = (x: number, y: number): number | undefined => {
    if (x < left || y < top || x >= left + width || y >= top + height) return undefined;
    const colour = pickBlockColour(
      tiles,
      Math.floor((x - left) / zoom) * shrink,
      Math.floor((y - top) / zoom) * shrink,
      shrink,
      palette,
    );
    return colour === palette.transparent ? undefined : colour;
  };
  const colourCodes = palette.colours.map((colour) =>
    depth === 24 ? `2;${colour.join(";")}` : `5;${findNearestXtermColour(colour)}`,
  );

  return Array.from({ length: window.height }, (_, row) => {
    let line = "";
    let currentStyle = "";
    for (let x = 0; x < window.width; x++) {
      const upper = dotAt(x, 2 * row);
      const lower = dotAt(x, 2 * row + 1);
      if (depth === 1) {
        line += " ▀▄█"[Number(isLit(upper)) + 2 * Number(isLit(lower))];
        continue;
      }
      // Only the background can be the terminal's own, so an empty upper dot swaps the two roles.
      const foreground = upper ?? lower;
      const background = upper === undefined ? undefined : lower;
      const setForeground = foreground === undefined ? "" : `;38;${colourCodes[foreground]}`;
      const setBackground = background === undefined ? "" : `;48;${colourCodes[background]}`;
      const style = `\x1b[0${setForeground}${setBackground}m`;
      if (style !== currentStyle) line += style;
      currentStyle = style;
      line += upper === lower ? " " : upper === undefined ? "▄" : "▀";
    }
    return line;
  });
}

/**
 * Picks one colour for a square block of tiles: that of its first live cell, or else the first that
 * is not the dead colour, such as a trail's.
 */
function pickBlockColour(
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

/**
 * Finds the nearest of xterm's 256 colours. Those from 16 are a 6x6x6 cube, whose levels are 0 and
 * then 95 to 255 in steps of 40. Those from 232 are 24 greys, from 8 to 238 in steps of 10.
 */
function findNearestXtermColour(colour: Rgb): number {
  const steps = colour.map((value) =>
    value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40)),
  );
  const grey = Math.max(
    0,
    Math.min(23, Math.round(((colour[0] + colour[1] + colour[2]) / 3 - 8) / 10)),
  );
  const squaredErrorOf = (level: (at: number) => number) =>
    colour.reduce((sum, value, at) => sum + (value - level(at)) ** 2, 0);
  const isCubeCloser =
    squaredErrorOf((at) => steps[at]! && 55 + 40 * steps[at]!) <=
    squaredErrorOf(() => 8 + 10 * grey);
  return isCubeCloser ? 16 + 36 * steps[0]! + 6 * steps[1]! + steps[2]! : 232 + grey;
}
