// Writes marks as SVG: a line of text, a chart or a legend, and the marks of an overlay.
import type { Box, Point } from "../../core/geometry.js";
import { hexOf } from "../../render/colours/colour.js";
import type { Palette } from "../../render/colours/palette.js";
import type {
  Figure,
  Mark,
  MaskMark,
  OverlayMark,
  Tag,
  TextLine,
} from "../../render/film/shapes.js";
import { listRuns } from "../../render/film/masks.js";
import { hexagonsPath, placeHexagons } from "./hexagon-paths.js";
import { boxPath, type Definitions, element, round, scaleAndMove } from "./markup.js";

/** Most of an overlay is the same from frame to frame, so it is defined this many marks at a time. */
const MARKS_PER_DEFINITION = 16;

export function writeFigure(figure: Figure, box: Box, palette: Palette, defs: Definitions): string {
  const fixed = figure.fixed.map(({ marks, upTo }) => {
    const use = defs.useCached(marks, () => writeMarks(marks, palette, defs));
    return upTo === undefined ? use : element("svg", { width: upTo, height: box.height }, use);
  });
  return element("svg", { ...box }, fixed.join("") + writeMarks(figure.moving, palette, defs));
}

/** Writes some of the marks of a layer's overlay, cut off at the layer's box. */
export function writeOverlay(
  marks: OverlayMark[],
  box: Box,
  palette: Palette,
  defs: Definitions,
): string {
  function write(mark: OverlayMark): string {
    const markup = writeOverlayMark(mark, palette, defs);
    return mark.opacity < 1 ? element("g", { opacity: mark.opacity }, markup) : markup;
  }
  let markup = "";
  for (let at = 0; at < marks.length; at += MARKS_PER_DEFINITION)
    markup += defs.use(
      marks
        .slice(at, at + MARKS_PER_DEFINITION)
        .map(write)
        .join(""),
    );
  return markup && element("svg", { ...box }, markup);
}

export function writeText(
  { letters, scale, baseline, ramp }: TextLine,
  corner: Point,
  { colours }: Palette,
  defs: Definitions,
): string {
  const uses = letters.map(({ outline, x }) =>
    defs.use(outline && element("path", { d: outline }), { x: Math.round(x / scale) }),
  );
  const transform = scaleAndMove(scale, corner.x, corner.y + baseline);
  return element("g", { fill: hexOf(colours[ramp.at(-1)!]!), transform }, uses.join(""));
}

function writeMarks(marks: Mark[], palette: Palette, defs: Definitions): string {
  return marks.map((mark) => writeMark(mark, palette, defs)).join("");
}

function writeMark(mark: Mark, palette: Palette, defs: Definitions): string {
  const hexAt = (index: number) => hexOf(palette.colours[index]!);
  switch (mark.kind) {
    case "box":
      return element("rect", { ...mark.box, fill: hexAt(mark.colour) });
    case "area": {
      if (mark.points.length === 0) return "";
      const d = `${pathThrough(mark.points)}V${round(mark.base)}H${round(mark.points[0]!.x)}z`;
      return element("path", { d, fill: hexAt(mark.colour) });
    }
    case "line":
      return writeLine(mark.points, mark.thickness, hexAt(mark.ramp.at(-1)!));
    case "text":
      return writeText(mark, { x: 0, y: 0 }, palette, defs);
  }
}

function writeLine(points: Point[], thickness: number, stroke: string, isFilled = false): string {
  return element("path", {
    // Without a step of no length, a path of one point would not be drawn.
    d: `${pathThrough(points)}h0`,
    stroke,
    fill: isFilled ? stroke : undefined,
    "stroke-width": thickness,
    "stroke-linecap": "round",
    "stroke-linejoin": points.length > 1 ? "round" : undefined,
  });
}

function writeOverlayMark(mark: OverlayMark, palette: Palette, defs: Definitions): string {
  const hexAt = (index: number) => hexOf(palette.colours[index]!);
  switch (mark.kind) {
    case "stroke":
      return writeLine(mark.points, mark.thickness, hexAt(mark.colour), mark.isTriangle);
    case "tag": {
      const { tag, corner } = mark;
      const use = defs.useCached(tag, () => writeTag(tag, palette, defs));
      return element("g", { transform: `translate(${corner.x} ${corner.y})` }, use);
    }
    case "mask":
      return writeMask(mark, hexAt(mark.colour), defs);
  }
}

function writeTag(tag: Tag, palette: Palette, defs: Definitions): string {
  const { width, height, radius, plate, lines } = tag;
  const fill = plate === palette.transparent ? undefined : hexOf(palette.colours[plate]!);
  return element("rect", { width, height, rx: radius, fill }) + writeMarks(lines, palette, defs);
}

function writeMask({ mask, projection }: MaskMark, fill: string, defs: Definitions): string {
  const { scale, isHexagonal } = projection;
  const use = defs.useCached(mask, () => {
    let d = "";
    for (const [y, edges] of listRuns(mask).entries()) {
      for (let at = 0; at < edges.length; at += 2) {
        const run = { x: edges[at]!, y, width: edges[at + 1]! - edges[at]!, height: 1 };
        d += isHexagonal ? hexagonsPath(run) : boxPath(run);
      }
    }
    return element("path", { d });
  });
  const corner = projection.toPixel({ x: 0, y: 0 });
  const transform = isHexagonal
    ? placeHexagons(corner, scale).transform
    : scaleAndMove(scale, corner.x, corner.y);
  return element("g", { fill, transform }, use);
}

function pathThrough(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${round(x)} ${round(y)}`).join(" ")}`;
}
