// Finds where the first drawing ends, in a file that may hold several.
//
// A drawing has no end mark, and an empty line in it may just be a row of dead cells. So the rows
// are grouped into paragraphs, and each gap between two paragraphs is judged on what it holds and
// on the shapes on either side of it:
//
//     .O.                  .O.                      .O
//     ..O                  ..O                      ..O
//     OOO                  OOO                      OOO
//     !Name: Block
//     OO                   OO..                     OO
//     OO                   OO..                     OO
//
//     a title:             rectangles that differ:  ragged rows:
//     certainly two        probably two             one, with a dead row

/** One line of a file that holds drawings. A caption is text that is no row and no comment. */
export type DrawingLine =
  | { kind: "row"; line: number; width: number; endsInDeadMark: boolean }
  | { kind: "empty" | "caption"; line: number }
  | { kind: "comment"; line: number; text: string };

/**
 * What an empty line inside a drawing means in its format. Unless it is "always a dead row", we may
 * guess from the shapes around it that it separates two drawings.
 */
export type EmptyLineMeaning = "nothing" | "dead row" | "always a dead row";

/** The place where the first drawing has ended, and another pattern follows. */
export interface Boundary {
  /** The first line after the drawing's last row. */
  line: number;
  /** This is false for a guess from the sizes of the drawings above and below. */
  isCertain: boolean;
}

/** Rows on consecutive lines. */
interface Paragraph {
  /** The lines between the previous paragraph and this one. `line` is the first of them. */
  gap: { line: number; hasEmpty: boolean; hasComment: boolean; hasTitle: boolean };
  rows: number;
  /** The width of every row, or undefined if their widths differ. */
  width: number | undefined;
  /**
   * Whether any row ends in a dead mark. An author who pads rows would also draw a dead row with
   * marks, and not as an empty line.
   */
  isPadded: boolean;
}

/** Matches a comment that introduces a new pattern, such as "#N Block" or "! Generation 2". */
const TITLE = /^[!#]\s*(N\s|name\b|gen(eration)?\s*\d|step\s*\d|tick\s*\d)/i;

/** If the user has given the format, nothing is guessed and only a certain boundary counts. */
export function findBoundary(
  lines: Iterable<DrawingLine>,
  emptyLine: EmptyLineMeaning,
  isFormatGiven: boolean,
): Boundary | undefined {
  let above: Paragraph | undefined;
  let paragraph = startParagraph(0);

  function judgeGap(): Boundary | undefined {
    if (!above || paragraph.rows === 0) return undefined;
    const { line, hasTitle } = paragraph.gap;
    if (hasTitle) return { line, isCertain: true };
    if (!isFormatGiven && lookSeparate(above, paragraph, emptyLine))
      return { line, isCertain: false };
    return undefined;
  }

  for (const each of lines) {
    if (each.kind === "row") {
      const hasSameWidth = paragraph.rows === 0 || each.width === paragraph.width;
      paragraph.width = hasSameWidth ? each.width : undefined;
      paragraph.rows++;
      paragraph.isPadded ||= each.endsInDeadMark;
      continue;
    }
    if (paragraph.rows > 0) {
      const boundary = judgeGap();
      if (boundary) return boundary;
      above = paragraph;
      paragraph = startParagraph(each.line);
    }
    if (above && each.kind === "caption") return { line: paragraph.gap.line, isCertain: true };
    paragraph.gap.hasEmpty ||= each.kind === "empty";
    paragraph.gap.hasComment ||= each.kind === "comment";
    paragraph.gap.hasTitle ||= each.kind === "comment" && TITLE.test(each.text);
  }
  return judgeGap();
}

function startParagraph(line: number): Paragraph {
  const gap = { line, hasEmpty: false, hasComment: false, hasTitle: false };
  return { gap, rows: 0, width: undefined, isPadded: false };
}

/** Guesses whether two paragraphs are two drawings. */
function lookSeparate(above: Paragraph, below: Paragraph, emptyLine: EmptyLineMeaning): boolean {
  const { hasEmpty, hasComment } = below.gap;
  if (hasEmpty && hasComment) return true;
  if (emptyLine === "always a dead row" && !hasComment) return false;
  if (!above.isPadded || above.rows < 2 || !above.width || !below.width) return false;
  if (above.width !== below.width) return true;
  // An accidental empty line in one drawing seldom leaves three rows on each side.
  const areBothTall = Math.min(above.rows, below.rows) >= 3;
  return areBothTall && (above.rows === below.rows || emptyLine === "nothing");
}

/**
 * Words the warning that the rest of a file was not read. If the boundary is a guess, `format` is
 * the value of --input-format that would read past it.
 */
export function firstOnlyWarning(line: number, format?: string): string {
  const remedy = format
    ? `if it is all one drawing, give --input-format ${format}`
    : "to run what follows, save it in a file of its own";
  return `read only the first pattern, which ends above line ${line}; ${remedy}`;
}
