// Golly's macrocell format (Help > File Formats in Golly): a quadtree, with a line for each different
// square. The cells are never listed, since a short file can hold more than any memory.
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
/** The level of a two-state file's drawn squares, and their side. */
const [DRAWN_LEVEL, DRAWN_SIDE] = [3, 8];
/** A larger root has cells further out than a number can count. */
const HIGHEST_LEVEL = 54;
/** The root's centre lies at the top left of this cell. */
const ROOT_CENTRE = { x: 0, y: 1 };
const FETCH_AGAIN = "Download the file again, or save it again from Golly.";

export const macrocell: Reader = {
  recognises: ({ body }) => HEADER.test(body[0] ?? ""),

  read(text) {
    const warnings: string[] = [];
    const draft: ParsedPattern = {
      format: "macrocell",
      warnings,
      golly: { position: { x: 0, y: 0 } },
      tree: (states, stateOf) =>
        new TreeReader(createNodeStore(states), stateOf).read(text, warnings),
    };
    let rule: PastedRule | undefined;
    for (const { text: whole, number } of splitLines(text)) {
      const line = whole.trim();
      if (line !== "" && !line.startsWith("#") && !HEADER.test(line)) break;
      const [, key, value] = /^#(N(?=\s)|[RGC])\s*(.*)/.exec(line) ?? [];
      // Golly passes over comments, so that is where we put a rule file that must travel with the cells.
      const name = key === "C" && /^@RULE\s+(\S+)/.exec(value!)?.[1];
      if (name) rule ??= { name, text: "", line: number };
      if (rule && key === "C") rule.text += `${line.slice(3)}\n`;
      if (key === "G") draft.golly!.startsOdd = /[13579]$/.test(value!);
      if (key === "N") draft.name ??= value;
      if (key === "R" && value) draft.rule ??= { text: value, place: { line: number } };
    }
    if (rule) draft.pastedRules = [rule];
    return draft;
  },
};

class TreeReader {
  /** These are by the file's numbers for its squares, where 0 is empty space of any size. */
  private readonly levels = [0];
  /** From a leaf's level up, a square's place in the store. */
  private readonly stored: NodeId[] = [EMPTY];
  /** Below that level, four numbers each: states, quarters, or the bits of two drawn rows. */
  private readonly parts = [0, 0, 0, 0];
  private readonly isDrawn = [false];
  private readonly isUsed = [true];

  constructor(
    private readonly squares: NodeStore,
    private readonly stateOf: StateMap,
  ) {}

  read(text: string, warnings: string[]): TreeCells {
    let last: Line | undefined;
    let hasFrames = false;
    for (const line of splitLines(text)) {
      const content = line.text.trim();
      hasFrames ||= content.startsWith("#FRAME");
      if (HEADER.test(content) && last) {
        warnings.push(firstOnlyWarning(line.number));
        break;
      }
      if (content === "" || content.startsWith("#") || HEADER.test(content)) continue;
      last = line;
      try {
        if (/^[.*$]/.test(content)) this.readDrawing(content);
        else this.readNumbers(content);
      } catch (error) {
        throw withPlace(error, { line: line.number, column: 1 });
      }
    }
    try {
      // A timeline has a root for each of its frames. Any other file has one, and ends with it.
      if (!hasFrames && last) warnings.push(...this.spareWarnings());
      const { root, level } = trimRoot(this.squares, this.rootOf(this.levels.length - 1));
      checkExact([level > HIGHEST_LEVEL ? Infinity : 0], "Save a smaller part of the pattern.");
      return new TreeCells(this.squares, root, level, ROOT_CENTRE);
    } catch (error) {
      throw withPlace(error, { line: last?.number });
    }
  }

  /** Like Golly, we take the last square for the pattern. One that is not the largest cannot be it. */
  private spareWarnings(): string[] {
    const { levels, isUsed } = this;
    const spare = isUsed.filter((each) => !each).length - 1;
    if (spare === 0) return [];
    if (levels.some((level) => level > levels.at(-1)!)) throw cutShort();
    return [
      `left out ${formatCount(spare, "square")} that the last one does not hold, as Golly does; ` +
        "if cells are missing, the file was cut short",
    ];
  }

  private readDrawing(drawing: string): void {
    const rows = [0, 0, 0, 0];
    let [x, y] = [0, 0];
    for (let at = 0; at < drawing.length; at++) {
      const mark = drawing[at];
      if (mark === "$") [x, y] = [0, y + 1];
      else if (mark !== "." && mark !== "*") {
        const error = unexpectedCharacter(
          drawing,
          at,
          "the macrocell file",
          "A square is drawn in . * and $.",
        );
        throw error.at({ column: at + 1 });
      } else if (x >= DRAWN_SIDE || y >= DRAWN_SIDE) {
        throw invalid("this square is larger than 8x8 cells").at({ column: at + 1 });
      } else rows[y >> 1]! |= Number(mark === "*") << (x++ + (y & 1) * DRAWN_SIDE);
    }
    this.add(DRAWN_LEVEL, rows, true);
  }

  private readNumbers(line: string): void {
    const found = /^([1-9]\d{0,8})\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/.exec(line);
    if (!found) throw invalid(`${quoted(line)} is not a level and four numbers`);
    const level = Number(found[1]);
    const parts = found.slice(2).map(Number);
    if (level === 1)
      return this.add(
        1,
        parts.map((state) => state && (this.stateOf(state) ?? 0)),
      );
    for (const part of parts) {
      if (part >= this.levels.length) throw invalid(`square ${part} is used before it is given`);
      if (part !== 0 && this.levels[part] !== level - 1)
        throw invalid(`square ${part} is not a quarter of a square of level ${level}`);
      this.isUsed[part] = true;
    }
    this.add(level, parts);
  }

  private add(level: number, parts: number[], isDrawn = false): void {
    const { squares, stored } = this;
    const number = this.levels.push(level) - 1;
    this.parts.push(...parts);
    this.isDrawn.push(isDrawn);
    this.isUsed.push(false);
    if (level > LEAF_LEVEL) {
      const quarter = (at: number) => stored[parts[at]!]!;
      stored.push(squares.join(quarter(0), quarter(1), quarter(2), quarter(3)));
    } else if (level === LEAF_LEVEL) {
      this.draw(number, 0, 0);
      stored.push(squares.finishLeaf());
    } else stored.push(EMPTY);
  }

  /** Adds a small square to the leaf that is being drawn. */
  private draw(number: number, left: number, top: number): void {
    if (number === 0) return;
    const { squares } = this;
    const half = 1 << (this.levels[number]! - 1);
    for (let at = 0; at < 4; at++) {
      const part = this.parts[4 * number + at]!;
      const [x, y] = [left + (at & 1) * half, top + (at >> 1) * half];
      if (this.isDrawn[number]) {
        for (let bit = 0; part >> bit !== 0; bit++)
          squares.drawCell(left + (bit & 7), top + 2 * at + (bit >> 3), (part >> bit) & 1);
      } else if (half === 1) squares.drawCell(x, y, part);
      else this.draw(part, x, y);
    }
  }

  /** A root that is smaller than a block is put in the middle of one. */
  private rootOf(number: number): Root {
    const { squares } = this;
    const level = this.levels[number]!;
    if (level >= BLOCK_LEVEL) return { root: this.stored[number]!, level };
    const corner = level === 0 ? 0 : 8 - (1 << (level - 1));
    this.draw(number, corner, corner);
    const leaf = squares.finishLeaf();
    const root = squares.join(
      squares.joinCentre(EMPTY, EMPTY, EMPTY, leaf),
      squares.joinCentre(EMPTY, EMPTY, leaf, EMPTY),
      squares.joinCentre(EMPTY, leaf, EMPTY, EMPTY),
      squares.joinCentre(leaf, EMPTY, EMPTY, EMPTY),
    );
    return { root, level: BLOCK_LEVEL };
  }
}

function invalid(problem: string): LifeError {
  return new LifeError("input", problem, FETCH_AGAIN);
}

function cutShort(): LifeError {
  return invalid("the macrocell file is cut short: its last square is smaller than an earlier one");
}
