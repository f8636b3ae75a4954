import { fateOf } from "../analysis/fate.js";
import type { Box } from "../core/geometry.js";
import type { Pacer } from "../core/pacer.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "../app/options/settings.js";
import { boardFrom, boxOfRun, withRoom } from "./fit.js";
import { withStreams } from "./loop-box.js";
import { boxOf } from "./placement.js";
import { type Space, universeOn } from "./board.js";

/**
 * A space whose universe is the real one, fit to be analysed. Dead or wrapped edges need a board
 * before the length of the run is known, so it is fitted to how the pattern behaves without them.
 */
export async function closedSpace(
  pattern: Pattern,
  space: Space,
  settings: Settings,
  pacer: Pacer,
): Promise<Space> {
  const { edges } = space;
  if (space.board || (edges !== "dead" && edges !== "wrap")) return space;
  const box = await boxForEdges(pattern, space, settings, pacer);
  const board = boardFrom(box, pattern, space, settings.offset);
  return { edges, board, universe: universeOn(pattern.rule, board, edges) };
}

async function boxForEdges(
  pattern: Pattern,
  space: Space,
  { limit }: Settings,
  pacer: Pacer,
): Promise<Box> {
  const fate = await fateOf(space.universe, pattern.grid, limit, pacer);
  if (fate.kind !== "repeats") return withRoom(boxOf(pattern));
  const last = fate.settlesAt + fate.ending.period;
  const box = await boxOfRun(pattern, { ...space, edges: "open" }, last, pacer);
  return fate.ending.fired.length > 0 ? withStreams(box, fate) : box;
}
