// Warnings for a saved pattern that would not carry on as the run did when it is opened again,
// because an RLE or a macrocell file cannot record everything about its world. Each warning gives
// the options that make up for what is lost.
//
// Several concern rules with B0, under which empty space comes alive. Golly emulates such a rule by
// storing the negative of each generation whose background is alive. `life` does the same on the
// plane, on a fitted board and on the pattern's own grid. On any other board it runs the rule as
// written. A file does not say which of the two its cells are.
import { encloses, grown, type Offset } from "../../core/geometry.js";
import { shellQuotedIfNeeded } from "../../core/text.js";
import { findRootCentre } from "../../encode/macrocell.js";
import type { Listing, Snapshot } from "../../plan/listing.js";
import type { Run } from "../../plan/model/plan.js";
import { ruleName } from "../../rules/families.js";
import { adaptGridToRange, isRangeRule } from "../../rules/larger-than-life.js";
import { alternates, type Rule } from "../../rules/rule.js";
import type { Topology } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";

type SavedFormat = "rle" | "mc";

const FORMAT_NAMES = { rle: "RLE", mc: "macrocell file" };

/** Says whether the format saves a pattern that can be opened and run further. */
export function isSavedFormat(format: string): format is SavedFormat {
  return format in FORMAT_NAMES;
}

/** Wraps a listing so that it gives these warnings when its one snapshot is taken. */
export function withReopeningWarnings(
  listing: Listing,
  run: Run,
  format: SavedFormat,
  settings: Settings,
  warn: (message: string) => void,
): Listing {
  const { rule } = listing;
  async function* snapshots(): AsyncGenerator<Snapshot> {
    for await (const snapshot of listing.snapshots) {
      const warnOfLoss = (what: string, options: string) =>
        warn(`the ${FORMAT_NAMES[format]} cannot say ${what}; to go on from it, give ${options}`);
      const { topology } = run;
      const lost =
        topology.kind === "bounded" && describeLostBoard(topology, listing, snapshot, settings);
      if (lost) {
        const offset = findReopeningOffset(format, listing, snapshot);
        warnOfLoss(lost, formatBoardFlags(topology, rule, offset));
      } else if (rule.emulatingRules && !listing.grid) {
        // The file would be opened on the default board, where B0 is not emulated.
        warnOfLoss("that it is Golly's negative, on the plane", "--grid none");
      }

      if (format === "mc" && (isRangeRule(rule) || alternates(rule))) {
        const kind = isRangeRule(rule) ? "Larger than Life" : "a B0 rule that flashes";
        warn(`Golly opens no macrocell file under ${kind}; for Golly, write .rle`);
      }
      yield snapshot;
    }
  }
  return { ...listing, snapshots: snapshots() };
}

type BoundedTopology = Extract<Topology, { kind: "bounded" }>;

/** Says what the file cannot record about a world with edges, if there is anything. */
function describeLostBoard(
  topology: BoundedTopology,
  { rule, grid }: Listing,
  snapshot: Snapshot,
  settings: Settings,
): string | undefined {
  if (topology.skipsB0Emulation && rule.emulatingRules)
    return "that its cells are the true ones, and not Golly's negative";
  if (!grid)
    return doEdgesMatter(topology, rule, snapshot, settings)
      ? "where the board's dead edges are"
      : undefined;
  // Under Larger than Life, a file's grid is enlarged to twice the range when it is opened.
  const reopened = isRangeRule(rule) ? adaptGridToRange(rule, grid) : grid;
  const grows = reopened.width > grid.width || reopened.height > grid.height;
  return grows ? "that its torus is under twice the rule's range" : undefined;
}

/**
 * Says whether the user would miss the board's dead edges. A fitted board is only a substitute for
 * the plane, and so is the default board until cells come within the rule's range of its edge.
 */
function doEdgesMatter(
  { box, skipsB0Emulation }: BoundedTopology,
  rule: Rule,
  { world }: Snapshot,
  { grid, edges, offset, seamless }: Settings,
): boolean {
  // The flag also tells a fitted board, which emulates B0, from one of a given or default size.
  if (!skipsB0Emulation) return Boolean(offset ?? seamless);
  if (grid || edges || rule.fillsEmptySpace) return true;
  const cells = world.bounds();
  return cells !== undefined && !encloses(box, grown(cells, rule.range));
}

/** Gives the flags that put the saved pattern back on the same board, in the same place. */
function formatBoardFlags(
  { grid, skipsB0Emulation }: BoundedTopology,
  rule: Rule,
  { r, c }: Offset,
): string {
  // The only way to ask for both edges and B0 emulation is a grid in the rule's suffix.
  const board =
    rule.emulatingRules && !skipsB0Emulation
      ? `--rule ${shellQuotedIfNeeded(ruleName(rule, grid))}`
      : `--grid ${grid.width}x${grid.height} --edges ${grid.shape === "torus" ? "wrap" : "dead"}`;
  return `${board} --offset ${r},${c}`;
}

/** Finds the --offset that takes the file's coordinates, as it will be read, to the board's. */
function findReopeningOffset(format: SavedFormat, listing: Listing, snapshot: Snapshot): Offset {
  const { origin } = snapshot;
  const box = snapshot.cells().bounds();
  if (!box) return { r: 0, c: 0 };
  // An RLE is read with its bottom-left cell in row 1 and column 1. A macrocell file is read with
  // its centre in row -1 and column 0.
  if (format === "rle") return { r: origin.y - box.y - box.height, c: box.x - origin.x - 1 };
  const centre = findRootCentre(listing, snapshot);
  return { r: origin.y - centre.y + 1, c: centre.x - origin.x };
}
