import { type Box, union } from "../core/geometry.js";
import { countLive } from "../core/raster.js";
import { counted } from "../core/text.js";
import { openAxes } from "../engine/engines.js";
import type { Settings } from "./options/settings.js";
import { keepAllCellsAdvice } from "./advice.js";
import type { Plan, Warn } from "../plan/plan.js";
import type { BoardTick } from "../plan/simulation.js";

/** Passes the ticks on. Afterwards it warns if a file of the board's cells lacks any live ones. */
export async function* watchedForLeftOut(
  file: "CSV" | "RLE",
  plan: Plan,
  ticks: AsyncIterable<BoardTick>,
  settings: Settings,
  warn: Warn,
): AsyncGenerator<BoardTick> {
  const open = openAxes(plan.universe);
  if (!open.x && !open.y) {
    yield* ticks;
    return;
  }
  let most = { cells: 0, tick: 0 };
  let firstTick: number | undefined;
  let world: Box | undefined;
  for await (const each of ticks) {
    const cells = each.population() - countLive(each.grid);
    if (cells > 0) {
      firstTick ??= each.tick;
      world = union(world, each.bounds());
      if (cells >= most.cells) most = { cells, tick: each.tick };
    }
    yield each;
  }
  if (!world) return;
  const when =
    firstTick === most.tick ? "" : ` at tick ${most.tick}, and some from tick ${firstTick}`;
  const advice = keepAllCellsAdvice(plan, settings, world);
  warn(`the ${file} leaves out ${counted(most.cells, "cell")} off the board${when}; ${advice}`);
}
