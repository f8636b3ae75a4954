/**
 * A position or a vector. x grows to the right, and y downward. Rows and columns are used only in
 * what users read and write.
 */
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A distance as users give it: `r` rows upward, and `c` columns to the right. */
export interface Offset {
  r: number;
  c: number;
}

/** A rectangle as users give it: any two opposite cells, both of them inside it. */
export type Corners = [Offset, Offset];

/** A rectangle. Its x and y are those of its top left corner. */
export interface Box extends Point, Size {}

export function vectorBetween(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function added(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function scaled({ x, y }: Point, by: number): Point {
  return { x: x * by, y: y * by };
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

export function isZero({ x, y }: Point): boolean {
  return x === 0 && y === 0;
}

export function longerSideOf({ width, height }: Size): number {
  return Math.max(width, height);
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** Returns the smallest size that each of these sizes would fit in. */
export function largestOf(sizes: Size[]): Size {
  return {
    width: Math.max(...sizes.map(({ width }) => width)),
    height: Math.max(...sizes.map(({ height }) => height)),
  };
}

/** Makes a box from its edges. `right` and `bottom` lie just outside it. */
export function boxBetween(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Interpolates linearly, from the first box at a share of 0 to the second at 1. */
export function boxPartWay(from: Box, to: Box, share: number): Box {
  const mix = (key: keyof Box) => from[key] + (to[key] - from[key]) * share;
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
}

/** Returns the smallest box that encloses both. An undefined box counts as empty. */
export function union(a: Box, b: Box | undefined): Box;
export function union(a: Box | undefined, b: Box): Box;
export function union(a: Box | undefined, b: Box | undefined): Box | undefined;
export function union(a: Box | undefined, b: Box | undefined): Box | undefined {
  if (!a || !b) return a ?? b;
  return boxBetween(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(a.x + a.width, b.x + b.width),
    Math.max(a.y + a.height, b.y + b.height),
  );
}

/** Returns the smallest box that has all the points. There must be at least one. */
export function boxAround(points: Point[]): Box {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return boxBetween(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

/** Returns the smallest box with whole numbers for its edges that encloses this one. */
export function roundedOut({ x, y, width, height }: Box): Box {
  return boxBetween(Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height));
}

/** Measures the gap along the axis on which it is larger. It is 0 if the boxes touch or overlap. */
export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
  const down = Math.max(a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.max(0, across, down);
}

/** Returns the part that two boxes share. If there is none, its width or its height is 0. */
export function overlap(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const right = Math.max(x, Math.min(a.x + a.width, b.x + b.width));
  const bottom = Math.max(y, Math.min(a.y + a.height, b.y + b.height));
  return boxBetween(x, y, right, bottom);
}

/** Returns the box with a margin of `by` added on every side. */
export function grown(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function moved(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}

/** Returns the four boxes, each one unit thick, that make a border just outside a box. */
export function borderOf({ x, y, width, height }: Box): Box[] {
  return [
    ...[y - 1, y + height].map((row) => ({ x: x - 1, y: row, width: width + 2, height: 1 })),
    ...[x - 1, x + width].map((column) => ({ x: column, y, width: 1, height })),
  ];
}

export function isSameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function isInside(box: Box, x: number, y: number): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/**
 * Returns a box of this size with `inner` in its middle. If that cannot be exact, the odd spare row
 * goes above, and the odd spare column to the right.
 */
export function centredOn(inner: Box, { width, height }: Size): Box {
  const x = inner.x - Math.floor((width - inner.width) / 2);
  const y = inner.y - Math.ceil((height - inner.height) / 2);
  return { x, y, width, height };
}
