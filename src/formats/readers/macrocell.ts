// Reads Golly's macrocell format (Help > File Formats in Golly).
//
// The file is a quadtree with one line for each distinct node, children before parents. A node of
// level n is 2^n cells wide. Nodes are numbered from 1 in the order of their lines, 0 is an empty
// node of any level, and the last node is the root.
//
//     [M2]
//     .*$..*$***$    node 1: in a two-state file, an 8x8 node is drawn, with $ ending each row
//     4 1 0 0 1      node 2: level 4, then its nw, ne, sw and se children
//     5 2 0 0 2      node 3: the root, which holds four gliders
//
// A file with more states has no drawn nodes. It starts from level 1, whose four numbers are
// states.
//
// The nodes go straight into a `NodeStore`. The cells are never listed, since a short file can hold
// more of them than any memory. The store's leaves are 16x16, so smaller nodes are kept aside until
// a leaf is drawn from them. Messages for the user call a node a square.
import { EMPTY, LEAF_LEVEL, type NodeId, type NodeStore } from "../../cells/node-store.js";
import { createNodeStore, type Root, trimRoot } from "../../cells/tree-build.js";
import { BLOCK_LEVEL, TreeCells } from "../../cells/tree-cells.js";
import { LifeError, withPlace } from "../../core/errors.js";
import { checkExact } from "../../core/limits.js";
import { formatCount, quoted } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { type Line, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { ParsedPattern, PastedRule, Reader, StateMap } from "../common/reader.js";

const HEADER = /^\[M\d\]/;
const DRAWN_NODE_LEVEL = 3;
const DRAWN_NODE_SIDE = 8;
/** A root of a higher level has cells whose coordinates a number cannot hold exactly. */
const MAX_LEVEL = 54;
/** In Golly's coordinates, the root's centre lies at the top left of this cell. */
const ROOT_CENTRE = { x: 0, y: 1 };

export const macrocell: Reader = {
  recognises: ({ body }) => HEADER.test(body[0] ?? ""),

  read(text) {
    const warnings: string[] = [];
    const parsed: ParsedPattern = {
      format: "macrocell",
      warnings,
      golly: { position: { x: 0, y: 0 } },
      buildTree: (states, mapState) =>
        new TreeReader(createNodeStore(states), mapState).read(text, warnings),
    };
    let pastedRule: PastedRule | undefined;
    for (const line of splitLines(text)) {
      const trimmed = line.text.trim();
      if (trimmed !== "" && !trimmed.startsWith("#") && !HEADER.test(trimmed)) break;
      const [, key, value] = /^#(N(?=\s)|[RGC])\s*(.*)/.exec(trimmed) ?? [];
      // When a rule file must be saved with the cells, we write it in #C lines, which Golly skips.
      const ruleName = key === "C" && /^@RULE\s+(\S+)/.exec(value!)?.[1];
      if (ruleName) pastedRule ??= { name: ruleName, text: "", line: line.number };
      if (pastedRule && key === "C") pastedRule.text += `${trimmed.slice(3)}\n`;
      if (key === "G") parsed.golly!.startsOdd = /[13579]$/.test(value!);
      if (key === "N") parsed.name ??= value;
      if (key === "R" && value) parsed.rule ??= { text: value, place: { line: line.number } };
    }
    if (pastedRule) parsed.pastedRules = [pastedRule];
    return parsed;
  },
};

/** Builds the tree. Its arrays are indexed by the file's node numbers, and start with node 0. */
class TreeReader {
  private readonly levels = [0];
  /** Each node's id in the store. A node that is smaller than a leaf has none, and gets `EMPTY`. */
  private readonly ids: NodeId[] = [EMPTY];
  /**
   * Four numbers for each node. At level 1 they are states. For a drawn node each holds the bits of
   * two rows, with the upper row in the low byte. Otherwise they are the children's node numbers.
   */
  private readonly parts = [0, 0, 0, 0];
  private readonly isDrawn = [false];
  private readonly hasParent = [true];

  constructor(
    private readonly store: NodeStore,
    private readonly mapState: StateMap,
  ) {}

  read(text: string, warnings: string[]): TreeCells {
    let lastNodeLine: Line | undefined;
    let isTimeline = false;
    for (const line of splitLines(text)) {
      const trimmed = line.text.trim();
      isTimeline ||= trimmed.startsWith("#FRAME");
      if (HEADER.test(trimmed) && lastNodeLine) {
        warnings.push(firstOnlyWarning(line.number));
        break;
      }
      if (trimmed === "" || trimmed.startsWith("#") || HEADER.test(trimmed)) continue;
      lastNodeLine = line;
      try {
        if (/^[.*$]/.test(trimmed)) this.readDrawnNode(trimmed);
        else this.readNumericNode(trimmed);
      } catch (error) {
        throw withPlace(error, { line: line.number, column: 1 });
      }
    }
    try {
      // A timeline has a root for each of its frames. Any other file has one, and ends with it.
      if (!isTimeline && lastNodeLine) warnings.push(...this.checkForOrphans());
      const { root, level } = trimRoot(this.store, this.buildRoot(this.levels.length - 1));
      checkExact([level > MAX_LEVEL ? Infinity : 0], "Save a smaller part of the pattern.");
      return new TreeCells(this.store, root, level, ROOT_CENTRE);
    } catch (error) {
      throw withPlace(error, { line: lastNodeLine?.number });
    }
  }

  /**
   * Like Golly, we take the last node for the root, and any other node without a parent is left
   * out with a warning. If an earlier node is larger, the last cannot be the root, so this throws.
   */
  private checkForOrphans(): string[] {
    const { levels, hasParent } = this;
    const orphans = hasParent.filter((each) => !each).length - 1;
    if (orphans === 0) return [];
    if (levels.some((level) => level > levels.at(-1)!)) {
      throw invalidFile(
        "the macrocell file is cut short: its last square is smaller than an earlier one",
      );
    }
    return [
      `left out ${formatCount(orphans, "square")} that the last one does not hold, as Golly does; ` +
        "if cells are missing, the file was cut short",
    ];
  }

  private readDrawnNode(drawing: string): void {
    const rowPairs = [0, 0, 0, 0];
    let x = 0;
    let y = 0;
    for (let at = 0; at < drawing.length; at++) {
      const mark = drawing[at];
      if (mark === "$") {
        x = 0;
        y++;
      } else if (mark !== "." && mark !== "*") {
        const remedy = "A square is drawn in . * and $.";
        throw unexpectedCharacter(drawing, at, "the macrocell file", remedy).at({ column: at + 1 });
      } else if (x >= DRAWN_NODE_SIDE || y >= DRAWN_NODE_SIDE) {
        throw invalidFile("this square is larger than 8x8 cells").at({ column: at + 1 });
      } else {
        rowPairs[y >> 1]! |= Number(mark === "*") << (x + (y & 1) * DRAWN_NODE_SIDE);
        x++;
      }
    }
    this.addNode(DRAWN_NODE_LEVEL, rowPairs, true);
  }

  private readNumericNode(line: string): void {
    const found = /^([1-9]\d{0,8})\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/.exec(line);
    if (!found) throw invalidFile(`${quoted(line)} is not a level and four numbers`);
    const level = Number(found[1]);
    const parts = found.slice(2).map(Number);
    if (level === 1) {
      const states = parts.map((state) => state && (this.mapState(state) ?? 0));
      this.addNode(level, states);
      return;
    }
    for (const child of parts) {
      if (child >= this.levels.length)
        throw invalidFile(`square ${child} is used before it is given`);
      if (child !== 0 && this.levels[child] !== level - 1)
        throw invalidFile(`square ${child} is not a quarter of a square of level ${level}`);
      this.hasParent[child] = true;
    }
    this.addNode(level, parts);
  }

  private addNode(level: number, parts: number[], isDrawn = false): void {
    const { store, ids } = this;
    const node = this.levels.length;
    this.levels.push(level);
    this.parts.push(...parts);
    this.isDrawn.push(isDrawn);
    this.hasParent.push(false);
    if (level > LEAF_LEVEL) {
      const child = (index: number) => ids[parts[index]!]!;
      ids.push(store.join(child(0), child(1), child(2), child(3)));
    } else if (level === LEAF_LEVEL) {
      this.drawIntoLeaf(node, 0, 0);
      ids.push(store.finishLeaf());
    } else ids.push(EMPTY);
  }

  /** Draws a node that is no larger than a leaf into the leaf that the store is building. */
  private drawIntoLeaf(node: number, left: number, top: number): void {
    if (node === 0) return;
    const { store } = this;
    const half = 1 << (this.levels[node]! - 1);
    for (let index = 0; index < 4; index++) {
      const part = this.parts[4 * node + index]!;
      const x = left + (index & 1) * half;
      const y = top + (index >> 1) * half;
      if (this.isDrawn[node]) {
        for (let bit = 0; part >> bit !== 0; bit++)
          store.drawCell(left + (bit & 7), top + 2 * index + (bit >> 3), (part >> bit) & 1);
      } else if (half === 1) store.drawCell(x, y, part);
      else this.drawIntoLeaf(part, x, y);
    }
  }

  /** A `TreeCells` needs a root of at least 32x32, so a smaller node is centred in one. */
  private buildRoot(node: number): Root {
    const { store } = this;
    const level = this.levels[node]!;
    if (level >= BLOCK_LEVEL) return { root: this.ids[node]!, level };
    // The node is centred in a leaf. Each quarter of that leaf then becomes the inner corner of one
    // of the root's four children.
    const margin = level === 0 ? 0 : 8 - (1 << (level - 1));
    this.drawIntoLeaf(node, margin, margin);
    const leaf = store.finishLeaf();
    const root = store.join(
      store.joinCentre(EMPTY, EMPTY, EMPTY, leaf),
      store.joinCentre(EMPTY, EMPTY, leaf, EMPTY),
      store.joinCentre(EMPTY, leaf, EMPTY, EMPTY),
      store.joinCentre(leaf, EMPTY, EMPTY, EMPTY),
    );
    return { root, level: BLOCK_LEVEL };
  }
}

function invalidFile(problem: string): LifeError {
  return new LifeError("input", problem, "Download the file again, or save it again from Golly.");
}
