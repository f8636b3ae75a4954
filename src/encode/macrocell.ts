// Writes Golly's macrocell format, which has a line for each distinct node of a quadtree, children
// before parents. Nodes are numbered by their lines, from 1, and 0 is an empty node of any size.
//
//   .*$..*$***$     node 1: 8x8 cells, as rows of dead (.) and live (*) cells that each end in $
//   4 0 0 0 1       node 2: level 4, so 16x16. Its NW, NE and SW are empty, and its SE is node 1
//
// That is the form for two states. The form for many has no 8x8 bitmaps. Its nodes go down to level
// 1, where the four numbers are the states of four cells.
import { EMPTY, isLeaf, LEAF_LEVEL, type NodeId, type NodeStore } from "../cells/node-store.js";
import { buildTree } from "../cells/tree-build.js";
import type { TreeCells } from "../cells/tree-cells.js";
import { encodeUtf8 } from "../core/bytes.js";
import type { Point } from "../core/geometry.js";
import type { Listing, Snapshot } from "../plan/listing.js";
import { savedRuleName } from "../rules/families.js";
import { mustSaveAsOdd } from "../rules/rule.js";
import { isTableRule } from "../rules/table.js";

const LINES_PER_CHUNK = 1000;
/** In the form for two states, nodes of this level, which are 8x8, are written as bitmaps. */
const BITMAP_LEVEL = 3;

export async function* encodeMacrocell(listing: Listing): AsyncGenerator<Uint8Array> {
  const { name, rule, grid } = listing;
  for await (const snapshot of listing.snapshots) {
    const tree = buildTree(snapshot.cells(), rule.states, findRootCentre(listing, snapshot));
    let lines = [
      "[M2] (tidy-life)",
      `#R ${savedRuleName(rule, grid)}`,
      ...(name ? [`#N ${name}`] : []),
    ];
    if (mustSaveAsOdd(rule, snapshot.generation)) lines.push("#G 1");
    // Golly would read a rule file that came after the nodes as more nodes, so it goes in comments.
    const source = isTableRule(rule) ? rule.source : undefined;
    if (source) lines.push(source.replace(/^/gm, "#C ").replace(/ $/gm, ""));
    // Under a rule file Golly wants the form for many states, even if there are two.
    const usesBitmaps = rule.states === 2 && !isTableRule(rule);
    for (const line of new TreeWriter(tree, usesBitmaps).writeNode()) {
      if (lines.length === LINES_PER_CHUNK) {
        yield encodeUtf8(`${lines.join("\n")}\n`);
        lines = [];
      }
      lines.push(line);
    }
    yield encodeUtf8(`${lines.join("\n")}\n`);
  }
}

/** Returns the cell whose top left corner is the centre of the file's root node. */
export function findRootCentre({ grid }: Listing, snapshot: Snapshot): Point {
  const { board } = snapshot;
  // On a bounded grid, Golly puts that cell one row below the middle.
  return grid && board
    ? { x: board.x + (board.width >> 1), y: board.y + (board.height >> 1) + 1 }
    : snapshot.cells().anchor;
}

class TreeWriter {
  private readonly store: NodeStore;
  private lineCount = 0;
  private readonly lineNumbers = new Map([[EMPTY, 0]]);
  /**
   * The store's leaves are larger than the file's smallest nodes. The parts of a leaf have no ids,
   * so their line numbers are looked up by the text of their lines.
   */
  private readonly partLineNumbers = new Map<string, number>();

  constructor(
    private readonly tree: TreeCells,
    private readonly usesBitmaps: boolean,
  ) {
    this.store = tree.store;
  }

  /** Yields the lines of a node and its descendants, except those that are already written. */
  *writeNode(node = this.tree.root, level = this.tree.level): Generator<string> {
    const { store, lineNumbers } = this;
    if (lineNumbers.has(node)) return;
    if (isLeaf(node)) {
      const newLines: string[] = [];
      lineNumbers.set(node, this.writeLeafPart(node, LEAF_LEVEL, 0, 0, newLines));
      yield* newLines;
      return;
    }
    const quadrants = [0, 1, 2, 3].map((at) => store.quadrant(node, at));
    for (const quadrant of quadrants) yield* this.writeNode(quadrant, level - 1);
    lineNumbers.set(node, ++this.lineCount);
    yield [level, ...quadrants.map((quadrant) => lineNumbers.get(quadrant))].join(" ");
  }

  /**
   * Returns the line number of the part of a leaf whose top left is at (x, y), or at level 0 the
   * state of that cell. Any lines that the file does not have yet are added to `newLines`.
   */
  private writeLeafPart(
    leaf: NodeId,
    level: number,
    x: number,
    y: number,
    newLines: string[],
  ): number {
    if (level === 0) return this.store.stateAt(leaf, x, y);
    let line: string;
    if (level === BITMAP_LEVEL && this.usesBitmaps) line = this.formatBitmap(leaf, x, y);
    else {
      const half = 1 << (level - 1);
      const parts = [0, 1, 2, 3].map((at) =>
        this.writeLeafPart(leaf, level - 1, x + (at & 1) * half, y + (at >> 1) * half, newLines),
      );
      line = parts.some(Boolean) ? [level, ...parts].join(" ") : "";
    }
    if (line === "") return 0;
    let number = this.partLineNumbers.get(line);
    if (number === undefined) {
      number = ++this.lineCount;
      if (level < LEAF_LEVEL) this.partLineNumbers.set(line, number);
      newLines.push(line);
    }
    return number;
  }

  /** Trailing dead cells and empty rows are left out, so an empty part gives no text at all. */
  private formatBitmap(leaf: NodeId, left: number, top: number): string {
    let bitmap = "";
    for (let y = top; y < top + 8; y++) {
      for (let bits = (this.store.liveRow(leaf, y) >> left) & 0xff; bits !== 0; bits >>= 1)
        bitmap += bits & 1 ? "*" : ".";
      bitmap += "$";
    }
    return bitmap.includes("*") ? bitmap.replace(/\$+$/, "$") : "";
  }
}
