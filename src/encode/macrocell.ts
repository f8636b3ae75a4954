// Golly's macrocell format: a line for each different square of a quadtree, the smallest first.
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
/** In the form for two states, squares of this level are drawn. In the other, they go down to level 1. */
const DRAWN_LEVEL = 3;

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
    // Golly would take a rule file after the squares for more of them, so it goes in comments.
    const source = isTableRule(rule) ? rule.source : undefined;
    if (source) lines.push(source.replace(/^/gm, "#C ").replace(/ $/gm, ""));
    // Under a rule file Golly wants the form for many states, even if there are two.
    const isDrawn = rule.states === 2 && !isTableRule(rule);
    for (const line of new TreeWriter(tree, isDrawn).lines()) {
      if (lines.length === LINES_PER_CHUNK) {
        yield encodeUtf8(`${lines.join("\n")}\n`);
        lines = [];
      }
      lines.push(line);
    }
    yield encodeUtf8(`${lines.join("\n")}\n`);
  }
}

/** The cell whose top left is the centre of the file's largest square. */
export function findRootCentre({ grid }: Listing, snapshot: Snapshot): Point {
  const { board } = snapshot;
  // Golly puts it one row below the middle of a grid.
  return grid && board
    ? { x: board.x + (board.width >> 1), y: board.y + (board.height >> 1) + 1 }
    : snapshot.cells().anchor;
}

class TreeWriter {
  private readonly squares: NodeStore;
  /** The file numbers its squares by their lines, from 1. */
  private count = 0;
  private readonly numbers = new Map([[EMPTY, 0]]);
  /** Of the squares within leaves, by their lines. */
  private readonly smallNumbers = new Map<string, number>();

  constructor(
    private readonly tree: TreeCells,
    private readonly isDrawn: boolean,
  ) {
    this.squares = tree.store;
  }

  *lines(square = this.tree.root, level = this.tree.level): Generator<string> {
    const { squares, numbers } = this;
    if (numbers.has(square)) return;
    if (isLeaf(square)) {
      const fresh: string[] = [];
      numbers.set(square, this.numberOfPart(square, LEAF_LEVEL, 0, 0, fresh));
      yield* fresh;
      return;
    }
    const quarters = [0, 1, 2, 3].map((at) => squares.quadrant(square, at));
    for (const quarter of quarters) yield* this.lines(quarter, level - 1);
    numbers.set(square, ++this.count);
    yield [level, ...quarters.map((quarter) => numbers.get(quarter))].join(" ");
  }

  /** At level 0 it is a cell's state. Lines that the file does not have yet are added to `fresh`. */
  private numberOfPart(leaf: NodeId, level: number, x: number, y: number, fresh: string[]): number {
    if (level === 0) return this.squares.stateAt(leaf, x, y);
    let line: string;
    if (level === DRAWN_LEVEL && this.isDrawn) line = this.drawingOf(leaf, x, y);
    else {
      const half = 1 << (level - 1);
      const parts = [0, 1, 2, 3].map((at) =>
        this.numberOfPart(leaf, level - 1, x + (at & 1) * half, y + (at >> 1) * half, fresh),
      );
      line = parts.some(Boolean) ? [level, ...parts].join(" ") : "";
    }
    if (line === "") return 0;
    let number = this.smallNumbers.get(line);
    if (number === undefined) {
      number = ++this.count;
      if (level < LEAF_LEVEL) this.smallNumbers.set(line, number);
      fresh.push(line);
    }
    return number;
  }

  private drawingOf(leaf: NodeId, left: number, top: number): string {
    let drawing = "";
    for (let y = top; y < top + 8; y++) {
      for (let bits = (this.squares.liveRow(leaf, y) >> left) & 0xff; bits !== 0; bits >>= 1)
        drawing += bits & 1 ? "*" : ".";
      drawing += "$";
    }
    return drawing.includes("*") ? drawing.replace(/\$+$/, "$") : "";
  }
}
