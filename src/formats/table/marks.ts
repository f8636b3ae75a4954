// Finds the two marks that a drawing is made of, and which of them is alive.
//
// A mark is a character, an integer or a word such as TRUE, in one standard spelling. The drawing's
// marks are the one or two that the most rows are wholly made of. Counting rows, and not fields,
// keeps the letters of a long title out:
//
//     Beehive on the table    has too many different characters to count
//     .xx.                    is wholly made of . and x
//     x..x                    is wholly made of . and x
//
// The dead mark is the one that looks empty. If neither does, the rarer is taken to be alive.
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { parseState } from "./fields.js";
import { filledLength, type Row } from "./rows.js";

/** These marks look empty. If a drawing has two of them, the one listed first is dead. */
const EMPTY_LOOKING = [
  // Dots, dashes and light shading.
  ...Array.from("._-\u00b7\u2022\u2219\u22c5\u30fb\u2591"),
  "na",
  "0",
  // Hollow or white squares and circles.
  ...Array.from("\u25a1\u25ab\u25fb\u25fd\u2b1c\u2610\u25cb\u25e6\u25ef\u26aa"),
];

/** The words that are marks, besides those that `parseState` knows. "na" is a missing value. */
const MARK_WORDS: Record<string, string> = {
  on: "1",
  live: "1",
  off: "0",
  na: "na",
  nan: "na",
  none: "na",
  null: "na",
};

/**
 * A line is a row of the drawing if more than this share of its fields are marks. So a row with a
 * typo gets an error, and is not skipped as a title.
 */
const MIN_MARK_SHARE = 0.6;
const MAX_CACHED_FIELDS = 1000;

export class Marks {
  /**
   * The drawing's marks, with the commoner first. There are fewer than two if the dead cells are
   * blank, or if all the cells are the same.
   */
  readonly found: string[];
  /** Whether lines that start with # may be rows of the drawing, with # as a mark. */
  private readonly mayUseHash: boolean;
  private readonly cache = new Map<string, string | undefined>();

  constructor(
    firstRows: Row[],
    private readonly delimiter: string,
  ) {
    // The lines that look like comments are left out at first. They are counted after all if the
    // other lines use # as a mark, or have no mark that could be the live one.
    const outsideComments = this.findMarks(firstRows.filter((row) => !startsLikeComment(row)));
    this.mayUseHash =
      outsideComments.includes("#") ||
      outsideComments.every((mark) => mark !== "0" && EMPTY_LOOKING.includes(mark));
    this.found = this.mayUseHash ? this.findMarks(firstRows) : outsideComments;
  }

  get areNumbers(): boolean {
    return this.found.every((mark) => /^-?\d/.test(mark));
  }

  /**
   * Returns a field's standard spelling as a mark, so that X is x and TRUE is 1. An empty field
   * stays empty, and text that cannot be a mark gives undefined.
   */
  toMark(field: string): string | undefined {
    if (field === "" || field === "0" || field === "1") return field;
    if (this.cache.has(field)) return this.cache.get(field);
    const mark = parseMark(field, this.delimiter);
    if (this.cache.size < MAX_CACHED_FIELDS) this.cache.set(field, mark);
    return mark;
  }

  /** A space counts as a dead cell only in a drawing that has just one mark. */
  isBlank(field: string): boolean {
    return field === "" || (field === " " && this.found.length < 2);
  }

  /** Returns the share of a row's fields, blanks aside, that are these marks. It is from 0 to 1. */
  shareOf({ fields }: Row): number {
    const filled = fields.filter((field) => !this.isBlank(field));
    const marked = filled.filter((field) => this.found.includes(this.toMark(field)!));
    return filled.length === 0 ? 1 : marked.length / filled.length;
  }

  /** Whether these marks fill enough of a row for it to be part of the drawing. */
  mostlyFill(row: Row): boolean {
    return this.shareOf(row) > MIN_MARK_SHARE;
  }

  /** Whether a row is a comment, and not a row of the drawing that starts with the mark #. */
  isComment(row: Row): boolean {
    if (!startsLikeComment(row)) return false;
    return !(this.mayUseHash && this.found.includes("#") && this.mostlyFill(row));
  }

  /**
   * Returns the live mark, if any cell is alive, and a warning if it was a guess. `liveMark` is the
   * user's choice.
   */
  chooseLive(liveMark: string | undefined): { live: string | undefined; warning?: string } {
    const { found } = this;
    if (liveMark !== undefined) {
      const live = this.toMark(liveMark);
      if (found.includes(live!)) return { live };
      const remedy = `Give --live-mark ${found.map(quoted).join(" or ")}, or leave it out.`;
      throw new LifeError("input", `the drawing has no mark ${quoted(liveMark)}`, remedy);
    }
    const dead = EMPTY_LOOKING.find((mark) => found.includes(mark));
    if (dead !== undefined || found.length < 2)
      return { live: found.find((mark) => mark !== dead) };
    const [common, rare] = found.map(quoted);
    const warning = `took the rarer mark, ${rare}, for alive and ${common} for dead; --live-mark settles it`;
    return { live: found[1], warning };
  }

  /** Tries each of the five commonest marks, and each pair of them. A single mark wins a tie. */
  private findMarks(rows: Row[]): string[] {
    const counts = new Map<string, number>();
    const marksByRow: string[][] = [];
    for (const row of rows) {
      const marks = this.listRowMarks(row);
      for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
      if (marks.length > 0) marksByRow.push([...new Set(marks)]);
    }
    const likely = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, 5);
    const choices = [
      ...likely.map((mark) => [mark]),
      ...likely.flatMap((mark, at) => likely.slice(at + 1).map((other) => [mark, other])),
    ];
    const countRows = (choice: string[]) =>
      marksByRow.filter((marks) => marks.every((mark) => choice.includes(mark))).length;
    return choices.reduce((best, each) => (countRows(each) > countRows(best) ? each : best), []);
  }

  /** Lists the marks of a row's filled fields, or none if the row cannot be in a drawing. */
  private listRowMarks({ fields }: Row): string[] {
    const marks = fields.filter((field) => field.trim() !== "").map((field) => this.toMark(field));
    if (!marks.every((mark) => mark !== undefined) || new Set(marks).size > 2) return [];
    // Among characters or in a short row, numbers other than 0 and 1 are a size or coordinates.
    const isNarrow = this.delimiter === "" || filledLength(fields) <= 3;
    return isNarrow && marks.some((mark) => /^(-?[2-9]|-1|1\d)/.test(mark)) ? [] : marks;
  }
}

function parseMark(field: string, delimiter: string): string | undefined {
  const word = field.toLowerCase();
  if (Object.hasOwn(MARK_WORDS, word)) return MARK_WORDS[word];
  const state = parseState(field, delimiter);
  if (Number.isInteger(state)) return String(state);
  // An emoji may be followed by a variation selector, and is still one character.
  const isCharacter = /^[^\s,;|!]$/u.test(field.replace("\ufe0f", ""));
  return isCharacter ? word.replace("\ufe0f", "") : undefined;
}

/** Whether a row starts with # or !. `Marks.isComment` says whether it really is a comment. */
export function startsLikeComment({ isComment, fields }: Row): boolean {
  return isComment === true || fields.find(Boolean)?.startsWith("!") === true;
}
