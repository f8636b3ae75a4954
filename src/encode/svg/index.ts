// Writes a film as an animated SVG. All the frames lie side by side on one sheet, and a single SMIL
// animation moves the sheet behind a window. That needs no script or style, costs a browser little,
// and shows the first frame where nothing can move.
//
//   +=======+ - - - + - - - +
//   |frame 0|frame 1 frame 2     <- the sheet jumps left by one frame at a time
//   +=======+ - - - + - - - +
//    window
import { encodeUtf8 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import type { Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { EncodeContext } from "../../core/system.js";
import { withCommas } from "../../core/text.js";
import { hexOf } from "../../render/colours/colour.js";
import { DEAD } from "../../render/colours/palette.js";
import { type AnyFilm, type Film, type Frame, toShapes } from "../../render/film/film.js";
import { writeHexagons } from "./hexagons.js";
import { writeFigure, writeOverlay, writeText } from "./marks.js";
import { boxPath, Definitions, element, openTag, round } from "./markup.js";
import { worldBoxOf, writeSquares } from "./squares.js";

/**
 * The sheet has this many frames in a row. In one long row, a browser could not place the far ones
 * exactly.
 */
const COLUMNS = 64;
/** The space between frames, in pixels. */
const GAP = 20;

export async function* encodeSvg(
  film: AnyFilm,
  { system }: EncodeContext,
): AsyncGenerator<Uint8Array> {
  if (film.isTrueColour) throw new Error("an SVG cannot be made from a film in true colour");
  checkFrames(film);
  const defs = new Definitions(await system.loadSha256());
  for await (const text of writeDocument(film, defs)) yield encodeUtf8(text);
}

async function* writeDocument(film: Film, defs: Definitions): AsyncGenerator<string> {
  const { size, count, palette } = film;
  const { colours, transparent, background } = palette;
  const viewBox = `0 0 ${size.width} ${size.height}`;
  yield openTag("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox, fill: "none" });
  // If the dead cells are transparent, the background needs a hole for them, so each frame draws
  // it.
  if (background !== transparent && transparent !== DEAD)
    yield element("rect", { ...size, fill: hexOf(colours[background]!) });

  if (count === 1) for await (const frame of film.frames) yield* writeFrame(frame, film, defs);
  else {
    const ends: number[] = [];
    // The window is not a nested <svg>, which would have a clock of its own.
    const id = `window${size.width}x${size.height}`;
    yield element("clipPath", { id }, element("rect", { ...size }));
    yield `${openTag("g", { "clip-path": `url(#${id})` })}<g>`;
    for await (const frame of film.frames) {
      yield `\n${openTag("g", { transform: `translate(${formatFramePlace(ends.length, size, 1)})` })}`;
      yield* writeFrame(frame, film, defs);
      yield "</g>";
      ends.push(frame.endsAt);
    }
    yield `\n${writeAnimation(ends, film)}</g></g>`;
  }
  yield "</svg>\n";
}

function* writeFrame({ layers }: Frame, film: Film, defs: Definitions): Generator<string> {
  const { size, palette } = film;
  const drawn = layers.map((layer) => ({ ...layer, shapes: toShapes(layer) }));
  if (palette.transparent === DEAD && palette.background !== DEAD) {
    const holes = drawn.flatMap(({ box, shapes }) =>
      shapes.kind === "tile grid" ? worldBoxOf(shapes, box) : [],
    );
    const d = [{ x: 0, y: 0, ...size }, ...holes].map(boxPath).join("");
    const fill = hexOf(palette.colours[palette.background]!);
    yield defs.use(element("path", { d, fill, "fill-rule": "evenodd" }));
  }
  for (const { box, shapes, overlay = [] } of drawn) {
    const writeMarks = (isUnder: boolean) =>
      writeOverlay(
        overlay.filter(({ kind }) => (kind === "mask") === isUnder),
        box,
        palette,
        defs,
      );
    if (shapes.kind === "figure") yield writeFigure(shapes, box, palette, defs);
    else if (shapes.kind === "text") yield writeText(shapes, box, palette, defs);
    else if (shapes.hexagons) yield* writeHexagons(shapes, box, writeMarks(true), film, defs);
    else yield* writeSquares(shapes, box, writeMarks(true), film, defs);
    if (overlay.length > 0) yield writeMarks(false);
  }
}

function writeAnimation(ends: number[], { size, timing }: Film): string {
  const { plays, hold, holdFirst } = timing;
  const total = ends.at(-1)!;
  const starts = [0, ...ends.slice(0, -1)].map((start) => (start / total).toFixed(7));
  return element("animateTransform", {
    attributeName: "transform",
    type: "translate",
    calcMode: "discrete",
    dur: `${round(total, 4)}s`,
    repeatCount: plays === "forever" ? "indefinite" : plays,
    fill: "freeze",
    values: ends.map((_, index) => formatFramePlace(index, size, -1)).join(";"),
    keyTimes: hold + holdFirst > 0 ? starts.join(";") : undefined,
  });
}

/**
 * Gives where a frame lies on the sheet, or with a `sign` of -1 the move that brings it to the
 * window.
 */
function formatFramePlace(index: number, { width, height }: Size, sign: 1 | -1): string {
  const column = index % COLUMNS;
  const row = Math.floor(index / COLUMNS);
  return `${sign * column * (width + GAP)} ${sign * row * (height + GAP)}`;
}

function checkFrames({ count }: Film): void {
  if (count <= LIMITS.svgFrames) return;
  const problem = `the picture is too busy for SVG: its ${withCommas(count)} frames are past the limit of ${withCommas(LIMITS.svgFrames)}`;
  throw new LifeError("limit", problem, "Write .webp or .mp4, or try fewer --ticks or --every 2.");
}
