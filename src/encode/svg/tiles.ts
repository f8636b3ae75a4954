import type { Point } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";
import { element } from "./markup.js";

/** The paths so far are written out at this length, so that a busy picture is refused early. */
const MAX_CHARACTERS = 1 << 16;

/** A path for each colour. `dataOf` draws a row of tiles. `pen` is where that colour's last one ended. */
export function* tilePaths(
  { width, height, bytes }: Raster,
  { colours, transparent: clear }: Palette,
  paint: "stroke" | "fill",
  dataOf: (x: number, y: number, length: number, pen: Point) => string,
): Generator<string> {
  const paths = new Map<number, Point & { d: string }>();
  let characters = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, end = 1; x < width; x = end++) {
      const colour = bytes[y * width + x]!;
      if (colour === DEAD || colour === clear) continue;
      while (end < width && bytes[y * width + end] === colour) end++;
      const pen = paths.get(colour) ?? { x: 0, y: 0, d: "" };
      const data = dataOf(x, y, end - x, pen);
      paths.set(colour, { x: end, y, d: pen.d + data });
      characters += data.length;
    }
    if (characters < MAX_CHARACTERS && y < height - 1) continue;
    for (const [colour, { d }] of paths)
      yield element("path", { [paint]: hexOf(colours[colour]!), d });
    paths.clear();
    characters = 0;
  }
}
