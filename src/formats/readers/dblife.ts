// David Bell's dblife: a drawing in . and O, in which a count may repeat either.
import { withPlace } from "../../core/errors.js";
import { readDrawingComments } from "../common/comments.js";
import { isComment, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";

/** It moves the editor's cursor to where the drawing starts, as in 25k7h@!. */
const MOVE = /^(-?\d*[hjkl]){0,4}@!?$/;
const RUN = /(\d{0,15})(?:\.|([Oo*]))/y;

export const dblife: Reader = {
  recognises({ comments, body }) {
    const rows = body.filter((line) => !MOVE.test(line));
    if (rows.length === 0 || !rows.every((line) => /^[\d.Oo*]+$/.test(line)))
      return MOVE.test(body[0] ?? "") && /[hjkl!]/.test(body[0]!);
    if (rows.length < body.length) return true;
    // A drawing in a digit and one other mark is not dblife.
    const all = rows.join("\n");
    const isIntroduced = comments.some((line) => line.startsWith("!")) && !/\d$/m.test(all);
    return (
      /[1-9]\d{0,15}[.Oo*]/.test(all) && /[Oo*]/.test(all) && (isIntroduced || all.includes("."))
    );
  },

  read: (text) => ({
    format: "dblife",
    ...readDrawingComments(text),
    scan: (sink) => scanRows(text, sink),
  }),
};

function scanRows(text: string, sink: RunSink): number {
  let [y, rows] = [0, 0];
  for (const { text: whole, number: line } of splitLines(text)) {
    const row = whole.trim();
    if (isComment(row) || MOVE.test(row) || (row === "" && y === 0)) continue;
    let at = 0;
    try {
      for (let x = 0; at < row.length; at = RUN.lastIndex) {
        RUN.lastIndex = at;
        const [found, count, alive] = RUN.exec(row) ?? [];
        if (!found) {
          while (at < row.length - 1 && /\d/.test(row[at]!)) at++;
          throw unexpectedCharacter(
            row,
            at,
            "the dblife drawing",
            "A row has . (dead) and O (alive), each perhaps after a count.",
          );
        }
        const length = Math.max(1, Number(count));
        if (alive) sink(x, y, length, 1);
        x += length;
      }
    } catch (error) {
      throw withPlace(error, { line, column: whole.indexOf(row) + at + 1 });
    }
    y++;
    if (row !== "") rows = y;
  }
  return rows;
}
