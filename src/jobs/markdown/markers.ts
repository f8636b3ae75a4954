// Finds the comments and fences of a Markdown page that are for `life docs`. A CommonMark parser
// decides what is a comment or a fence, so an example inside other code is not taken for one.
//
// The text has one character for each byte of the page, so every offset here counts bytes.
import type { Code, Html, Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** A part of the page, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * What may be written after a marker:
 *
 * - "paragraph": Markdown, with blank lines around it
 * - "list item": Markdown on the next line, since a blank line would space out the whole list
 * - "inline": Markdown on the same line, as in a sentence or a table's cell
 * - "html line": HTML on the next line. Within HTML, Markdown is not read
 * - "html inline": HTML on the same line
 */
export type Placement = "paragraph" | "list item" | "inline" | "html line" | "html inline";

/** A block's comment or fence, or an end marker. */
export interface Marker extends Span {
  kind: "comment" | "fence" | "end";
  line: number;
  /** What follows the word "life". */
  command: string;
  /** A fence's content. */
  pattern?: string;
  /** It is false if the comment lacks its -->, or the fence its last line. */
  isClosed: boolean;
  placement: Placement;
}

/** Emphasis has no bearing on what is a comment, and some of it takes the parser minutes. */
const PARSER_OPTIONS = { extensions: [{ disable: { null: ["attention"] } }] };
/** The YAML or TOML at the top of a page is no part of its Markdown, and is blanked out. */
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n(?![\r\n])[^]*?\n\1[ \t]*(?=[\r\n]|$)/;
const UTF8_BOM = "\xef\xbb\xbf";

/** Matches each comment, and also the elements and values in which a comment would be only text. */
const HTML_PARTS =
  /<!--(?:-?>|[^]*?(?:-->|$))|<(script|style|textarea)\b[^]*?(?:<\/\1>|$)|<[a-z](?:[^<>"']|"[^"]*"|'[^']*')*>/gi;
const LIFE_COMMENT = /^<!--\s*life(?=\s|-->|$)([^]*?)(-->)?$/;
const END_COMMENT = /^<!--\s*\/life\s*-->$/;
const LINE_ENDING = /\r\n?|\n/g;

export function findMarkers(text: string): Marker[] {
  const skipped = text.startsWith(UTF8_BOM) ? UTF8_BOM.length : 0;
  const body = text.slice(skipped).replace(FRONT_MATTER, (all) => all.replace(/[^\r\n]/g, " "));
  const markers: Marker[] = [];
  // Quotes may nest more deeply than calls can, so this keeps its own stack.
  const stack: [Nodes, Nodes?][] = [[fromMarkdown(body, PARSER_OPTIONS)]];
  while (stack.length > 0) {
    const [node, parent] = stack.pop()!;
    if (node.type === "html") markers.push(...readComments(node, parent!, body));
    else if (node.type === "code" && node.lang === "life")
      markers.push(readFence(node, parent!, body));
    else if ("children" in node) for (const child of node.children) stack.push([child, node]);
  }
  return markers
    .map((marker) => ({ ...marker, start: marker.start + skipped, end: marker.end + skipped }))
    .sort((a, b) => a.start - b.start);
}

function readFence(node: Code, parent: Nodes, text: string): Marker {
  const span = spanOf(node);
  const lines = text.slice(span.start, span.end).split(LINE_ENDING);
  // The parser's own `meta` has lost its backslashes, which the options may need.
  const [, fence, command] = /^(`+|~+)\s*\S+([^]*)/.exec(lines[0]!)!;
  const contentLines = node.value === "" ? 0 : node.value.split(LINE_ENDING).length;
  return {
    kind: "fence",
    ...span,
    line: node.position!.start.line,
    command: command!,
    pattern: node.value,
    isClosed: lines.length >= contentLines + 2 && lines.at(-1)!.includes(fence!),
    placement: placeBelow(parent),
  };
}

function readComments(node: Html, parent: Nodes, text: string): Marker[] {
  const { start, end } = spanOf(node);
  const { value } = node;
  const valueLines = value.split(LINE_ENDING);
  // The value lacks the indents and the > of any list or quote, but its lines end as the page's do.
  // So a place in it is found in the page by its distance from the end of its line.
  const [valueEnds, pageEnds] = [listLineEnds(value), listLineEnds(text.slice(start, end))];
  let row = 0;
  function locate(offset: number) {
    while (valueEnds[row]! < offset) row++;
    const fromEnd = valueEnds[row]! - offset;
    const line = valueLines[row]!;
    const [before, after] = [
      line.slice(0, line.length - fromEnd),
      line.slice(line.length - fromEnd),
    ];
    return { offset: start + pageEnds[row]! - fromEnd, row, before, after };
  }

  return [...value.matchAll(HTML_PARTS)].flatMap(({ 0: part, index }): Marker[] => {
    const isEnd = END_COMMENT.test(part);
    const [isBlock, command = "", closer] = LIFE_COMMENT.exec(part) ?? [];
    if (!isBlock && !isEnd) return [];
    const [first, last] = [locate(index), locate(index + part.length)];
    const hasOwnLine = (first.before + last.after).trim() === "";
    return [
      {
        kind: isEnd ? "end" : "comment",
        start: first.offset,
        end: last.offset,
        line: node.position!.start.line + first.row,
        command,
        isClosed: isEnd || closer !== undefined,
        placement: placeAfterComment(parent, value.trim() === part, hasOwnLine),
      },
    ];
  });
}

function placeAfterComment(parent: Nodes, isWholeNode: boolean, hasOwnLine: boolean): Placement {
  if (!["root", "blockquote", "listItem"].includes(parent.type)) return "inline";
  if (isWholeNode) return placeBelow(parent);
  return hasOwnLine ? "html line" : "html inline";
}

function placeBelow(parent: Nodes): Placement {
  return parent.type === "listItem" ? "list item" : "paragraph";
}

function spanOf({ position }: Nodes): Span {
  return { start: position!.start.offset!, end: position!.end.offset! };
}

function listLineEnds(text: string): number[] {
  return [...Array.from(text.matchAll(LINE_ENDING), ({ index }) => index), text.length];
}
