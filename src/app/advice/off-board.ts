import { type Box, longerSideOf, union } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { formatCount } from "../../core/text.js";
import type { Listing, Snapshot } from "../../plan/listing.js";
import type { Run } from "../../plan/model/plan.js";
import { isClosed } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";

/** The same listing. After its last snapshot it warns if any live cell lay outside the region. */
export function withOffBoardWarning(
  listing: Listing,
  run: Run,
  format: string,
  settings: Settings,
  warn: (message: string) => void,
): Listing {
  async function* watched(): AsyncGenerator<Snapshot> {
    let most = { count: 0, tick: 0 };
    let firstTick: number | undefined;
    let allCells: Box | undefined;
    for await (const snapshot of listing.snapshots) {
      const { generation, world } = snapshot;
      const count = world.population() - snapshot.cells().population;
      if (count > 0) {
        firstTick ??= generation + 1;
        allCells = union(allCells, world.bounds());
        if (count >= most.count) most = { count, tick: generation + 1 };
      }
      yield snapshot;
    }
    if (!allCells) return;
    const when =
      firstTick === most.tick ? "" : ` at tick ${most.tick}, and some from tick ${firstTick}`;
    const problem = `the ${format.toUpperCase()} leaves out ${formatCount(most.count, "cell")} off the board${when}`;
    warn(`${problem}; ${howToKeep(allCells, run, settings)}`);
  }
  const holdsAll = run.region.kind === "all" || isClosed(run.topology);
  return holdsAll ? listing : { ...listing, snapshots: watched() };
}

function howToKeep(allCells: Box, { pattern, span }: Run, settings: Settings): string {
  const { seamless, offset, grid } = settings;
  if (longerSideOf(allCells) > LIMITS.boardSide) {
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
