// Writes marks as SVG: a line of text, a chart or a legend, and the marks of an overlay.
import type { Box, Point } from "../../core/geometry.js";
import { hexOf } from "../../render/colours/colour.js";
import type { Palette } from "../../render/colours/palette.js";
import type { Figure, Mark, TextLine } from "../../render/film/shapes.js";
import { type Definitions, element, round, scaleAndMove } from "./markup.js";

export function writeFigure(figure: Figure, box: Box, palette: Palette, defs: Definitions): string {
  const fixed = figure.fixed.map(({ marks, upTo }) => {
    const use = defs.useCached(marks, () => writeMarks(marks, palette, defs));
    return upTo === undefined ? use : element("svg", { width: upTo, height: box.height }, use);
  });
  return element("svg", { ...box }, fixed.join("") + writeMarks(figure.moving, palette, defs));
}

/** Writes the marks that lie over or under a layer's cells, cut off at the layer's box. */
export function writeOverlay(
  marks: Mark[] = [],
  box: Box,
  palette: Palette,
  defs: Definitions,
): string {
  return marks.length > 0 ? element("svg", { ...box }, writeMarks(marks, palette, defs)) : "";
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
      return element("path", {
        // Without a step of no length, a path of one point would not be drawn.
        d: `${pathThrough(mark.points)}h0`,
        stroke: hexAt(mark.ramp.at(-1)!),
        "stroke-width": mark.thickness,
        "stroke-linecap": "round",
        "stroke-linejoin": mark.points.length > 1 ? "round" : undefined,
      });
    case "text":
      return writeText(mark, { x: 0, y: 0 }, palette, defs);
  }
}

function pathThrough(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${round(x)} ${round(y)}`).join(" ")}`;
}
