// Where the first drawing ends, in a file that may hold several.

/** One line of a drawing's file. A caption is text that is neither a row nor a comment. */
export type DrawingLine =
  | { kind: "row"; line: number; width: number; endsInDeadMark: boolean }
  | { kind: "empty" | "caption"; line: number }
  | { kind: "comment"; line: number; text: string };

/**
 * What an empty line inside a drawing means. The first two allow the guess that it parts two
 * drawings.
 */
export type EmptyLineMeaning = "nothing" | "dead row" | "always a dead row";

/** The line at which the first drawing has ended and another pattern begins. */
export interface Boundary {
  line: number;
  /** False for a guess from the sizes of the drawings above and below it. */
  isSure: boolean;
}

/** Rows with nothing between them, and what lies above them. */
interface Paragraph {
  gap: { line: number; hasEmpty: boolean; hasComment: boolean; hasTitle: boolean };
  rows: number;
  /** Undefined when the rows differ. */
  width: number | undefined;
  /**
   * Its rows end in dead marks, so its author would draw a dead row as marks, not as an empty line.
   */
  isPadded: boolean;
}

const TITLE = /^[!#]\s*(N\s|name\b|gen(eration)?\s*\d|step\s*\d|tick\s*\d)/i;

/** When the user has named the format, only a sure parting counts. */
export function findBoundary(
  lines: Iterable<DrawingLine>,
  emptyLine: EmptyLineMeaning,
  isNamed: boolean,
): Boundary | undefined {
  let above: Paragraph | undefined;
  let paragraph = paragraphAt(0);
  const close = (): Boundary | undefined => {
    if (!above || paragraph.rows === 0) return undefined;
    const { line, hasTitle } = paragraph.gap;
    return hasTitle || (!isNamed && areApart(above, paragraph, emptyLine))
      ? { line, isSure: hasTitle }
      : undefined;
  };
  for (const each of lines) {
    if (each.kind === "row") {
      paragraph.width =
        paragraph.rows++ === 0 || each.width === paragraph.width ? each.width : undefined;
      paragraph.isPadded ||= each.endsInDeadMark;
      continue;
    }
    if (paragraph.rows > 0) {
      const parting = close();
      if (parting) return parting;
      [above, paragraph] = [paragraph, paragraphAt(each.line)];
    }
    if (above && each.kind === "caption") return { line: paragraph.gap.line, isSure: true };
    paragraph.gap.hasEmpty ||= each.kind === "empty";
    paragraph.gap.hasComment ||= each.kind === "comment";
    paragraph.gap.hasTitle ||= each.kind === "comment" && TITLE.test(each.text);
  }
  return close();
}

function paragraphAt(line: number): Paragraph {
  const gap = { line, hasEmpty: false, hasComment: false, hasTitle: false };
  return { gap, rows: 0, width: undefined, isPadded: false };
}

function areApart(above: Paragraph, below: Paragraph, emptyLine: EmptyLineMeaning): boolean {
  const { hasEmpty, hasComment } = below.gap;
  if (hasEmpty && hasComment) return true;
  if (emptyLine === "always a dead row" && !hasComment) return false;
  if (!above.isPadded || above.rows < 2 || !above.width || !below.width) return false;
  if (above.width !== below.width) return true;
  // A stray empty line in one drawing seldom leaves three rows on each side.
  const areWhole = Math.min(above.rows, below.rows) >= 3;
  return areWhole && (above.rows === below.rows || emptyLine === "nothing");
}

/** `format` is the --input-format that reads on through an unsure parting. */
export function firstOnlyWarning(line: number, format?: string): string {
  const remedy = format
    ? `if it is all one drawing, give --input-format ${format}`
    : "to run what follows, save it in a file of its own";
  return `read only the first pattern, which ends above line ${line}; ${remedy}`;
}
