// Warns when a CSV or a saved pattern leaves out live cells, because they lie outside the board.
import { type Box, longerSideOf, union } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { formatCount } from "../../core/text.js";
import type { Listing, Snapshot } from "../../plan/listing.js";
import type { Run } from "../../plan/model/plan.js";
import { isClosed } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";

/**
 * Wraps a listing so that, after its last snapshot, it warns if any snapshot had live cells outside
 * the board.
 */
export function withOffBoardWarning(
  listing: Listing,
  run: Run,
  format: string,
  settings: Settings,
  warn: (message: string) => void,
): Listing {
  async function* snapshots(): AsyncGenerator<Snapshot> {
    let worst = { count: 0, tick: 0 };
    let firstTick: number | undefined;
    // This is the box around all the live cells, over the ticks that leave some out.
    let bounds: Box | undefined;
    for await (const snapshot of listing.snapshots) {
      const { generation, world } = snapshot;
      const count = world.population() - snapshot.cells().population;
      if (count > 0) {
        firstTick ??= generation + 1;
        bounds = union(bounds, world.bounds());
        if (count >= worst.count) worst = { count, tick: generation + 1 };
      }
      yield snapshot;
    }
    if (!bounds) return;
    const when =
      firstTick === worst.tick ? "" : ` at tick ${worst.tick}, and some from tick ${firstTick}`;
    const problem = `the ${format.toUpperCase()} leaves out ${formatCount(worst.count, "cell")} off the board${when}`;
    warn(`${problem}; ${adviseOnKeepingAll(bounds, run, settings)}`);
  }
  const holdsAllCells = run.region.kind === "all" || isClosed(run.topology);
  return holdsAllCells ? listing : { ...listing, snapshots: snapshots() };
}

function adviseOnKeepingAll(bounds: Box, { pattern, span }: Run, settings: Settings): string {
  const { seamless, offset, grid } = settings;
  if (longerSideOf(bounds) > LIMITS.boardSide) {
    return "they spread wider than any board, but --grid none keeps all";
  }
  // A soup takes its size from --grid, so with --grid fit it would be another soup.
  const saveFirst =
    pattern.isSoup && typeof grid === "object"
      ? "save the soup with --ticks 1 --out soup.rle, and on that file "
      : "";
  const ticks = seamless ? `--from ${span.first + 1} --ticks ${span.length} ` : "";
  const dropped = [seamless && "--seamless", offset && "--offset"].filter(Boolean);
  const without = dropped.length > 0 ? `, without ${dropped.join(" and ")},` : "";
  return `${saveFirst}${ticks}--grid fit --edges dead${without} keeps all`;
}
