// The rulers of --axes: numbers of columns along the bottom and of rows up the left, each with a
// faint line through the middle of its cells. Among hexagons the columns slant.
import { originOf, type Pattern } from "../../cells/pattern.js";
import { type Box, grown, overlap, areaOf, type Point } from "../../core/geometry.js";
import { findRoundStep } from "../figures/axes.js";
import type { TagWriter } from "../figures/tags.js";
import { figureFontSizeOf } from "../figures/text.js";
import type { Projection } from "../film/projection.js";
import type { OverlayMark, TagMark } from "../film/shapes.js";
import { clipSegment } from "./lines.js";
import { moveInside, roundSteadily } from "./placement.js";
import type { NoteStyle } from "./styles.js";

const LINE_OPACITY = 0.25;
/** Lines are at least this many ems apart, and further if their numbers are long. */
const MIN_SPACING_EMS = 3.2;
/** A little more than a digit's width. */
const EMS_PER_DIGIT = 0.7;

export function drawRulers(
  pattern: Pattern,
  projection: Projection,
  picture: Box,
  labelSize: number,
  style: NoteStyle,
  tags: TagWriter,
): OverlayMark[] {
  const { width, height } = picture;
  const em = figureFontSizeOf(labelSize);
  const origin = originOf(pattern);
  // These count in cells from the middle of row 0 and column 0, so a cell's middle is a whole number.
  const columnAt = (x: number, y: number) => projection.toWorld({ x, y }).x - origin.x - 0.5;
  const rowAt = (y: number) => origin.y + 0.5 - projection.toWorld({ x: 0, y }).y;
  const toPixel = (r: number, c: number) =>
    projection.toPixel({ x: origin.x + c + 0.5, y: origin.y - r + 0.5 });
  const [left, right] = [columnAt(0, 0), columnAt(width, height)];
  const [bottom, top] = [rowAt(height), rowAt(0)];

  const digits = Math.max(...[left, right].map((column) => String(Math.round(column)).length));
  const spacing = em * Math.max(MIN_SPACING_EMS, 1.5 + digits * EMS_PER_DIGIT);
  const step = findRoundStep(spacing / projection.scale);
  const listMultiples = (from: number, to: number) => {
    const first = Math.ceil(from / step);
    const length = Math.min(width + height, Math.floor(to / step) - first + 1);
    return Array.from({ length }, (_, at) => (first + at) * step + 0);
  };

  const lines: OverlayMark[] = [];
  const numbers: (TagMark & { box: Box })[] = [];
  function addLine(from: Point, to: Point): void {
    const snap = ({ x, y }: Point) => ({
      x: roundSteadily(x - 0.5) + 0.5,
      y: roundSteadily(y - 0.5) + 0.5,
    });
    const points = clipSegment(snap(from), snap(to), picture);
    if (points)
      lines.push({
        kind: "stroke",
        points,
        thickness: 1,
        colour: style.line,
        opacity: LINE_OPACITY,
      });
  }
  /** A number is left out if it would have to move off its line, or would touch another. */
  function addNumber(value: number, centre: Point, along: "x" | "y"): void {
    const tag = tags.write(String(value), em, style.text);
    const { width, height } = tag;
    const wanted = { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
    const box = moveInside(wanted, picture);
    const isClear = numbers.every((other) => areaOf(overlap(grown(box, 1), other.box)) === 0);
    if (isClear && Math.abs(box[along] - wanted[along]) <= em / 3)
      numbers.push({ kind: "tag", tag, corner: box, box, opacity: 1 });
  }

  const numbersY = height - 0.7 * em;
  for (const column of listMultiples(left, right)) {
    addLine(toPixel(top, column), toPixel(bottom, column));
    addNumber(column, toPixel(rowAt(numbersY), column), "x");
  }
  for (const row of listMultiples(bottom, top)) {
    const { y } = toPixel(row, 0);
    addLine({ x: 0, y }, { x: width, y });
    addNumber(row, { x: 0, y }, "y");
  }
  return [...lines, ...numbers];
}
