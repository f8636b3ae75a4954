import { emptyGrid, type Grid } from "../core/raster.js";
import type { Pattern } from "../formats/reader/reader.js";

export interface Turn {
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
}

/** Turns clockwise and then mirrors. The box's bottom-left corner stays where it was. */
export function turned(pattern: Pattern, { rotate = 0, flip }: Turn): Pattern {
  if (rotate === 0 && !flip) return pattern;
  const grid = remapped(pattern.grid, {
    transpose: rotate % 180 !== 0,
    mirrorX: (rotate === 90 || rotate === 180) !== (flip === "horizontal"),
    mirrorY: (rotate === 180 || rotate === 270) !== (flip === "vertical"),
  });
  return { ...pattern, grid, ownGridAt: undefined };
}

function remapped(from: Grid, how: Record<"transpose" | "mirrorX" | "mirrorY", boolean>): Grid {
  const to = emptyGrid(how.transpose ? { width: from.height, height: from.width } : from);
  for (let y = 0; y < to.height; y++) {
    const down = how.mirrorY ? to.height - 1 - y : y;
    for (let x = 0; x < to.width; x++) {
      const across = how.mirrorX ? to.width - 1 - x : x;
      const index = how.transpose ? across * from.width + down : down * from.width + across;
      to.cells[y * to.width + x] = from.cells[index]!;
    }
  }
  return to;
}
