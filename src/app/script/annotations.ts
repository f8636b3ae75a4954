// Turns a script's labels and arrows into notes, and its pastes into added patterns.
import type { Orientation } from "../../cells/orient.js";
import type { Pattern } from "../../cells/pattern.js";
import { clamp } from "../../core/arithmetic.js";
import { added, type Box, boxAround, type Point, scaled } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import type { Note } from "../../plan/model/note.js";
import { hexOf, mix, type Rgb, rgbOf } from "../../render/colours/colour.js";
import type { Addition } from "../options/additions.js";
import type { Viewer } from "./camera.js";
import type { Annotation, Paste, Script, Transform } from "./model.js";
import { toCell, toMove } from "./places.js";

/** LifeViewer shows a label from this many times its zoom down to as many times less. */
const ZOOM_RANGE = 4;
const DEFAULT_LABEL_SIZE = 18;
const MIN_LABEL_SIZE = 11;
const MAX_LABEL_SIZE = 128;
/** An arrow that is 2 pixels thick, as LifeViewer's are by default, goes with text of 14. */
const TEXT_SIZE_PER_THICKNESS = 7;

export interface AnnotationContext {
  script: Script;
  pattern: Pattern;
  viewer: Viewer;
  /** The closest zoom in the film. */
  maxZoom: number;
  /** The picture's size, as a multiple of the viewer's. */
  enlargement: number;
  /** The colour of dead cells. */
  ground: Rgb;
}

export function toNote(annotation: Annotation, context: AnnotationContext): Note {
  const { script, pattern, viewer, ground } = context;
  const { at, to, text, zoom, generations, colour, alpha = 1, isFixed } = annotation;
  const { velocity = { x: 0, y: 0 }, zooms = [zoom / ZOOM_RANGE, zoom * ZOOM_RANGE] } = annotation;
  // LifeViewer's label starts to move when it appears, and ours at the first tick.
  const rewind = scaled(velocity, -(generations?.[0] ?? 0));
  const toTick = (generation: number) => Math.max(0, Math.round(generation)) + 1;
  return {
    at: toCell(pattern, added(at, rewind)),
    to: to && toCell(pattern, added(to, rewind)),
    ticks: generations && [toTick(generations[0]), toTick(generations[1])],
    widths: [Math.floor(viewer.width / zooms[1]), Math.ceil(viewer.width / zooms[0])],
    move: toMove(script.track && !isFixed ? added(velocity, script.track) : velocity),
    // A note has no opacity, so a faint one gets a fainter colour.
    colour: colour && hexOf(mix(ground, rgbOf(colour), clamp(alpha, 0, 1))),
    size: chooseSize(annotation, context),
    text: text?.trim().slice(0, LIMITS.noteLength),
  };
}

/**
 * LifeViewer's labels grow with the zoom, and ours keep one size. So one that is meant for a closer
 * view than the film has is made as small as it would look there.
 */
function chooseSize(annotation: Annotation, { maxZoom, enlargement }: AnnotationContext) {
  const { to, zoom, isSizeFixed, size: given } = annotation;
  if (to && !given) return undefined;
  const size = to ? given! * TEXT_SIZE_PER_THICKNESS : (given ?? DEFAULT_LABEL_SIZE);
  const scale = isSizeFixed ? 1 : Math.min(1, maxZoom / zoom);
  return Math.round(clamp(size * scale * enlargement, MIN_LABEL_SIZE, MAX_LABEL_SIZE));
}

/** Each of a script's transforms, as what it does to a point and as --add would say it. */
const ORIENTATIONS: Record<Transform, Orientation & { apply: (point: Point) => Point }> = {
  IDENTITY: { apply: (point) => point },
  FLIP: { apply: ({ x, y }) => ({ x: -x, y: -y }), rotate: 180 },
  FLIPX: { apply: ({ x, y }) => ({ x: -x, y }), flip: "horizontal" },
  FLIPY: { apply: ({ x, y }) => ({ x, y: -y }), flip: "vertical" },
  SWAPXY: { apply: ({ x, y }) => ({ x: y, y: x }), rotate: 90, flip: "horizontal" },
  SWAPXYFLIP: { apply: ({ x, y }) => ({ x: -y, y: -x }), rotate: 90, flip: "vertical" },
  RCW: { apply: ({ x, y }) => ({ x: -y, y: x }), rotate: 90 },
  RCCW: { apply: ({ x, y }) => ({ x: y, y: -x }), rotate: 270 },
};

/**
 * Gives the bounds of a drawing's live cells once it has been advanced, from its top left. It gives
 * undefined if there are none, or if they cannot be read.
 */
export type PasteMeasurer = (source: string, advance: number) => Promise<Box | undefined>;

/** A script places the corner of a paste's drawing, and --add that of its live cells. */
export async function toAddition(
  { cells, advance, placements }: Paste,
  main: Pattern,
  measure: PasteMeasurer,
): Promise<Addition | undefined> {
  const place = (start: Point) =>
    placements.reduce(
      (point, { transform, by }) => added(ORIENTATIONS[transform].apply(point), by),
      start,
    );
  // Two transforms in a row are one of the eight again, which shows in what they do to a point.
  const probe = { x: 1, y: 2 };
  const turned = added(place(probe), scaled(place({ x: 0, y: 0 }), -1));
  const { rotate, flip } = Object.values(ORIENTATIONS).find(
    ({ apply }) =>
      apply(probe).x === Math.round(turned.x) && apply(probe).y === Math.round(turned.y),
  )!;
  // We turn hexagons as they are drawn, and LifeViewer as they are stored.
  if (main.rule.isHexagonal && (flip || (rotate ?? 0) % 180 !== 0)) return undefined;

  const pattern = `rle:${cells}`;
  const bounds = await measure(pattern, advance);
  if (!bounds) return undefined;
  const end = added(bounds, { x: bounds.width - 1, y: bounds.height - 1 });
  const { x, y, height } = boxAround([bounds, end].map(place));
  return {
    at: toCell(main, { x, y: y + height }),
    rotate,
    flip,
    advance: advance || undefined,
    pattern,
  };
}
