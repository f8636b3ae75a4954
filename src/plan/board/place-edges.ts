import { findFate } from "../../analysis/fate.js";
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { keepsEdgesAroundStart } from "../../core/compat.js";
import type { Box } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { PlanOptions } from "../model/options.js";
import { type Board, topologyOf } from "./board.js";
import { extendAlongStreams, fitBoard, measureRun, withPadding } from "./fit.js";

/**
 * Gives a board with dead or wrapped edges its box, ahead of a search that must see the effect of
 * those edges. The box cannot be fitted to the run, because the search is what finds the run's
 * length. So it is fitted to what the pattern does on the plane. Other boards are returned as is.
 */
export async function placeEdges(
  pattern: Pattern,
  board: Board,
  options: Pick<PlanOptions, "board" | "searchLimit">,
  scheduler: Scheduler,
): Promise<Board> {
  const { edges } = board;
  if (board.box || (edges !== "dead" && edges !== "wrap")) return board;
  const needed = await measureOnPlane(pattern, board, options.searchLimit, scheduler);
  const box = fitBoard(needed, pattern, board.topology, options.board.offset);
  return { edges, box, topology: topologyOf(box, edges) };
}

/** The box that the pattern needs until it dies or repeats. Failing that, the box of its start. */
async function measureOnPlane(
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
  if (fate.kind !== "repeats" || keepsEdgesAroundStart(fate.ending))
    return withPadding(boxOf(pattern));
  const last = fate.settlesAt + fate.ending.period;
  const box = await measureRun(pattern, { topology, edges: "open" }, last, scheduler);
  return fate.ending.fired.length > 0 ? extendAlongStreams(box, fate.ending) : box;
}
