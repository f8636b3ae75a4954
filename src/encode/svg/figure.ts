import type { Box, Point } from "../../core/geometry.js";
import { hexOf } from "../../render/colours/colour.js";
import type { Palette } from "../../render/colours/palette.js";
import type { Figure, Mark, TextLine } from "../../render/film/shapes.js";
import { element, type Parts, placing, rounded } from "./markup.js";

const ORIGIN = { x: 0, y: 0 };

export function figureMarkup(figure: Figure, box: Box, palette: Palette, parts: Parts): string {
  const markupOf = (marks: Mark[]) =>
    marks.map((mark) => markMarkup(mark, palette, parts)).join("");
  const fixed = figure.fixed.map(({ marks, upTo }) => {
    const use = parts.useOnceMade(marks, () => markupOf(marks));
    return upTo === undefined ? use : element("svg", { width: upTo, height: box.height }, use);
  });
  return element("svg", { ...box }, fixed.join("") + markupOf(figure.moving));
}

export function letteringMarkup(
  { letters, scale, baseline, inks }: TextLine,
  corner: Point,
  { colours }: Palette,
  parts: Parts,
): string {
  const uses = letters.map(({ outline: d, x }) =>
    parts.use(d && element("path", { d }), { x: Math.round(x / scale) }),
  );
  const transform = placing(scale, corner.x, corner.y + baseline);
  return element("g", { fill: hexOf(colours[inks.at(-1)!]!), transform }, uses.join(""));
}

function markMarkup(mark: Mark, palette: Palette, parts: Parts): string {
  const hexAt = (index: number) => hexOf(palette.colours[index]!);
  switch (mark.kind) {
    case "box":
      return element("rect", { ...mark.box, fill: hexAt(mark.colour) });
    case "area": {
      const d = `${pathThrough(mark.points)}V${rounded(mark.base)}H${rounded(mark.points[0]!.x)}z`;
      return element("path", { d, fill: hexAt(mark.colour) });
    }
    case "line":
      return element("path", {
        d: `${pathThrough(mark.points)}h0`,
        stroke: hexAt(mark.inks.at(-1)!),
        "stroke-width": mark.thickness,
        "stroke-linecap": "round",
        "stroke-linejoin": mark.points.length > 1 ? "round" : undefined,
      });
    case "lettering":
      return letteringMarkup(mark, ORIGIN, palette, parts);
  }
}

function pathThrough(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${rounded(x)} ${rounded(y)}`).join(" ")}`;
}
