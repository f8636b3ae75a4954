import { CellsBuilder } from "./builder.js";
import type { Pattern } from "./pattern.js";

export interface Turn {
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
}

/** Turns clockwise and then mirrors. The box's bottom-left corner stays where it was. */
export function turned(pattern: Pattern, { rotate = 0, flip }: Turn): Pattern {
  if (rotate === 0 && !flip) return pattern;
  const swapsAxes = rotate % 180 !== 0;
  const mirrorsX = (rotate === 90 || rotate === 180) !== (flip === "horizontal");
  const mirrorsY = (rotate === 180 || rotate === 270) !== (flip === "vertical");
  const { width, height } = pattern.size;
  const size = swapsAxes ? { width: height, height: width } : pattern.size;

  const builder = new CellsBuilder(pattern.rule.states);
  pattern.cells.forEach((oldX, oldY, state) => {
    const x = swapsAxes ? oldY : oldX;
    const y = swapsAxes ? oldX : oldY;
    builder.add(mirrorsX ? size.width - 1 - x : x, mirrorsY ? size.height - 1 - y : y, 1, state);
  });
  return { ...pattern, cells: builder.build(), size, ownGridAt: undefined };
}
