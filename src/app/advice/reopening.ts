// Warnings for a saved pattern whose format cannot hold its whole world. Each names the options
// under which it goes on as the run would have.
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

const NAMES = { rle: "RLE", mc: "macrocell file" };

export function isSavedFormat(format: string): format is SavedFormat {
  return format in NAMES;
}

/** The same listing. It warns as its one snapshot is taken. */
export function withReopeningWarnings(
  listing: Listing,
  run: Run,
  format: SavedFormat,
  settings: Settings,
  warn: (message: string) => void,
): Listing {
  const { rule } = listing;
  async function* watched(): AsyncGenerator<Snapshot> {
    for await (const snapshot of listing.snapshots) {
      const cannotSay = (what: string, options: string) =>
        warn(`the ${NAMES[format]} cannot say ${what}; to go on from it, give ${options}`);
      const { topology } = run;
      const lost =
        topology.kind === "bounded" && lostFromBoard(topology, listing, snapshot, settings);
      if (lost) cannotSay(lost, boardOptions(topology, rule, offsetOf(format, listing, snapshot)));
      // On the default board the same file would run literally.
      else if (rule.emulatingRules && !listing.grid)
        cannotSay("that it is Golly's negative, on the plane", "--grid none");

      if (format === "mc" && (isRangeRule(rule) || alternates(rule))) {
        const kind = isRangeRule(rule) ? "Larger than Life" : "a B0 rule that flashes";
        warn(`Golly opens no macrocell file under ${kind}; for Golly, write .rle`);
      }
      yield snapshot;
    }
  }
  return { ...listing, snapshots: watched() };
}

type Bounded = Extract<Topology, { kind: "bounded" }>;

/** What the file does not hold of a world with edges. */
function lostFromBoard(
  topology: Bounded,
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
  const least = isRangeRule(rule) ? adaptGridToRange(rule, grid) : grid;
  const grows = least.width > grid.width || least.height > grid.height;
  return grows ? "that its torus is under twice the rule's range" : undefined;
}

/** A fitted board only stands for the plane, and so does the default one until cells come to its edge. */
function doEdgesMatter(
  { box, skipsB0Emulation: isLiteral }: Bounded,
  rule: Rule,
  { world }: Snapshot,
  { grid, edges, offset, seamless }: Settings,
): boolean {
  // Only a board that was fitted to the run is not literal.
  if (!isLiteral) return Boolean(offset ?? seamless);
  if (grid || edges || rule.fillsEmptySpace) return true;
  const cells = world.bounds();
  return cells !== undefined && !encloses(box, grown(cells, rule.range));
}

function boardOptions(
  { grid, skipsB0Emulation: isLiteral }: Bounded,
  rule: Rule,
  { r, c }: Offset,
): string {
  // Only a grid of the rule's own has both edges and Golly's negative.
  const board =
    rule.emulatingRules && !isLiteral
      ? `--rule ${shellQuotedIfNeeded(ruleName(rule, grid))}`
      : `--grid ${grid.width}x${grid.height} --edges ${grid.shape === "torus" ? "wrap" : "dead"}`;
  return `${board} --offset ${r},${c}`;
}

/** From the coordinates that the file is read with to the board's. */
function offsetOf(format: SavedFormat, listing: Listing, snapshot: Snapshot): Offset {
  const { origin } = snapshot;
  const box = snapshot.cells().bounds();
  if (!box) return { r: 0, c: 0 };
  // An RLE's bottom-left cell is in row 1 and column 1, and a macrocell's centre in row -1 and column 0.
  if (format === "rle") return { r: origin.y - box.y - box.height, c: box.x - origin.x - 1 };
  const centre = findRootCentre(listing, snapshot);
  return { r: origin.y - centre.y + 1, c: centre.x - origin.x };
}
