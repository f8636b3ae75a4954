// Works out which pixels a mask covers.
import { type Box, boxAround, roundedOut } from "../../core/geometry.js";
import { ROW_HEIGHT } from "../../core/hexagons.js";
import type { Raster } from "../../core/raster.js";
import type { MaskMark } from "./shapes.js";

/** Gives a box of pixels that holds the mask, with room for the points of hexagons. */
export function boxOfMask({ mask, projection }: MaskMark): Box {
  const reach = projection.isHexagonal ? 1 : 0;
  const corners = [0, mask.width].flatMap((x) =>
    [-reach, mask.height + reach].map((y) => projection.toPixel({ x, y })),
  );
  return roundedOut(boxAround(corners));
}

/**
 * Visits the pixels within `clip` whose middles lie in a mask's cells, as pieces of rows from `left`
 * up to `right`.
 */
export function traceMask(
  { mask, projection }: MaskMark,
  clip: Box,
  visit: (y: number, left: number, right: number) => void,
): void {
  const { corner, scale, isHexagonal } = projection;
  const runs = listRuns(mask);
  /** The edges are in cells across the picture plane. */
  function visitBetween(y: number, from: number, to: number): void {
    const left = Math.max(clip.x, Math.round((from - corner.x) * scale));
    const right = Math.min(clip.x + clip.width, Math.round((to - corner.x) * scale));
    if (left < right) visit(y, left, right);
  }

  // A hexagon's points reach a sixth of a row into the rows above and below it.
  const reach = isHexagonal ? 1 / 6 : 0;
  for (let y = clip.y; y < clip.y + clip.height; y++) {
    const down = (corner.y + (y + 0.5) / scale) / (isHexagonal ? ROW_HEIGHT : 1);
    for (let row = Math.floor(down - reach); row <= down + reach; row++) {
      const edges = runs[row] ?? [];
      const slant = isHexagonal ? (row + 0.5) / 2 : 0;
      // Toward its points a hexagon narrows, and leaves this much of its width free on each side.
      const inset = isHexagonal ? Math.max(0, 1.5 * Math.abs(down - row - 0.5) - 0.5) : 0;
      for (let at = 0; at < edges.length; at += 2) {
        const end = edges[at + 1]! - slant;
        const start = edges[at]! - slant;
        if (inset === 0 || scale < 2) visitBetween(y, start, end);
        else for (let x = start; x < end; x++) visitBetween(y, x + inset, x + 1 - inset);
      }
    }
  }
}

const runsOfMasks = new WeakMap<Raster, number[][]>();

/** Lists, for each row of a mask, where each run of 1s starts and where it ends. */
export function listRuns(mask: Raster): number[][] {
  const { width, height, bytes } = mask;
  if (!runsOfMasks.has(mask)) {
    const rows = Array.from({ length: height }, (_, y) => {
      const row = bytes.subarray(y * width, (y + 1) * width);
      const edges: number[] = [];
      for (let x = row.indexOf(1); x >= 0; x = row.indexOf(1 - (edges.length % 2), x))
        edges.push(x);
      return edges.length % 2 === 0 ? edges : [...edges, width];
    });
    runsOfMasks.set(mask, rows);
  }
  return runsOfMasks.get(mask)!;
}
