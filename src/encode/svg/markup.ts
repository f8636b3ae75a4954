// Writes SVG's elements and paths. Only numbers, colours and the font's outlines ever become
// markup. A label is drawn as outlines, so no text of the user's is in the file.
import { toBase64url } from "@exodus/bytes/base64.js";
import { encodeUtf8 } from "../../core/bytes.js";
import type { Box, Point } from "../../core/geometry.js";
import type { Raster } from "../../core/raster.js";
import type { Hash } from "../../core/system.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD, type Palette } from "../../render/colours/palette.js";
import type { Film } from "../../render/film/film.js";
import { CIRCLE_SHARE, SHAPED_SCALE, type TileGrid } from "../../render/film/shapes.js";

type Attributes = Record<string, string | number | undefined>;

/** Paths are written out when they reach this length, so that a busy picture is refused early. */
const MAX_PATH_CHARACTERS = 1 << 16;

export function round(value: number, digits = 2): number {
  return Number(value.toFixed(digits));
}

/** An attribute whose value is undefined is left out. */
export function openTag(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === "number" ? round(value) : value}"`,
  );
  return `<${name}${written.join("")}>`;
}

export function element(name: string, attributes: Attributes, content = ""): string {
  const tag = openTag(name, attributes);
  return content ? `${tag}${content}</${name}>` : `${tag.slice(0, -1)}/>`;
}

/** Gives a transform that scales about the origin, and then moves the origin to (x, y). */
export function scaleAndMove(scale: number, x: number, y: number): string {
  return `translate(${round(x)} ${round(y)})scale(${round(scale, 5)})`;
}

export function boxPath({ x, y, width, height }: Box): string {
  return `M${round(x)} ${round(y)}h${round(width)}v${round(height)}H${round(x)}z`;
}

/** Gives the diameter of round tiles, as a share of a cell, or undefined if they are not round. */
export function circleShareOf(
  { tile }: Film,
  { side, lineStrength }: TileGrid,
): number | undefined {
  if (tile !== "round" || side < SHAPED_SCALE) return undefined;
  return CIRCLE_SHARE * (1 - lineStrength / side);
}

/**
 * Writes one path for all the tiles of each colour but the dead one. `drawRun` gives the path data
 * of a run of tiles in a row, where `pen` is the end of that colour's last run.
 */
export function* writeTilePaths(
  { width, height, bytes }: Raster,
  { colours, transparent }: Palette,
  paint: "stroke" | "fill",
  drawRun: (x: number, y: number, length: number, pen: Point) => string,
): Generator<string> {
  const paths = new Map<number, Point & { d: string }>();
  let characters = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, end = 1; x < width; x = end++) {
      const colour = bytes[y * width + x]!;
      if (colour === DEAD || colour === transparent) continue;
      while (end < width && bytes[y * width + end] === colour) end++;
      const pen = paths.get(colour) ?? { x: 0, y: 0, d: "" };
      const data = drawRun(x, y, end - x, pen);
      paths.set(colour, { x: end, y, d: pen.d + data });
      characters += data.length;
    }
    if (characters < MAX_PATH_CHARACTERS && y < height - 1) continue;
    for (const [colour, { d }] of paths)
      yield element("path", { [paint]: hexOf(colours[colour]!), d });
    paths.clear();
    characters = 0;
  }
}

/** Defines each piece of markup where it is first used, and refers to it from then on. */
export class Definitions {
  private readonly ids = new Set<string>();
  private readonly uses = new WeakMap<object, string>();

  constructor(private readonly sha256: () => Hash) {}

  /** Gives a `<use>` of the markup, after its definition if this is the first. */
  use(markup: string, attributes: Attributes = {}): string {
    if (!markup) return "";
    // The id comes from the content, so two pictures pasted into one page cannot mix up their
    // parts.
    const id = `p${toBase64url(this.sha256().update(encodeUtf8(markup)).digest()).slice(0, 8)}`;
    const definition = this.ids.has(id) ? "" : `<defs>${element("g", { id }, markup)}</defs>`;
    this.ids.add(id);
    return definition + element("use", { href: `#${id}`, ...attributes });
  }

  /**
   * The same, but the markup is written only once for each `key`. That is for markup that holds
   * definitions of its own, and so would come out differently a second time.
   */
  useCached(key: object, write: () => string): string {
    const known = this.uses.get(key);
    if (known !== undefined) return known;
    const markup = write();
    const first = this.use(markup);
    this.uses.set(key, this.use(markup));
    return first;
  }
}
