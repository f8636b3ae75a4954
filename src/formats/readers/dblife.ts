// Reads the format of David Bell's dblife. It is a drawing in . and O, in which a count may repeat
// either mark: "3.2O" is the row "...OO".
import { withPlace } from "../../core/errors.js";
import { readDrawingComments } from "../common/comments.js";
import { isComment, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";

/** Matches a line such as "25k7h@!", which moves the editor's cursor to the drawing's start. */
const CURSOR_MOVE = /^(-?\d*[hjkl]){0,4}@!?$/;
/** Captures a run's count, and its mark if that is a live one. */
const RUN = /(\d{0,15})(?:\.|([Oo*]))/y;
const REMEDY = "A row has . (dead) and O (alive), each perhaps after a count.";

export const dblife: Reader = {
  recognises({ comments, body }) {
    const rows = body.filter((line) => !CURSOR_MOVE.test(line));
    // If the rows are broken or missing, it takes a first line that is more than a lone @.
    if (rows.length === 0 || !rows.every((line) => /^[\d.Oo*]+$/.test(line)))
      return CURSOR_MOVE.test(body[0] ?? "") && /[hjkl!]/.test(body[0]!);
    if (rows.length < body.length) return true;

    // Without a cursor move, the text could be a drawing whose two marks are a digit and one other.
    // So it must have both . and O, or else a ! comment and no row that ends in a digit.
    const all = rows.join("\n");
    const hasDblifeComment = comments.some((line) => line.startsWith("!")) && !/\d$/m.test(all);
    const hasCount = /[1-9]\d{0,15}[.Oo*]/.test(all);
    return hasCount && /[Oo*]/.test(all) && (hasDblifeComment || all.includes("."));
  },

  read: (text) => ({
    format: "dblife",
    ...readDrawingComments(text),
    scan: (sink) => scanRows(text, sink),
  }),
};

function scanRows(text: string, sink: RunSink): number {
  let y = 0;
  let rows = 0;
  for (const line of splitLines(text)) {
    const row = line.text.trim();
    if (isComment(row) || CURSOR_MOVE.test(row) || (row === "" && y === 0)) continue;
    let at = 0;
    try {
      for (let x = 0; at < row.length; at = RUN.lastIndex) {
        RUN.lastIndex = at;
        const [run, count, liveMark] = RUN.exec(row) ?? [];
        if (!run) {
          // The error points past any count, at the character that is wrong.
          while (at < row.length - 1 && /\d/.test(row[at]!)) at++;
          throw unexpectedCharacter(row, at, "the dblife drawing", REMEDY);
        }
        const length = Math.max(1, Number(count));
        if (liveMark) sink(x, y, length, 1);
        x += length;
      }
    } catch (error) {
      throw withPlace(error, { line: line.number, column: line.text.indexOf(row) + at + 1 });
    }
    y++;
    if (row !== "") rows = y;
  }
  return rows;
}
