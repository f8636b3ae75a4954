// Where the first drawing ends, in a file that may hold several.

/** One line of a drawing's file. A caption is text that is neither a row nor a comment. */
export type Strip =
  | { kind: "row"; line: number; width: number; endsInDeadMark: boolean }
  | { kind: "empty" | "caption"; line: number }
  | { kind: "comment"; line: number; text: string };

/** What an empty line means in the format, when it does not part two boards. */
export type EmptyLine = "nothing" | "dead row" | "always a dead row";

export interface Parting {
  line: number;
  /** False when only the shapes on each side suggest it. */
  isSure: boolean;
}

/** Rows with nothing between them, and what lies above them. */
interface Block {
  gap: { line: number; hasEmpty: boolean; hasComment: boolean; hasTitle: boolean };
  rows: number;
  /** Undefined when the rows differ. */
  width: number | undefined;
  /** Its dead cells are drawn out to the edge, so its author would draw a dead row too. */
  isPadded: boolean;
}

const TITLE = /^[!#]\s*(N\s|name\b|gen(eration)?\s*\d|step\s*\d|tick\s*\d)/i;

/** When the user has named the format, only a sure parting counts. */
export function partingIn(
  strips: Iterable<Strip>,
  emptyLine: EmptyLine,
  isNamed: boolean,
): Parting | undefined {
  let above: Block | undefined;
  let block = blockAt(0);
  const close = (): Parting | undefined => {
    if (!above || block.rows === 0) return undefined;
    const { line, hasTitle } = block.gap;
    return hasTitle || (!isNamed && areApart(above, block, emptyLine))
      ? { line, isSure: hasTitle }
      : undefined;
  };
  for (const strip of strips) {
    if (strip.kind === "row") {
      block.width = block.rows++ === 0 || strip.width === block.width ? strip.width : undefined;
      block.isPadded ||= strip.endsInDeadMark;
      continue;
    }
    if (block.rows > 0) {
      const parting = close();
      if (parting) return parting;
      [above, block] = [block, blockAt(strip.line)];
    }
    if (above && strip.kind === "caption") return { line: block.gap.line, isSure: true };
    block.gap.hasEmpty ||= strip.kind === "empty";
    block.gap.hasComment ||= strip.kind === "comment";
    block.gap.hasTitle ||= strip.kind === "comment" && TITLE.test(strip.text);
  }
  return close();
}

function blockAt(line: number): Block {
  const gap = { line, hasEmpty: false, hasComment: false, hasTitle: false };
  return { gap, rows: 0, width: undefined, isPadded: false };
}

function areApart(above: Block, below: Block, emptyLine: EmptyLine): boolean {
  const { hasEmpty, hasComment } = below.gap;
  if (hasEmpty && hasComment) return true;
  if (emptyLine === "always a dead row" && !hasComment) return false;
  if (!above.isPadded || above.rows < 2 || !above.width || !below.width) return false;
  if (above.width !== below.width) return true;
  // A stray empty line in one board seldom leaves three rows on each side.
  const areBoards = Math.min(above.rows, below.rows) >= 3;
  return areBoards && (above.rows === below.rows || emptyLine === "nothing");
}

/** `format` is the --input-format that reads on through an unsure parting. */
export function firstOnlyWarning(line: number, format?: string): string {
  const remedy = format
    ? `if it is all one drawing, give --input-format ${format}`
    : "to run what follows, save it in a file of its own";
  return `read only the first pattern, which ends above line ${line}; ${remedy}`;
}
