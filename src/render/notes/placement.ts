// Where a note's shape goes and where its text may go, in pixels.
//
//                 text                         text
//    text        +------+                         \
//   (label)      |      | (outline, tint)          v  (arrow)
//                +------+
import { type Pattern, toWorldBox, toWorldCell } from "../../cells/pattern.js";
import { clamp } from "../../core/arithmetic.js";
import {
  added,
  type Box,
  boxAround,
  grown,
  moved,
  type Offset,
  overlap,
  type Point,
  scaled,
  type Size,
  union,
  vectorBetween,
} from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import type { Note, PlannedNote } from "../../plan/model/note.js";
import type { NoteOptions } from "../../plan/model/options.js";
import { Projection } from "../film/projection.js";
import { TextSetter } from "../film/text-block.js";
import { formatSampleText } from "../page/label-text.js";
import { placeLabelOn } from "../page/layout.js";

const MIN_FONT_SIZE = 12;
/** Among small cells there may be many names, so there they are this share of a note's size. */
const NAME_SHARE = 0.75;
/** These are in ems. From afar, an arrow or an outline is made large enough to keep its shape. */
const MIN_ARROW_LENGTH = 1.3;
const MIN_OUTLINE_SIDE = 0.4;
const TEXT_GAP = 0.25;
/** The outline of a named object stands off from its cells. */
export const NAME_MARGIN = 0.25;
/** An arrow's tip stops this share of a cell short of the cell's middle, so as not to hide it. */
const TIP_GAP = 0.3;
/** A hexagon's points reach this far out of the box of its row and column. */
const HEXAGON_OVERHANG = 0.25;
/** When a view is framed, text is taken to be at most this share of the picture's width. */
const MAX_FRAMED_TEXT_SHARE = 0.45;
/** About this share of a picture is left for the cells, once it has its margins and its label. */
const CELLS_SHARE = 0.9;

export type NoteShape =
  | { kind: "label"; centre: Point }
  /** `direction` has a length of 1. */
  | { kind: "arrow"; tail: Point; tip: Point; direction: Point }
  | { kind: "area"; corners: Point[] };

export function noteSizeOf({ size }: Note, labelSize: number): number {
  return size ?? Math.max(MIN_FONT_SIZE, labelSize);
}

/** `scale` is in pixels per cell. */
export function nameSizeOf(labelSize: number, scale: number): number {
  return Math.max(MIN_FONT_SIZE, Math.round(clamp(scale, NAME_SHARE * labelSize, labelSize)));
}

/** `projection` must already allow for how far the note has travelled. */
export function findShape(
  note: Note & Pick<PlannedNote, "tint" | "side">,
  pattern: Pattern,
  projection: Projection,
  em: number,
): NoteShape {
  const { at, to, box, part, tint, side } = note;
  const middleOf = (cell: Offset) =>
    projection.toPixel(added(toWorldCell(pattern, cell), { x: 0.5, y: 0.5 }));
  if (at && !to) return { kind: "label", centre: middleOf(at) };
  if (at && to) {
    const vector = vectorBetween(middleOf(at), middleOf(to));
    const distance = Math.sqrt(vector.x * vector.x + vector.y * vector.y);
    const direction = distance > 0 ? scaled(vector, 1 / distance) : { x: 0, y: 1 };
    const gap = TIP_GAP * projection.scale;
    const back = (length: number) => added(middleOf(to), scaled(direction, -length));
    const isShort = distance < gap + MIN_ARROW_LENGTH * em;
    const tail = isShort ? back(gap + MIN_ARROW_LENGTH * em) : middleOf(at);
    return { kind: "arrow", tail, tip: back(gap), direction };
  }

  const cells = tint
    ? { ...tint.corner, width: tint.mask.width * tint.side, height: tint.mask.height * tint.side }
    : grown(toWorldBox(pattern, (box ?? part)!), part ? 1 : 0);
  const shortfall =
    (MIN_OUTLINE_SIDE * em) / projection.scale - Math.min(cells.width, cells.height);
  const overhang = projection.isHexagonal ? HEXAGON_OVERHANG : 0;
  const margin = side === undefined ? 0 : overhang + (NAME_MARGIN * em) / projection.scale;
  const { x, y, width, height } = grown(cells, Math.max(overhang, margin, shortfall / 2));
  const corners = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  return { kind: "area", corners: corners.map((corner) => projection.toPixel(corner)) };
}

/** Lists where the text may go, with the best place first. `visible` is the part on show. */
export function listTextBoxes(shape: NoteShape, text: Size, em: number, visible?: Box): Box[] {
  const { width, height } = text;
  const gap = TEXT_GAP * em;
  const centredOn = ({ x, y }: Point) => ({ x: x - width / 2, y: y - height / 2, width, height });
  const beside = (box: Box) => {
    const x = box.x + box.width / 2;
    const y = box.y + box.height / 2;
    const across = (box.width + width) / 2 + gap;
    const down = (box.height + height) / 2 + gap;
    return [
      { x, y: y - down },
      { x, y: y + down },
      { x: x + across, y },
      { x: x - across, y },
    ].map(centredOn);
  };
  if (shape.kind === "label") {
    const { x, y } = shape.centre;
    return [0, -1, 1].map((lines) => centredOn({ x, y: y + lines * (height + 1) }));
  }
  if (shape.kind === "area") {
    const box = boxAround(shape.corners);
    return beside(visible ? overlap(box, visible) : box);
  }
  const { tail, direction } = shape;
  const [above, below, right, left] = beside(boxAround([tail])) as [Box, Box, Box, Box];
  const upright = direction.y >= 0 ? above : below;
  const sideways = direction.x >= 0 ? left : right;
  return Math.abs(direction.x) > 2 * Math.abs(direction.y)
    ? [sideways, upright]
    : [upright, sideways];
}

/**
 * Lists where an object's name may go. Names stand close together, so beside the usual places there
 * are four more, above and below the outline and in line with one of its sides.
 */
export function listNameBoxes(shape: NoteShape, text: Size, em: number, visible: Box): Box[] {
  const usual = listTextBoxes(shape, text, em, visible);
  const slide = Math.abs(text.width - boxAround(pointsOf(shape)).width) / 2;
  const slid = usual
    .slice(0, 2)
    .flatMap((box) => [slide, -slide].map((x) => moved(box, { x, y: 0 })));
  return [...usual, ...slid];
}

/** It also rounds the box to whole pixels. */
export function moveInside(box: Box, picture: Box): Box {
  const fit = (start: number, first: number, spare: number) =>
    clamp(roundSteadily(start), first, first + spare);
  return {
    ...box,
    x: fit(box.x, picture.x, picture.width - box.width),
    y: fit(box.y, picture.y, picture.height - box.height),
  };
}

/** A place that stays midway between two pixels, but for rounding errors, always goes one way. */
export function roundSteadily(pixels: number): number {
  return Math.round(pixels + 0.01);
}

/** Makes the function that the planner frames notes by. `room` is the most that a panel may take. */
export function createNoteMeasurer(font: Font, room: Size): NoteOptions["measure"] {
  const { fontSize } = placeLabelOn(room);
  const setter = new TextSetter(font, room.width);
  const textSizes = new Map<Note, Size>();
  const measureText = (note: Note, pattern: Pattern, em: number) => {
    if (!textSizes.has(note)) {
      const text = formatSampleText(note.text!, [{ pattern }]);
      const { width, height } = setter.layOut(text, em, room.height / 2);
      textSizes.set(note, { width: Math.min(width, MAX_FRAMED_TEXT_SHARE * room.width), height });
    }
    return textSizes.get(note)!;
  };
  return (note, pattern, view) => {
    const scale = CELLS_SHARE * Math.min(room.width / view.width, room.height / view.height);
    const em = noteSizeOf(note, fontSize);
    const shape = findShape(
      note,
      pattern,
      new Projection(view, scale, pattern.rule.isHexagonal),
      em,
    );
    const text = note.text
      ? listTextBoxes(shape, measureText(note, pattern, em), em)[0]
      : undefined;
    const { x, y, width, height } = grown(union(boxAround(pointsOf(shape)), text), em / 2);
    const corner = added(view, scaled({ x, y }, 1 / scale));
    return { ...corner, width: width / scale, height: height / scale };
  };
}

export function pointsOf(shape: NoteShape): Point[] {
  if (shape.kind === "area") return shape.corners;
  return shape.kind === "label" ? [shape.centre] : [shape.tail, shape.tip];
}
