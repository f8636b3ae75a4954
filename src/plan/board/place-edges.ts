import { findFate } from "../../analysis/fate.js";
import { firesLargeShips } from "../../analysis/repeats/ending.js";
import { boxOf, type Pattern } from "../../cells/pattern.js";
import type { Box } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { PlanOptions } from "../model/options.js";
import { type Board, topologyOf } from "./board.js";
import { fitBoard, measureRun, withPadding } from "./fit.js";
import { withStreams } from "./repeating.js";

/**
 * Puts dead or wrapped edges in place, for a search that must see their effect. They cannot be
 * fitted to the run, because the search is what finds its length. So they are fitted to what the
 * pattern does on the plane.
 */
export async function placeEdges(
  pattern: Pattern,
  board: Board,
  options: Pick<PlanOptions, "board" | "searchLimit">,
  scheduler: Scheduler,
): Promise<Board> {
  const { edges } = board;
  if (board.box || (edges !== "dead" && edges !== "wrap")) return board;
  const needed = await boxOnPlane(pattern, board, options.searchLimit, scheduler);
  const box = fitBoard(needed, pattern, board.topology, options.board.offset);
  return { edges, box, topology: topologyOf(box, edges) };
}

async function boxOnPlane(
  pattern: Pattern,
  { topology }: Board,
  searchLimit: number | undefined,
  scheduler: Scheduler,
): Promise<Box> {
  const fate = await findFate(
    { rule: pattern.rule, topology },
    pattern.cells,
    searchLimit,
    scheduler,
  );
  if (fate.kind === "dies")
    return measureRun(pattern, { topology, edges: "dead" }, fate.settlesAt, scheduler);
  // Released pictures of a gun of large ships have these edges too.
  if (fate.kind !== "repeats" || firesLargeShips(fate.ending)) return withPadding(boxOf(pattern));
  const last = fate.settlesAt + fate.ending.period;
  const box = await measureRun(pattern, { topology, edges: "open" }, last, scheduler);
  return fate.ending.fired.length > 0 ? withStreams(box, fate) : box;
}
