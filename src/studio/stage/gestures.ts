// What a mouse, a trackpad, fingers and the Enter key do on the picture.
import { signal } from "@preact/signals";
import { added, type Corners, isInside, type Point, scaled } from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { cellMap, dragView } from "../state/camera.js";
import { addNote, crop } from "../state/directing.js";
import { pointedAt, select, tool } from "../state/editor.js";
import { picture } from "../state/preview.js";
import { pointOf, startDrag } from "../widgets/drag.js";
import { screenScale, toPicture } from "./screen.js";

/** The wheel doubles the zoom in this many pixels of scrolling. */
const WHEEL_PIXELS_PER_DOUBLING = 300;
/** A pinch on a trackpad comes as a wheel with Ctrl held, in much smaller steps. */
const PINCH_PIXELS_PER_DOUBLING = 70;
const PIXELS_PER_WHEEL_LINE = 33;
/** An object this many CSS pixels from the pointer still counts as under it. */
const POINTER_REACH = 4;
/** Without a drag, a tool makes a shape that is this share of the picture's width. */
const DEFAULT_SHAPE_SHARE = 0.15;

/** The two cells of the shape that is being drawn. */
export const sketch = signal<Corners | undefined>();
/** Where each pointer that is panning last was, in the picture's pixels. */
const pointers = new Map<number, Point>();

/** Where in the window a pointer that is not panning last was. */
let hover: Point | undefined;

// Other cells come under a still pointer as the camera moves.
cellMap.subscribe(() => pointAt(hover));

export const GESTURES = {
  onPointerDown(event: PointerEvent): void {
    if (!cellMap.value) return;
    pointAt(pointOf(event));
    if (tool.value === "move") startPan(event);
    else startShape(event);
  },

  onPointerMove(event: PointerEvent): void {
    if (pointers.size === 0) pointAt(pointOf(event));
  },

  onPointerLeave({ pointerType }: PointerEvent): void {
    // A finger leaves as soon as it is lifted, which is when its user can read what was under it.
    if (pointerType !== "touch") pointAt(undefined);
  },

  onWheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const perDoubling = event.ctrlKey ? PINCH_PIXELS_PER_DOUBLING : WHEEL_PIXELS_PER_DOUBLING;
    const at = toPicture(pointOf(event));
    const across = { x: (-event.deltaX * unit) / screenScale.value, y: 0 };
    dragView(at, added(at, across), 2 ** ((-event.deltaY * unit) / perDoubling));
  },

  onKeyDown({ key, target, currentTarget }: KeyboardEvent): void {
    if (key === "Enter" && target === currentTarget && picture.value)
      finishShape(cellsAround(centreOf(picture.value.box)));
  },
};

function pointAt(at: Point | undefined): void {
  hover = at;
  const [map, pixel] = [cellMap.value, at && toPicture(at)];
  const isOnCells = map && pixel && isInside(picture.value!.box, pixel.x, pixel.y);
  const cell = isOnCells ? map.cellAt(pixel) : undefined;
  const old = pointedAt.value?.cell;
  if (cell?.r === old?.r && cell?.c === old?.c) return;
  const reach = Math.floor(POINTER_REACH / screenScale.value / map!.scale);
  pointedAt.value = cell && { cell, reach };
}

/** One pointer pans. With two, the point between them does, and their distance sets the zoom. */
function startPan(event: PointerEvent): void {
  const { pointerId, button } = event;
  if (button !== 0) return;
  pointers.set(pointerId, toPicture(pointOf(event)));
  startDrag(event, {
    onMove(at) {
      const before = measurePointers();
      pointers.set(pointerId, toPicture(at));
      const after = measurePointers();
      pointAt(undefined);
      dragView(before.middle, after.middle, after.spread / before.spread || 1);
    },
    onEnd(at) {
      pointers.delete(pointerId);
      if (!at) select(undefined);
    },
  });
}

function measurePointers(): { middle: Point; spread: number } {
  const [a, b = a] = [...pointers.values()] as [Point, Point?];
  return { middle: scaled(added(a, b), 0.5), spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

function startShape(event: PointerEvent): void {
  // A tap ends in a mouse's events, which would take the keyboard from the new note's text.
  event.preventDefault();
  const start = toPicture(pointOf(event));
  const first = cellMap.value!.cellAt(start);
  startDrag(event, {
    onMove: (at) => (sketch.value = [first, cellMap.value!.cellAt(toPicture(at))]),
    onEnd(at) {
      // A slip of the finger must not crop a pattern.
      if (at || tool.value !== "crop") finishShape(sketch.value ?? cellsAround(start));
      sketch.value = undefined;
    },
  });
}

/** A label goes at the pixel, an arrow points at it, and a box goes round it. */
function cellsAround(pixel: Point): Corners {
  const map = cellMap.value!;
  const side = DEFAULT_SHAPE_SHARE * picture.value!.box.width;
  const along = (share: number) => map.cellAt(added(pixel, { x: share * side, y: share * side }));
  return tool.value === "label" || tool.value === "arrow"
    ? [along(-1), along(0)]
    : [along(-0.5), along(0.5)];
}

function finishShape(cells: Corners): void {
  if (tool.value === "crop") crop(cells);
  else if (tool.value !== "move") addNote(tool.value, cells);
}
