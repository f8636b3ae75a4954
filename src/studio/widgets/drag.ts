// Follows one pointer from when it goes down on an element until it is lifted.
import type { Point } from "../../core/geometry.js";

/** A pointer that moves less than this many pixels has clicked, and not dragged. */
const MIN_DRAG = 3;

export interface DragHandlers {
  /** It gets where the pointer is in the window. */
  onMove: (at: Point) => void;
  /** `at` is undefined if there was no drag, or the browser took it over. */
  onEnd?: (at: Point | undefined) => void;
}

export function pointOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

export function startDrag(down: PointerEvent, { onMove, onEnd }: DragHandlers): void {
  if (down.button !== 0) return;
  down.stopPropagation();
  const listening = new AbortController();
  let hasMoved = false;
  function listen(type: `pointer${"move" | "up" | "cancel"}`, handle: (at: Point) => void): void {
    addEventListener(
      type,
      (event) => event.pointerId === down.pointerId && handle(pointOf(event)),
      {
        signal: listening.signal,
      },
    );
  }
  function end(at: Point | undefined): void {
    listening.abort();
    onEnd?.(at);
  }
  listen("pointermove", (at) => {
    hasMoved ||= Math.hypot(at.x - down.clientX, at.y - down.clientY) >= MIN_DRAG;
    if (hasMoved) onMove(at);
  });
  listen("pointerup", (at) => end(hasMoved ? at : undefined));
  listen("pointercancel", () => end(undefined));
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The keyboard's way to drag: an arrow key is one step, or with Shift ten. */
export function takeArrowKey(event: KeyboardEvent): Point | undefined {
  const arrow = ARROWS[event.key];
  if (!arrow) return undefined;
  event.preventDefault();
  const steps = event.shiftKey ? 10 : 1;
  return { x: arrow.x * steps, y: arrow.y * steps };
}
