// Pans and zooms the picture, away from the film's own camera.
import { computed } from "@preact/signals";
import { added, type Point } from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { CellMap } from "../project/geometry.js";
import { freeView } from "./editor.js";
import { picture } from "./preview.js";

/** Where the cells are in the picture that is on show. */
export const cellMap = computed(() => {
  const shown = picture.value;
  return shown && CellMap.of(shown.view, shown.box, shown.film.isHexagonal);
});

/** Takes what is at the pixel `from` to the pixel `to`, and zooms about it. */
export function dragView(from: Point, to: Point, zoom = 1): void {
  if (!picture.value) return;
  const { viewBox, isHexagonal } = picture.value.film;
  // The picture on show may be some steps behind the gesture.
  const map = freeView.value ? CellMap.of(freeView.value, viewBox, isHexagonal) : cellMap.value!;
  freeView.value = map.dragged(from, to, zoom, viewBox).viewIn(viewBox);
}

/** `by` is a share of the picture's width. The zoom is about its middle. */
export function nudgeView(by: Point, zoom = 1): void {
  if (!picture.value) return;
  const { viewBox } = picture.value.film;
  const middle = centreOf(viewBox);
  dragView(added(middle, { x: by.x * viewBox.width, y: by.y * viewBox.width }), middle, zoom);
}

export function zoomView(factor: number): void {
  nudgeView({ x: 0, y: 0 }, factor);
}
