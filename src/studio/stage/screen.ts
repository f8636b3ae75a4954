// Where the picture is on the screen. It is centred in the room that it has, and scaled to fill it.
import { computed, signal } from "@preact/signals";
import { added, type Point, scaled, type Size, vectorBetween } from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { picture } from "../state/preview.js";

/** In CSS pixels. */
export const room = signal<Size>({ width: 0, height: 0 });
export const roomElement: { current: HTMLDivElement | null } = { current: null };

/** How many CSS pixels one of the picture's takes. */
export const screenScale = computed(() => {
  const { width = 1, height = 1 } = picture.value?.film ?? {};
  return Math.min(room.value.width / width, room.value.height / height) || 1;
});

/**
 * Converts a point of the window to the picture's pixels. It goes by the room, since the element of
 * a new picture may not have its size yet.
 */
export function toPicture(point: Point): Point {
  const { width = 0, height = 0 } = picture.value?.film ?? {};
  const middle = centreOf(roomElement.current!.getBoundingClientRect());
  const fromMiddle = scaled(vectorBetween(middle, point), 1 / screenScale.value);
  return added(fromMiddle, { x: width / 2, y: height / 2 });
}
