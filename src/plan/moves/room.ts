import { type Box, grown, longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";

/** Empty cells around a fitted run. */
export const ROOM = 2;

/** Less room is left where more would pass the board limit. */
export function withRoom(box: Box, room = ROOM): Box {
  const spare = Math.floor((LIMITS.boardSide - longerSideOf(box)) / 2);
  return grown(box, Math.max(0, Math.min(room, spare)));
}
