// The frames lie side by side on one sheet, which a single SMIL animation moves behind a window. That
// needs no script or style, costs a browser little, and shows the first frame where nothing can move.
import { encodeUtf8 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { EncodeContext } from "../../core/system.js";
import { withCommas } from "../../core/text.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD } from "../../render/colours/palette.js";
import { type Film, type Frame, toShapes } from "../../render/film/film.js";
import { figureMarkup, letteringMarkup } from "./figure.js";
import { honeycombMarkup } from "./honeycomb.js";
import { element, opening, outlineOf, Parts, rounded } from "./markup.js";
import { mosaicMarkup, shownOf } from "./mosaic.js";

/** In one long row the far frames would be past what a browser can place exactly. */
const COLUMNS = 64;
const GAP = 20;

export async function* encodeSvg(
  film: Film,
  { system }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  checkFrames(film);
  const parts = new Parts(await system.loadSha256());
  for await (const text of markupOf(film, parts)) yield encodeUtf8(text);
}

async function* markupOf(film: Film, parts: Parts): AsyncGenerator<string> {
  const { size, count, palette } = film;
  const { colours, transparent: clear, background } = palette;
  const viewBox = `0 0 ${size.width} ${size.height}`;
  yield opening("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox, fill: "none" });
  // Around a transparent board it needs a hole, which each frame draws.
  if (background !== clear && clear !== DEAD)
    yield element("rect", { ...size, fill: hexOf(colours[background]!) });

  if (count === 1) for await (const frame of film.frames) yield* frameMarkup(frame, film, parts);
  else {
    const ends: number[] = [];
    // The window is not a nested <svg>, which would have a clock of its own.
    const id = `window${size.width}x${size.height}`;
    yield element("clipPath", { id }, element("rect", { ...size }));
    yield `${opening("g", { "clip-path": `url(#${id})` })}<g>`;
    for await (const frame of film.frames) {
      yield `\n${opening("g", { transform: `translate(${placeOf(ends.length, size, 1)})` })}`;
      yield* frameMarkup(frame, film, parts);
      yield "</g>";
      ends.push(frame.endsAt);
    }
    yield `\n${animationOf(ends, film)}</g></g>`;
  }
  yield "</svg>\n";
}

function* frameMarkup({ layers }: Frame, film: Film, parts: Parts): Generator<string> {
  const { size, palette } = film;
  const drawn = layers.map((layer) => ({ box: layer.box, shapes: toShapes(layer) }));
  if (palette.transparent === DEAD && palette.background !== DEAD) {
    const holes = drawn.flatMap(({ box, shapes }) =>
      shapes.kind === "mosaic" ? shownOf(shapes, box) : [],
    );
    const d = [{ x: 0, y: 0, ...size }, ...holes].map(outlineOf).join("");
    const fill = hexOf(palette.colours[palette.background]!);
    yield parts.use(element("path", { d, fill, "fill-rule": "evenodd" }));
  }
  for (const { box, shapes } of drawn) {
    if (shapes.kind === "mosaic" && shapes.hexagons)
      yield* honeycombMarkup(shapes, box, palette, parts);
    else if (shapes.kind === "mosaic") yield* mosaicMarkup(shapes, box, film, parts);
    else if (shapes.kind === "figure") yield figureMarkup(shapes, box, palette, parts);
    else yield letteringMarkup(shapes, box, palette, parts);
  }
}

function animationOf(ends: number[], { size, timing }: Film): string {
  const { plays, hold, holdFirst } = timing;
  const total = ends.at(-1)!;
  const starts = [0, ...ends.slice(0, -1)].map((start) => (start / total).toFixed(7));
  return element("animateTransform", {
    attributeName: "transform",
    type: "translate",
    calcMode: "discrete",
    dur: `${rounded(total, 4)}s`,
    repeatCount: plays === "forever" ? "indefinite" : plays,
    fill: "freeze",
    values: ends.map((_, index) => placeOf(index, size, -1)).join(";"),
    keyTimes: hold + holdFirst > 0 ? starts.join(";") : undefined,
  });
}

function placeOf(index: number, { width, height }: Size, sign: 1 | -1): string {
  const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
  return `${sign * column * (width + GAP)} ${sign * row * (height + GAP)}`;
}

function checkFrames({ count }: Film): void {
  if (count <= LIMITS.svgFrames) return;
  const problem = `the picture is too busy for SVG: its ${withCommas(count)} frames are past the limit of ${withCommas(LIMITS.svgFrames)}`;
  throw new LifeError("limit", problem, "Write .webp or .mp4, or try fewer --ticks or --every 2.");
}
