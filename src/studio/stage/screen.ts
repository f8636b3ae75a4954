// Where the picture is on the screen. It is scaled to fill the room that it has.
import { computed, signal } from "@preact/signals";
import { type Point, scaled, type Size } from "../../core/geometry.js";
import { picture } from "../state/preview.js";

/** In CSS pixels. */
export const room = signal<Size>({ width: 0, height: 0 });
export const pictureElement: { current: HTMLDivElement | null } = { current: null };

/** How many CSS pixels one of the picture's takes. */
export const screenScale = computed(() => {
  const { width = 1, height = 1 } = picture.value?.film ?? {};
  return Math.min(room.value.width / width, room.value.height / height) || 1;
});

/** Converts a point of the window to the picture's pixels. */
export function toPicture({ x, y }: Point): Point {
  const { left = 0, top = 0 } = pictureElement.current?.getBoundingClientRect() ?? {};
  return scaled({ x: x - left, y: y - top }, 1 / screenScale.value);
}
