/** x grows rightward and y downward. Only what users read and write counts in rows and columns. */
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Rows up and columns right. */
export interface Offset {
  r: number;
  c: number;
}

export interface Box extends Point, Size {}

/** The step from one point to another. */
export function vectorBetween(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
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

/** The least size that holds any one of them. */
export function largestOf(sizes: Size[]): Size {
  return {
    width: Math.max(...sizes.map(({ width }) => width)),
    height: Math.max(...sizes.map(({ height }) => height)),
  };
}

/** The box with these edges; `right` and `bottom` lie just outside it. */
export function boxBetween(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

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

/** The shared part of two boxes, with no width or height when there is none. */
export function overlap(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const right = Math.max(x, Math.min(a.x + a.width, b.x + b.width));
  const bottom = Math.max(y, Math.min(a.y + a.height, b.y + b.height));
  return boxBetween(x, y, right, bottom);
}

export function grown(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function moved(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}

/** The four boxes, each one thick, that lie just outside a box. */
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

/** A box of this size around `inner`. An odd spare row goes above, an odd column to the right. */
export function centredOn(inner: Box, { width, height }: Size): Box {
  const x = inner.x - Math.floor((width - inner.width) / 2);
  const y = inner.y - Math.ceil((height - inner.height) / 2);
  return { x, y, width, height };
}
