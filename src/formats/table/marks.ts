// Which two marks a drawing is made of, and which of them is alive.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { parseState } from "./fields.js";
import { filledLength, type Row } from "./rows.js";

/** Marks that look empty. Of two such, the earlier is the dead one. */
const EMPTY = [
  ...Array.from("._-\u00b7\u2022\u2219\u22c5\u30fb\u2591"),
  "na",
  "0",
  ...Array.from("\u25a1\u25ab\u25fb\u25fd\u2b1c\u2610\u25cb\u25e6\u25ef\u26aa"),
];
const WORDS: Record<string, string> = {
  on: "1",
  live: "1",
  off: "0",
  na: "na",
  nan: "na",
  none: "na",
  null: "na",
};

export class Marks {
  /** The commonest first. Fewer than two when blanks are the dead cells, or there are none. */
  readonly found: string[];
  /** Whether a line that starts with # is a row. */
  readonly hasHash: boolean;
  private readonly known = new Map<string, string | undefined>();

  constructor(
    head: Row[],
    private readonly delimiter: string,
  ) {
    const plain = this.commonest(head.filter((row) => !startsLikeComment(row)));
    this.hasHash =
      plain.includes("#") || plain.every((mark) => mark !== "0" && EMPTY.includes(mark));
    this.found = this.hasHash ? this.commonest(head) : plain;
  }

  get areNumbers(): boolean {
    return this.found.every((mark) => /^-?\d/.test(mark));
  }

  /**
   * One spelling for a mark, so that X is x and TRUE is 1. Empty for a blank; undefined for other
   * text.
   */
  markOf(field: string): string | undefined {
    if (field === "" || field === "0" || field === "1") return field;
    if (this.known.has(field)) return this.known.get(field);
    const word = field.toLowerCase();
    const state = parseState(field, this.delimiter);
    const isCharacter = /^[^\s,;|!]$/u.test(field.replace("\ufe0f", ""));
    const mark = Object.hasOwn(WORDS, word)
      ? WORDS[word]
      : Number.isInteger(state)
        ? String(state)
        : isCharacter
          ? word.replace("\ufe0f", "")
          : undefined;
    if (this.known.size < 1000) this.known.set(field, mark);
    return mark;
  }

  /** A space counts as a dead cell only in a drawing that has just one mark. */
  isBlank(field: string): boolean {
    return field === "" || (field === " " && this.found.length < 2);
  }

  /** How much of a row is these marks, from 0 to 1. */
  shareOf({ fields }: Row): number {
    const filled = fields.filter((field) => !this.isBlank(field));
    const marked = filled.filter((field) => this.found.includes(this.markOf(field)!));
    return filled.length === 0 ? 1 : marked.length / filled.length;
  }

  /** The live mark, if any cell is alive, and a warning if that was a guess. */
  choose(wanted: string | undefined): { live: string | undefined; warning?: string } {
    const { found } = this;
    if (wanted !== undefined) {
      const live = this.markOf(wanted);
      if (found.includes(live!)) return { live };
      const remedy = `Give --live-mark ${found.map(quoted).join(" or ")}, or leave it out.`;
      throw new LifeError("input", `the drawing has no mark ${quoted(wanted)}`, remedy);
    }
    const dead = EMPTY.find((mark) => found.includes(mark));
    if (dead !== undefined || found.length < 2)
      return { live: found.find((mark) => mark !== dead) };
    const [common, rare] = found.map(quoted);
    const warning = `took the rarer mark, ${rare}, for alive and ${common} for dead; --live-mark settles it`;
    return { live: found[1], warning };
  }

  /**
   * The one or two marks that the most rows are wholly made of. Counting rows keeps a title's
   * letters out.
   */
  private commonest(rows: Row[]): string[] {
    const counts = new Map<string, number>();
    const kinds = rows.flatMap((row) => {
      const marks = this.marksOf(row);
      for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
      return marks.length > 0 ? [[...new Set(marks)]] : [];
    });
    const likely = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, 5);
    const choices = [
      ...likely.map((mark) => [mark]),
      ...likely.flatMap((mark, at) => likely.slice(at + 1).map((other) => [mark, other])),
    ];
    const rowsOf = (choice: string[]) =>
      kinds.filter((kind) => kind.every((mark) => choice.includes(mark))).length;
    return choices.reduce((best, choice) => (rowsOf(choice) > rowsOf(best) ? choice : best), []);
  }

  /** A row's marks, or none if it cannot be a row of a drawing. */
  private marksOf({ fields }: Row): string[] {
    const marks = fields.filter((field) => field.trim() !== "").map((field) => this.markOf(field));
    if (!marks.every((mark) => mark !== undefined) || new Set(marks).size > 2) return [];
    // In a short row, numbers other than 0 and 1 are a size or coordinates.
    const isNarrow = this.delimiter === "" || filledLength(fields) <= 3;
    return isNarrow && marks.some((mark) => /^(-?[2-9]|-1|1\d)/.test(mark)) ? [] : marks;
  }
}

/** A line that starts as a comment does. */
export function startsLikeComment({ isComment, fields }: Row): boolean {
  return isComment === true || fields.find(Boolean)?.startsWith("!") === true;
}
